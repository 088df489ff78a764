import { finish, type Checkpoint, type Work } from "../basics/work";
import type { SparseBlock } from "../matrix/matrix";
import { copyEntries, countEntries } from "../matrix/rows";
import { withWorkspace, type Workspace } from "../matrix/simd/workspace";
import type { Task, TrainingSet } from "./task";

/** Makes a learner's `fit` of work that needs WebAssembly's memory. */
export function inWorkspace<Settings, Part>(
  work: (space: Workspace, settings: Settings, training: TrainingSet, task: Task) => Work<Part>,
): (settings: Settings, training: TrainingSet, task: Task, checkpoint: Checkpoint) => Promise<Part> {
  return (settings, training, task, checkpoint) =>
    withWorkspace((space) => finish(work(space, settings, training, task), checkpoint));
}

/** Copies the sparse entries of some rows there, and gives their addresses. */
export function putEntries(
  space: Workspace,
  sparse: SparseBlock,
  rows: Int32Array,
): { starts: number; indices: number; values: number } {
  const starts = space.allocate(rows.length + 1);
  if (sparse.columns === 0) return { starts, indices: 0, values: 0 };
  const count = countEntries(sparse.starts, rows, space.ints(starts, rows.length + 1));
  const indices = space.allocate(count);
  const values = space.allocate(count);
  copyEntries(sparse, rows, space.ints(indices, count), space.floats(values, count));
  return { starts, indices, values };
}
