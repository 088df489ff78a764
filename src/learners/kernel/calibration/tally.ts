import { calibrationTerms, logit } from "../../../model/forms/kernel/calibration";

/** Held-back (row, output) pairs with about the same rate and shift. */
export interface Cell {
  terms: number[];
  weight: number;
  positive: number;
}

/** A grid over logit(rate) and asinh(shift / variance), each from −REACH to REACH. */
const REACH = 16;
const RATE_STEPS = 128;
const SHIFT_STEPS = 1024;

/** Counts pairs on a fine grid, so that fitting a calibration takes the same time for millions of them. */
export class Tally {
  /** For each rate step in use, and each shift step: the sums of weight, positive weight, rate and shift. */
  private readonly sums = new Map<number, Float64Array>();

  /** Gives the function that counts the pairs of an output with this rate. */
  counter(rate: number): (shift: number, weight: number, positive: boolean) => void {
    const key = step(logit(rate), RATE_STEPS);
    const sums = this.sums.get(key) ?? new Float64Array(4 * SHIFT_STEPS);
    this.sums.set(key, sums);
    return (shift, weight, positive) => {
      const at = 4 * step(Math.asinh(shift / (rate * (1 - rate))), SHIFT_STEPS);
      sums[at] += weight;
      if (positive) sums[at + 1] += weight;
      sums[at + 2] += weight * rate;
      sums[at + 3] += weight * shift;
    };
  }

  cells(): Cell[] {
    const cells: Cell[] = [];
    for (const sums of this.sums.values()) {
      for (let at = 0; at < sums.length; at += 4) {
        const weight = sums[at];
        if (weight === 0) continue;
        const terms = calibrationTerms(sums[at + 2] / weight, sums[at + 3] / weight);
        cells.push({ terms, weight, positive: sums[at + 1] });
      }
    }
    return cells;
  }
}

function step(value: number, steps: number): number {
  return Math.min(Math.max(Math.round(((value + REACH) / (2 * REACH)) * steps), 0), steps - 1);
}
