import type { Calibration } from "./state";

/**
 * What a logit is a weighted sum of, given an output's rate and its shift for one row. The shift comes in three
 * units, because how much it says depends on how rare the output is; one calibration then serves every output.
 */
export function calibrationTerms(rate: number, shift: number): number[] {
  const variance = rate * (1 - rate);
  return [1, logit(rate), shift, shift / Math.sqrt(variance), Math.asinh(shift / variance)];
}

/** The terms from this one on grow with the shift. */
export const FIRST_SLOPE = 2;

/** Gives about rate + shift while the shift is small. It stands where no rows can be held back. */
export const PLAIN_CALIBRATION: readonly number[] = [0, 1, 0, 0, 1];

/** The weighted sum of `calibrationTerms` for one output, with all that depends on its rate worked out once. */
export function calibratedLogit([a, b, c, d, e]: Calibration, rate: number): (shift: number) => number {
  const variance = rate * (1 - rate);
  const intercept = a + b * logit(rate);
  const slope = c + d / Math.sqrt(variance);
  return (shift) => intercept + slope * shift + e * Math.asinh(shift / variance);
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}
