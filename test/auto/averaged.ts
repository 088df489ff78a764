import { averageOf } from "../../src/auto/assemble";
import { formOf } from "../../src/model/forms";
import { Model } from "../../src/training/model";

/** The even average of some models, put together as `auto` does it. */
export function averaged(models) {
  const share = 1 / models.length;
  const members = models.map((model, i) => ({ model, share, call: `call ${i}`, calibration: model.state.calibration }));
  const state = { ...models[0].state, ...averageOf(members), calibration: null };
  return new Model(models[0].hierarchy, state, formOf(state.fitted), null);
}
