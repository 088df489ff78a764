import { upTo } from "../../basics/numbers";
import type { Checkpoint } from "../../basics/work";
import { columnCount, type Matrix } from "../../matrix/matrix";
import { addRow, rowDot } from "../../matrix/row-algebra";
import { restrict } from "../../matrix/rows";
import { partOf, type LinearPart } from "../../model/forms/linear/part";
import type { Task, TrainingSet } from "../task";
import { ascend } from "./library";

/** Saved models hold this shape. */
export type MlLogisticSettings = { numSteps: number; learningRate: number | null };

/** The steps between two looks at the loss. */
const STINT = 4;

/** Each output against the rest, since the library has no softmax. */
export async function fitByAscent(
  settings: MlLogisticSettings,
  training: TrainingSet,
  task: Task,
  checkpoint: Checkpoint,
): Promise<LinearPart> {
  const { matrix: shared, sparseColumns } = restrict(training.matrix, task.rows);
  const places = upTo(task.rows.length);
  const solutions: Float64Array[] = [];
  for (const output of task.outputs) {
    await checkpoint();
    const [positive, unused] = [new Set(output.positive), new Set(output.unused)];
    const used = places.filter((i) => !unused.has(task.rows[i]));
    const targets = Float64Array.from(used, (i) => Number(positive.has(task.rows[i])));
    await checkpoint();
    const own = restrict(shared, used);
    const weights = await fitOutput(settings, own.matrix, targets, checkpoint);
    const dense = shared.dense.columns;
    const solution = new Float64Array(columnCount(shared) + 1);
    solution.set(weights.subarray(0, dense));
    own.sparseColumns.forEach((column, j) => (solution[dense + column] = weights[dense + j]));
    solution[solution.length - 1] = weights[weights.length - 1];
    solutions.push(solution);
  }
  return partOf(task.link === "softmax" ? "shares" : "sigmoid", sparseColumns, solutions, []);
}

async function fitOutput(
  settings: MlLogisticSettings,
  matrix: Matrix,
  targets: Float64Array,
  checkpoint: Checkpoint,
): Promise<Float64Array> {
  await checkpoint();
  const scales = scaleSparseColumns(matrix);
  await checkpoint();
  const positives = targets.reduce((sum, target) => sum + target);
  let weights: Float64Array = new Float64Array(columnCount(matrix) + 1);
  weights[weights.length - 1] = Math.log(positives / (matrix.rows - positives));
  let loss = logLoss(matrix, targets, weights);
  await checkpoint();
  let learningRate = settings.learningRate ?? (await stableRate(matrix, checkpoint));
  for (let left = settings.numSteps; left > 0; left -= STINT) {
    let next = weights;
    for (let step = 0; step < Math.min(left, STINT); step++) {
      next = ascend(matrix, targets, next, learningRate);
      await checkpoint();
    }
    if (settings.learningRate === null) {
      // The rate that is stable anywhere is far too low for a rare node. It grows until a stint fails and is undone.
      const nextLoss = logLoss(matrix, targets, next);
      learningRate *= nextLoss < loss ? 2 : 1 / 4;
      if (nextLoss < loss) [weights, loss] = [next, nextLoss];
      await checkpoint();
    } else weights = next;
  }
  scales.forEach((scale, j) => (weights[matrix.dense.columns + j] *= scale));
  return weights;
}

function logLoss(matrix: Matrix, targets: Float64Array, weights: Float64Array): number {
  return targets.reduce((sum, target, row) => {
    const logit = rowDot(matrix, row, weights);
    return sum + Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - target * logit;
  }, 0);
}

/** One rate serves every column, so a rare word would hardly move. This scales each in place, and gives the factors. */
function scaleSparseColumns({ rows, sparse: { columns, indices, values } }: Matrix): Float64Array {
  const squares = new Float64Array(columns);
  values.forEach((value, k) => (squares[indices[k]] += value ** 2));
  const scales = squares.map((sum) => Math.sqrt(rows / (sum + 5)));
  values.forEach((value, k) => (values[k] = value * scales[indices[k]]));
  return scales;
}

/** The loss curves by at most a quarter of the largest eigenvalue of XᵀX, which the power method finds. */
async function stableRate(matrix: Matrix, checkpoint: Checkpoint): Promise<number> {
  let vector = Float64Array.from({ length: columnCount(matrix) + 1 }, (_, j) => 1 + Math.sin(j + 1) / 2);
  let eigenvalue = 1;
  for (let round = 0; round < 4; round++) {
    const image = new Float64Array(vector.length);
    for (let row = 0; row < matrix.rows; row++) addRow(matrix, row, rowDot(matrix, row, vector), image);
    eigenvalue = Math.sqrt(image.reduce((sum, value) => sum + value ** 2, 0));
    vector = image.map((value) => value / eigenvalue);
    await checkpoint();
  }
  return 4 / eigenvalue;
}
