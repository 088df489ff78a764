import { constant } from "../../../../matrix/simd/assembly/registers";
import { Output } from "./output";

/** A logit beyond ±30 has no say, and smaller numbers would soon be subnormal, which is slow. */
export const NUMBERS = memory.data<f32>([1, -0.0, 30, -30, 1e-30, 1e-6]);

/** Where each is in `NUMBERS`. */
export const enum At {
  ONE,
  SIGN_BIT,
  MOST_LOGIT,
  LEAST_LOGIT,
  /** Added to a weight that divides, since an unused row has none. */
  LEAST_WEIGHT,
  LEAST_CHANCE,
}

/** What the rows say at one point on a line. */
export class Slopes {
  slope: f64;
  curvature: f64;
  /** The sum of the residuals' sizes, which is a little under the loss. */
  errors: f64;
}

/** The weighted log loss of some outputs that are solved as one problem. Its methods take a run of slots. */
export abstract class Loss {
  constructor(readonly outputs: StaticArray<Output>) {}

  /** Looks at `logits + length · moves`, leaves the residuals there, and adds to the sums. */
  abstract addSlopes(length: f32, first: i32, count: i32, sums: Slopes): void;

  /** The curvature along the moves, before any step. The residuals give it with no exponentials. */
  abstract curvature(first: i32, count: i32): f64;

  /** Σ weight · (p − y)² over the classes, for the logits that are in `moves`. Those may be overwritten. */
  abstract brier(first: i32, count: i32): f64;
}

/** weight · p · (1 − p), never quite 0 for a row that is wholly wrong. */
export function rowCurvature(residual: v128, target: v128): v128 {
  const size = f32x4.abs(residual);
  const wrong = f32x4.div(size, f32x4.add(f32x4.abs(target), constant(NUMBERS, At.LEAST_WEIGHT)));
  return f32x4.mul(size, f32x4.pmax(f32x4.sub(constant(NUMBERS, At.ONE), wrong), constant(NUMBERS, At.LEAST_CHANCE)));
}
