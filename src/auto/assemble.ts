import { isDeepStrictEqual } from "node:util";
import { upTo } from "../basics/numbers";
import { stepOf, type Encoder } from "../features/encoder";
import type { Step } from "../features/step";
import type { Calibration } from "../model/calibration";
import { AVERAGE, type FittedAverage, type Span } from "../model/forms/average";
import type { ModelState } from "../model/scorer";
import { ESTIMATES, type Wiring } from "../model/wiring";
import type { Model } from "../training/model";

export interface Fitted {
  model: Model;
  share: number;
  call: string;
  calibration: Calibration | null;
}

/** The parts of one model whose scores are the weighted mean of these models'. The first speaks for them in reports. */
export function averageOf(members: readonly Fitted[]): Pick<ModelState, "encoder" | "fitted" | "wiring"> {
  const { hierarchy, state } = members[0].model;
  const encoder: Encoder = { ...state.encoder, dense: [], sparse: [] };
  const spans: Record<"dense" | "sparse", Span[]> = { dense: [], sparse: [] };
  const spanOf = (block: "dense" | "sparse", step: Step): Span => {
    const known = spans[block].find((span) => isDeepStrictEqual(encoder[block][span.step], step));
    if (known) return known;
    const from = spans[block].at(-1)?.to ?? 0;
    const to = from + stepOf(step).names(step.state, encoder.features[step.feature]).length;
    spans[block].push({ step: encoder[block].push(step) - 1, from, to });
    return spans[block].at(-1)!;
  };
  const parts = members.map(({ model, share, call, calibration }) => {
    const { fitted, wiring, encoder: own } = model.state;
    const [dense, sparse] = (["dense", "sparse"] as const).map((block) =>
      own[block].map((step) => spanOf(block, step)),
    );
    return { share, call, fitted, wiring, calibration, dense, sparse };
  });
  const { size, parents } = hierarchy.graph;
  const prepared = { parents: { starts: parents.starts, items: parents.items } };
  return {
    encoder,
    fitted: { kind: AVERAGE, prepared, parts } satisfies FittedAverage,
    wiring: {
      estimates: new Uint8Array(size).fill(ESTIMATES.indexOf("marginal")),
      starts: upTo(size + 1),
      readings: upTo(size),
      constants: new Float64Array(size),
      ...reachOf(parts.map(({ wiring }) => wiring)),
    },
  };
}

/** Where the training rows of any of these models passed and ended. They differ if some had the taxonomy's words. */
export function reachOf(wirings: readonly Wiring[]): Pick<Wiring, "reached" | "stops" | "several" | "apart"> {
  const anyOf = (flags: "reached" | "stops"): Uint8Array =>
    wirings[0][flags].map((_, node) => Math.max(...wirings.map((wiring) => wiring[flags][node])));
  const [{ apart }, several] = [wirings[0], wirings.some((wiring) => wiring.several)];
  return { reached: anyOf("reached"), stops: anyOf("stops"), several, ...(apart && { apart }) };
}
