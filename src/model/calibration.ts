import { logitOf } from "../basics/numbers";
import type { Method } from "./record";

/** The logistic function of slope × logit(score) + offset. */
export type SigmoidCurve = { kind: "sigmoid"; slope: number; offset: number };

/** Straight lines between rising points, and level beyond the ends. */
export type IsotonicCurve = { kind: "isotonic"; scores: Float64Array; chances: Float64Array };

export type Curve = SigmoidCurve | IsotonicCurve;

export type Calibration = {
  curves: Curve[];
  /** For each node, its curve's position, or `UNCHANGED`. */
  curveOf: Int32Array;
  method: Method;
};

export const UNCHANGED = -1;

/** Pairs of a node and a held-back row: the score, and the weights of the pairs with it that were true and false. */
export interface Sample {
  /** Ascending. */
  scores: Float64Array;
  positives: Float64Array;
  negatives: Float64Array;
}

export function calibrated({ curves, curveOf }: Calibration, node: number, score: number): number {
  return curveOf[node] === UNCHANGED ? score : curveAt(curves[curveOf[node]], score);
}

function curveAt(curve: Curve, score: number): number {
  if (curve.kind === "sigmoid") return 1 / (1 + Math.exp(-curve.slope * logitOf(score) - curve.offset));
  const { scores, chances } = curve;
  let [low, high] = [0, scores.length - 1];
  if (score <= scores[low]) return chances[low];
  if (score >= scores[high]) return chances[high];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (scores[middle] <= score) low = middle;
    else high = middle;
  }
  return chances[low] + ((chances[high] - chances[low]) * (score - scores[low])) / (scores[high] - scores[low]);
}
