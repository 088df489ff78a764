import type { Checkpoint } from "../../../basics/work";
import { FIRST_SLOPE, PLAIN_CALIBRATION } from "../../../model/forms/kernel/calibration";
import type { Calibration } from "../../../model/forms/kernel/state";
import type { Cell } from "./tally";

export interface FittedCalibration {
  calibration: Calibration;
  /** The log loss of the pairs, plus the penalty for leaving the plain calibration. */
  loss: number;
}

const MOST_STEPS = 50;
const MOST_HALVINGS = 30;

/**
 * Logistic regression on the terms. `pull` is the weight that draws it towards the plain calibration, which matters
 * only on few rows. No slope is negative, so a larger shift never gives a lower probability.
 */
export async function fitCalibration(cells: Cell[], pull: number, checkpoint: Checkpoint): Promise<FittedCalibration> {
  let free = PLAIN_CALIBRATION.map((_, term) => term);
  let start: Calibration = Float64Array.from(PLAIN_CALIBRATION);
  for (;;) {
    const fitted = await minimise(cells, pull, start, free, checkpoint);
    const least = Math.min(...fitted.calibration.subarray(FIRST_SLOPE));
    if (!(least < 0)) return fitted;
    const dropped = fitted.calibration.indexOf(least, FIRST_SLOPE);
    free = free.filter((term) => term !== dropped);
    start = Float64Array.from(PLAIN_CALIBRATION, (plain, term) => (free.includes(term) ? plain : 0));
  }
}

/** Newton's method over the free terms, halving any step that does not lower the loss. */
async function minimise(
  cells: Cell[],
  pull: number,
  start: Calibration,
  free: number[],
  checkpoint: Checkpoint,
): Promise<FittedCalibration> {
  let best = { calibration: start, loss: lossOf(cells, pull, start) };
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const before = best;
    const step = newtonStep(cells, pull, before.calibration, free);
    for (let halvings = 0; halvings < MOST_HALVINGS && best === before; halvings++) {
      await checkpoint();
      const calibration = before.calibration.slice();
      free.forEach((term, i) => (calibration[term] -= step[i] / 2 ** halvings));
      const loss = lossOf(cells, pull, calibration);
      if (loss <= before.loss) best = { calibration, loss };
    }
    if (before.loss - best.loss <= 1e-7 * best.loss) break;
  }
  return best;
}

function newtonStep(cells: Cell[], pull: number, calibration: Calibration, free: number[]): number[] {
  const { Matrix, solve } = require("ml-matrix") as typeof import("ml-matrix");
  const gradient = free.map((term) => pull * (calibration[term] - PLAIN_CALIBRATION[term]));
  const hessian = free.map((a) => free.map((b) => (a === b ? pull : 0)));
  for (const { terms, weight, positive } of cells) {
    const p = 1 / (1 + Math.exp(-logitOf(terms, calibration)));
    for (let i = 0; i < free.length; i++) {
      gradient[i] += (weight * p - positive) * terms[free[i]];
      for (let j = 0; j < free.length; j++) hessian[i][j] += weight * p * (1 - p) * terms[free[i]] * terms[free[j]];
    }
  }
  return solve(new Matrix(hessian), Matrix.columnVector(gradient), true).to1DArray();
}

function lossOf(cells: Cell[], pull: number, calibration: Calibration): number {
  let loss = calibration.reduce((sum, value, term) => sum + (pull / 2) * (value - PLAIN_CALIBRATION[term]) ** 2, 0);
  for (const { terms, weight, positive } of cells) {
    const z = logitOf(terms, calibration);
    loss += weight * (Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))) - positive * z;
  }
  return loss;
}

function logitOf(terms: number[], calibration: Calibration): number {
  let sum = 0;
  for (let term = 0; term < terms.length; term++) sum += terms[term] * calibration[term];
  return sum;
}
