import type { Work } from "../../../basics/work";
import type { Workspace } from "../../../matrix/simd/workspace";
import type { LinearPart } from "../../../model/forms/linear/part";
import { inWorkspace } from "../../in-workspace";
import type { Task, TrainingSet } from "../../task";
import { Batch } from "./batch";
import { Member } from "./team";

/** What every task of one fit shares. Saved models hold this shape. */
export type LogisticSettings = {
  C: number;
  /** Whether C was picked from the training rows, and not given. */
  chosen: boolean;
  /** Whether each class of an output weighs the same. */
  balanced: boolean;
};

const LOOSEST = 2e-5;

/** Fits a task on the SIMD kernels. The tests hold it to a plain solver. */
export const fitFast = inWorkspace(fitting);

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
