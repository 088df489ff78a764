import type { Checkpoint } from "../../../../src/basics/work";
import type { LogisticSettings } from "../../../../src/learners/logistic/fast/fit";
import type { Output, Task, TrainingSet } from "../../../../src/learners/task";
import { columnCount, type Matrix } from "../../../../src/matrix/matrix";
import { addRow, rowDot } from "../../../../src/matrix/row-algebra";
import { restrict } from "../../../../src/matrix/rows";
import { partOf, type LinearPart } from "../../../../src/model/forms/linear/part";
import { minimise, type Objective } from "./lbfgs";

/** For the gradient of the mean loss. */
const TOLERANCE = 1e-7;

/** A row's loss at its logits, which it overwrites with the loss's slope along each. */
type Loss = (logits: Float64Array, label: number) => number;

/**
 * Logistic regression written to be read: one output at a time, in double precision.
 * It is the reference that the fast solver is tested against.
 */
export async function fitPlainly(
  { C, balanced }: LogisticSettings,
  training: TrainingSet,
  { rows, link, outputs }: Task,
  checkpoint: Checkpoint,
): Promise<LinearPart> {
  const { matrix, sparseColumns } = restrict(training.matrix, rows);
  const size = columnCount(matrix) + 1;
  const solutions: Float64Array[] = [];
  const unconverged: number[] = [];
  for (const joint of link === "softmax" ? [outputs] : outputs.map((output) => [output])) {
    const labels = labelsOf(rows, joint);
    const unused = new Set(joint[0].unused);
    const given = Array.from(rows, (row) => (unused.has(row) ? 0 : (training.weights?.[row] ?? 1)));
    const weights = balanced ? balance(given, labels) : given;
    const loss = link === "softmax" ? softmaxLoss : sigmoidLoss;
    const objective = penalisedLoss(matrix, labels, weights, loss, C);
    const total = weights.reduce((sum, weight) => sum + weight);
    const { point, converged } = await minimise(objective, size * joint.length, TOLERANCE * total, checkpoint);
    joint.forEach((_, k) => {
      if (!converged) unconverged.push(solutions.length);
      solutions.push(point.subarray(k * size, (k + 1) * size));
    });
  }
  return partOf(link, sparseColumns, solutions, unconverged);
}

/** For each row, the output for which it is positive, or −1. */
function labelsOf(rows: Int32Array, outputs: readonly Output[]): number[] {
  const labels = new Map<number, number>();
  outputs.forEach(({ positive }, k) => positive.forEach((row) => labels.set(row, k)));
  return Array.from(rows, (row) => labels.get(row) ?? -1);
}

/** Gives every class the same weight, and keeps the total. */
function balance(weights: readonly number[], labels: readonly number[]): number[] {
  const totals = new Map<number, number>();
  labels.forEach((label, i) => totals.set(label, (totals.get(label) ?? 0) + weights[i]));
  const share = weights.reduce((sum, weight) => sum + weight) / totals.size;
  return weights.map((weight, i) => (weight * share) / totals.get(labels[i])!);
}

/** Σ weight · loss + ‖w‖² / 2C, which is scikit-learn's objective over C. Intercepts are not penalised. */
function penalisedLoss(matrix: Matrix, labels: number[], weights: number[], loss: Loss, C: number): Objective {
  const size = columnCount(matrix) + 1;
  const byOutput = (vector: Float64Array): Float64Array[] =>
    Array.from({ length: vector.length / size }, (_, k) => vector.subarray(k * size, (k + 1) * size));
  return (point, gradient) => {
    let value = 0;
    for (let j = 0; j < point.length; j++) {
      const penalised = j % size === size - 1 ? 0 : point[j];
      value += penalised ** 2 / (2 * C);
      gradient[j] = penalised / C;
    }
    const [points, gradients] = [byOutput(point), byOutput(gradient)];
    const logits = new Float64Array(points.length);
    for (let row = 0; row < matrix.rows; row++) {
      for (let k = 0; k < logits.length; k++) logits[k] = rowDot(matrix, row, points[k]);
      value += weights[row] * loss(logits, labels[row]);
      for (let k = 0; k < logits.length; k++) addRow(matrix, row, weights[row] * logits[k], gradients[k]);
    }
    return value;
  };
}

function sigmoidLoss(logits: Float64Array, label: number): number {
  const [logit, target] = [logits[0], label === 0 ? 1 : 0];
  logits[0] = 1 / (1 + Math.exp(-logit)) - target;
  return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - target * logit;
}

function softmaxLoss(logits: Float64Array, label: number): number {
  const top = Math.max(...logits);
  const logTotal = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  const loss = logTotal - logits[label];
  logits.forEach((logit, k) => (logits[k] = Math.exp(logit - logTotal) - (k === label ? 1 : 0)));
  return loss;
}
