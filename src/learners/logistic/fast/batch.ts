import type { Work } from "../../../basics/work";
import { copyCells } from "../../../matrix/rows";
import type { Workspace } from "../../../matrix/simd/workspace";
import type { LinearPart } from "../../../model/forms/linear/part";
import { putEntries } from "../../in-workspace";
import type { Task, TrainingSet } from "../../task";
import { putLists, putWeights } from "./copy-in";
import type { Member } from "./team";

/** Dense rows cross over about this many cells at a time. */
const CELLS_AT_A_TIME = 2 ** 15;

/** A task that has been handed to the solver in assembly/, which does all the arithmetic. */
export class Batch {
  /** The first `fitted` of the task's rows, which need not ascend, are learnt from. The others are held back. */
  static *of(space: Workspace, training: TrainingSet, member: Member, fitted: number, balanced: boolean): Work<Batch> {
    const { dense, sparse, rows: matrixRows } = training.matrix;
    const { task } = member;
    const { rows, outputs, link } = task;
    const { newDesign, writeDense, newSolver } = space.kernels;
    const { starts, indices, values } = putEntries(space, sparse, rows);
    const design = yield* space.run(() =>
      newDesign(rows.length, fitted, dense.columns, sparse.columns, starts, indices, values),
    );
    const most = Math.min(rows.length, Math.ceil(CELLS_AT_A_TIME / dense.columns));
    const cells = space.allocate(most * dense.columns);
    for (let first = 0; first < rows.length && dense.columns > 0; first += most) {
      if (first > 0) yield;
      const end = Math.min(first + most, rows.length);
      copyCells(dense, rows, first, end, space.floats(cells, most * dense.columns));
      writeDense(design, first, end - first, cells);
    }
    const lists = putLists(space, task);
    const { weights, meanWeight } = putWeights(space, training.weights, rows, fitted);
    const team = member.enter(space);
    const run = (call: () => number): Work<number> => member.run(space, team, call);
    const solver = yield* run(() =>
      newSolver(design, matrixRows, lists, weights, outputs.length, Number(link === "softmax"), Number(balanced), team),
    );
    return new Batch(space, run, task, dense.columns, design, solver, meanWeight);
  }

  private constructor(
    private readonly space: Workspace,
    private readonly run: (call: () => number) => Work<number>,
    private readonly task: Task,
    private readonly denseColumns: number,
    private readonly design: number,
    private readonly solver: number,
    private readonly meanWeight: number,
  ) {}

  /** Goes on from the weights so far, until each output is within about `tolerance` of its least loss, as a share. */
  solve(C: number, tolerance: number): Work<unknown> {
    const penalty = Math.min(Math.max(1 / (C * this.meanWeight), 1e-12), 1e12);
    return this.run(() => this.space.kernels.solve(this.solver, penalty, tolerance));
  }

  /** The weighted Brier score of all outputs, summed over the rows that were held back. */
  *heldBackLoss(): Work<number> {
    return this.meanWeight * (yield* this.run(() => this.space.kernels.heldBackLoss(this.solver)));
  }

  *part(): Work<LinearPart> {
    const { space, design, solver } = this;
    const { kernels } = space;
    const count = this.task.outputs.length;
    const sparseColumns = space.ints(kernels.usedColumns(design) >>> 0, kernels.usedColumnCount(design)).slice();
    const table = (yield* space.run(() => kernels.solution(solver))) >>> 0;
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
