import type { DenseBlock, SparseBlock } from "../../../data/matrix";
import type { Work } from "../../../platform/work";
import type { LinearPart } from "../../linear/part";
import type { Workspace } from "../../simd/workspace";
import type { Task, TrainingSet } from "../../task";

/** Dense rows cross over about this many cells at a time. */
const CELLS_AT_A_TIME = 2 ** 15;

/** A task that has been handed to the solver in assembly/, which does all the arithmetic. */
export class Batch {
  /** The first `fitted` of the task's rows, which need not ascend, are learnt from. The others are held back. */
  static *of(space: Workspace, training: TrainingSet, task: Task, fitted: number, balanced: boolean): Work<Batch> {
    const { matrix } = training;
    const { rows, outputs, link } = task;
    const { kernels } = space;
    const entries = putEntries(space, matrix.sparse, rows);
    const shape = [rows.length, fitted, matrix.dense.columns, matrix.sparse.columns];
    const design = yield* space.run(kernels.newDesign, ...shape, ...entries);
    if (matrix.dense.columns > 0) yield* writeDense(space, design, matrix.dense, rows);
    const solver = yield* space.run(kernels.newSolver, design, outputs.length, Number(link === "softmax"));
    const { weights, unit } = scaledWeights(training, rows, fitted);
    const targets = kernels.newTargets(design, space.put(rows), weights ? space.put(weights) : 0, matrix.rows);
    const { top } = space;
    for (let k = 0; k < outputs.length; k++) {
      const { positive, unused } = outputs[k];
      const lists = [space.put(positive), positive.length, space.put(unused), unused.length];
      yield* space.run(kernels.writeTargets, solver, targets, k, ...lists);
      space.top = top;
    }
    yield* space.run(kernels.start, solver, Number(balanced));
    return new Batch(space, task, matrix.dense.columns, design, solver, unit);
  }

  private constructor(
    private readonly space: Workspace,
    private readonly task: Task,
    private readonly denseColumns: number,
    private readonly design: number,
    private readonly solver: number,
    private readonly meanWeight: number,
  ) {}

  /** Goes on from the weights so far, until each output is within about `tolerance` of its least loss, as a share. */
  solve(C: number, tolerance: number): Work<unknown> {
    const penalty = Math.min(Math.max(1 / (C * this.meanWeight), 1e-12), 1e12);
    return this.space.run(this.space.kernels.solve, this.solver, penalty, tolerance);
  }

  /** The weighted Brier score of all outputs, summed over the rows that were held back. */
  *heldBackLoss(): Work<number> {
    return this.meanWeight * (yield* this.space.run(this.space.kernels.heldBackLoss, this.solver));
  }

  *part(): Work<LinearPart> {
    const { space, design, solver } = this;
    const { kernels } = space;
    const count = this.task.outputs.length;
    const sparseColumns = space.ints(kernels.usedColumns(design) >>> 0, kernels.usedColumnCount(design)).slice();
    const table = (yield* space.run(kernels.solution, solver)) >>> 0;
    const unconverged: number[] = [];
    for (let output = 0; output < count; output++) if (!kernels.converged(solver, output)) unconverged.push(output);
    return {
      link: this.task.link,
      intercepts: space.floats(table, count).slice(),
      sparseColumns,
      weights: space.floats(table + 4 * count, (this.denseColumns + sparseColumns.length) * count).slice(),
      unconverged,
    };
  }
}

/** The addresses of the rows' starts, indices and values. */
function putEntries(space: Workspace, sparse: SparseBlock, rows: Int32Array): number[] {
  const starts = space.allocate(rows.length + 1);
  if (sparse.columns === 0) return [starts, 0, 0];
  const count = countEntries(sparse.starts, rows, space.ints(starts, rows.length + 1));
  const [indices, values] = [space.allocate(count), space.allocate(count)];
  const [toIndices, toValues] = [space.ints(indices, count), space.floats(values, count)];
  for (let i = 0, at = 0; i < rows.length;) {
    const end = endOfRun(rows, i, rows.length);
    const from = sparse.starts[rows[i]];
    const to = sparse.starts[rows[end - 1] + 1];
    toIndices.set(sparse.indices.subarray(from, to), at);
    toValues.set(sparse.values.subarray(from, to), at);
    at += to - from;
    i = end;
  }
  return [starts, indices, values];
}

function countEntries(allStarts: Int32Array, rows: Int32Array, starts: Int32Array): number {
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + allStarts[rows[i] + 1] - allStarts[rows[i]];
  return starts[rows.length];
}

function* writeDense(space: Workspace, design: number, dense: DenseBlock, rows: Int32Array): Work {
  const most = Math.min(rows.length, Math.ceil(CELLS_AT_A_TIME / dense.columns));
  const cells = space.allocate(most * dense.columns);
  for (let first = 0; first < rows.length; first += most) {
    const end = Math.min(first + most, rows.length);
    copyRows(dense, rows, first, end, space.floats(cells, most * dense.columns));
    space.kernels.writeDense(design, first, end - first, cells);
    yield;
  }
}

function copyRows(
  { columns, values }: DenseBlock,
  rows: Int32Array,
  first: number,
  last: number,
  to: Float32Array,
): void {
  for (let i = first; i < last;) {
    const end = endOfRun(rows, i, last);
    to.set(values.subarray(rows[i] * columns, (rows[end - 1] + 1) * columns), (i - first) * columns);
    i = end;
  }
}

/** Rows that follow each other in the matrix are copied at once. */
function endOfRun(rows: Int32Array, first: number, limit: number): number {
  let end = first + 1;
  while (end < limit && rows[end] === rows[end - 1] + 1) end++;
  return end;
}

/** The rows' weights, scaled so that those of the fitted rows have a mean of 1, which keeps single precision in range. */
function scaledWeights(
  { weights }: TrainingSet,
  rows: Int32Array,
  fitted: number,
): { weights: Float32Array | null; unit: number } {
  if (weights === null) return { weights, unit: 1 };
  let unit = 0;
  for (let i = 0; i < fitted; i++) unit += weights[rows[i]] / fitted;
  return { weights: new Float32Array(rows.length).map((_, i) => weights[rows[i]] / unit), unit };
}
