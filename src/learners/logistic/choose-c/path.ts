import type { Work } from "../../../basics/work";
import type { Workspace } from "../../../matrix/simd/workspace";
import { inWorkspace } from "../../in-workspace";
import type { Task, TrainingSet } from "../../task";
import { Batch } from "../fast/batch";
import { Member } from "../fast/team";

/** What the trial fits that choose C share. `path` has the values to try, ascending. */
export type PathSettings = { path: number[]; held: Uint8Array; balanced: boolean };

/** Values of C lie far apart, so rough fits tell them apart. */
const TOLERANCE = 1e-2;

/** A task's Brier score on its held rows at each C. Each fit starts from the one before. */
export const tracePath = inWorkspace(tracing);

function* tracing(
  space: Workspace,
  { path, held, balanced }: PathSettings,
  training: TrainingSet,
  task: Task,
): Work<number[]> {
  const trial = trialOf(task, held);
  if (trial === undefined) return [];
  const member = new Member(training, trial.task, task.seat);
  if (member.task.outputs.length === 0) return [];
  const batch = yield* Batch.of(space, training, member, trial.fitted, balanced);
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

/**
 * The task with its held rows last, and without the outputs that the other rows could not teach.
 * There is none if that leaves nothing to learn or to test.
 */
export function trialOf(task: Task, held: Uint8Array): { task: Task; fitted: number } | undefined {
  const countKept = (rows: Int32Array): number => {
    let count = 0;
    for (let i = 0; i < rows.length; i++) count += 1 - held[rows[i]];
    return count;
  };
  const fitted = countKept(task.rows);
  const outputs = task.outputs.filter(({ positive, unused }) => {
    const positives = countKept(positive);
    return positives > 0 && positives + countKept(unused) < fitted;
  });
  let { rows } = task;
  if (task.link === "softmax" && outputs.length < task.outputs.length) {
    const taught = new Set(outputs.flatMap(({ positive }) => [...positive]));
    rows = rows.filter((row) => taught.has(row));
  }
  if (outputs.length === 0 || rows.length === fitted) return undefined;
  const ordered = new Int32Array(rows.length);
  const next = [0, fitted];
  for (let i = 0; i < rows.length; i++) ordered[next[held[rows[i]]]++] = rows[i];
  return { task: { rows: ordered, link: task.link, outputs }, fitted };
}
