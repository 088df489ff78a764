import { finish, type Checkpoint, type Work } from "../../../basics/work";
import { withWorkspace, type Workspace } from "../../../matrix/simd/workspace";
import type { Task, TrainingSet } from "../../task";
import { Batch } from "../fast/batch";
import { trialOf } from "./hold-back";

/** What the trial fits that choose C share. `path` has the values to try, ascending. */
export type PathSettings = { path: number[]; held: Uint8Array; balanced: boolean };

/** Values of C lie far apart, so rough fits tell them apart. */
const TOLERANCE = 1e-2;

/** A task's Brier score on its held rows at each C. Each fit starts from the one before. */
export function tracePath(
  settings: PathSettings,
  training: TrainingSet,
  task: Task,
  checkpoint: Checkpoint,
): Promise<number[]> {
  return withWorkspace((space) => finish(tracing(space, settings, training, task), checkpoint));
}

function* tracing(
  space: Workspace,
  { path, held, balanced }: PathSettings,
  training: TrainingSet,
  task: Task,
): Work<number[]> {
  const trial = trialOf(task, held);
  if (trial === undefined) return [];
  const batch = yield* Batch.of(space, training, trial.task, trial.fitted, balanced);
  const losses: number[] = [];
  for (const C of path) {
    const [before, last] = losses.slice(-2);
    // The fits grow dearer along the path, so once the loss has risen, that rise is carried on.
    if (last > before) losses.push(2 * last - before);
    else {
      yield* batch.solve(C, TOLERANCE);
      losses.push(yield* batch.heldBackLoss());
    }
  }
  return losses;
}
