import { upTo } from "../../basics/numbers";
import { warn } from "../../basics/warn";
import { counted, grouped } from "../../basics/wording";
import type { Dataset } from "../../data/dataset";
import { rowKeys } from "../../data/examples";
import type { Model } from "../model";

const WAY_OUT =
  "A model is surer of its training rows than of new ones. Hold some rows back with split() before fitting.";

/** Fewer different rows than this repeat by chance, as with a few categorical columns. */
const ENOUGH_TO_TELL = 30;

export function checkHeldBack(caller: string, { trainedOn, state }: Model, heldBack: Dataset): void {
  if (trainedOn === null) return;
  if (trainedOn === heldBack) throw new Error(`${caller} got the rows that the model was trained on. ${WAY_OUT}`);
  const [trained, held] = [trainedOn, heldBack].map(
    (data) => new Set(Array.from(upTo(data.size), rowKeys(data, state.encoder.features))),
  );
  const shared = [...held].filter((row) => trained.has(row)).length;
  if (shared >= ENOUGH_TO_TELL && shared > held.size / 2) {
    warn(
      `${grouped(shared)} of the ${counted(held.size, "different row")} for ${caller === "calibrate" ? "calibration" : caller} are also training rows. ${WAY_OUT}`,
    );
  }
}
