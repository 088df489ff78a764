import type { Checkpoint } from "../../../platform/checkpoint";
import { finish, type Work } from "../../../platform/work";
import type { LinearPart } from "../../linear/part";
import { inBlocks } from "../../simd/work";
import { withWorkspace, type Workspace } from "../../simd/workspace";
import type { Task, TrainingSet } from "../../task";
import type { LogisticSettings } from "../settings";
import { Batch } from "./batch";
import { Solver } from "./solver";

const LOOSEST = 2e-5;

/** Fits a task on the SIMD kernels. It solves the same problem as `fitPlainly`. */
export function fitFast(
  settings: LogisticSettings,
  training: TrainingSet,
  task: Task,
  checkpoint: Checkpoint,
): Promise<LinearPart> {
  return withWorkspace((space) => finish(fitting(space, settings, training, task), checkpoint));
}

function* fitting(
  space: Workspace,
  { C, balanced }: LogisticSettings,
  training: TrainingSet,
  task: Task,
): Work<LinearPart> {
  const solver = new Solver(yield* Batch.of(space, training, task, task.rows.length, balanced));
  yield* solver.solve(C, tolerance(task.rows.length));
  return yield* readPart(solver, task.link);
}

/** With few rows each has much sway over its own probability, and precision is cheap. */
function tolerance(rows: number): number {
  return Math.min(Math.max(1e-12 * rows ** 2, 1e-9), LOOSEST);
}

/** Puts the lanes back in the outputs' order, and undoes the centring of the dense columns. */
function* readPart({ batch, lanes }: Solver, link: Task["link"]): Work<LinearPart> {
  const { design, panels } = batch;
  const { heap } = panels.space;
  const count = lanes.length;
  const outputs = lanes.map(({ output }) => output);
  const weights = new Float32Array((design.columns - 1) * count);
  yield* inBlocks(design.columns - 1, 4 * count, (first, size) => {
    for (let j = first; j < first + size; j++) {
      const row = panels.index(batch.weights, 1 + j, 0);
      for (let lane = 0; lane < count; lane++) weights[j * count + outputs[lane]] = heap[row + lane];
    }
  });
  const intercepts = new Float32Array(count);
  outputs.forEach((output, lane) => {
    let intercept = heap[panels.index(batch.weights, 0, lane)];
    for (let j = 0; j < design.denseColumns; j++) intercept -= heap[design.means / 4 + j] * weights[j * count + output];
    intercepts[output] = intercept;
  });
  const unconverged = lanes.filter(({ done }) => !done).map(({ output }) => output);
  return {
    link,
    intercepts,
    sparseColumns: design.sparseColumns,
    weights,
    unconverged: unconverged.sort((a, b) => a - b),
  };
}
