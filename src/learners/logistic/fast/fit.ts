import { finish, type Checkpoint, type Work } from "../../../basics/work";
import { withWorkspace, type Workspace } from "../../../matrix/simd/workspace";
import type { LinearPart } from "../../../model/forms/linear/part";
import type { Task, TrainingSet } from "../../task";
import type { LogisticSettings } from "../settings";
import { Batch } from "./batch";
import { Member } from "./team";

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
  const batch = yield* Batch.of(space, training, new Member(training, task, task.seat), task.rows.length, balanced);
  yield* batch.solve(C, tolerance(task.rows.length));
  return yield* batch.part();
}

/** With few rows each has much sway over its own probability, and precision is cheap. */
function tolerance(rows: number): number {
  return Math.min(Math.max(1e-12 * rows ** 2, 1e-9), LOOSEST);
}
