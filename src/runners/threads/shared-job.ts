import type { Work } from "../../basics/work";
import type { Job, Output, Task } from "../../learners/task";
import { copyInSteps, inSharedMemory, sharedInts } from "./shared-memory";

/** Tasks in a few flat arrays. Posting thousands of small ones to a thread would take longer than fitting some of them. */
type FlatTasks = {
  /** Every list of rows. Tasks that have the same `rows` share one copy. */
  items: Int32Array;
  /** Where each list starts and ends in `items`: a task's rows, then each output's positive and unused ones. */
  bounds: Int32Array;
  /** Where each task starts in `bounds`, and where the last ends. */
  starts: Int32Array;
  rest: Omit<Task, "rows" | "outputs">[];
};

/** A job whose numbers are all in shared memory. */
export type SharedJob = Omit<Job, "tasks"> & { tasks: FlatTasks };

export function* shareJob({ tasks, ...setting }: Job): Work<SharedJob> {
  return { ...(yield* inSharedMemory(setting)), tasks: yield* flatten(tasks) };
}

export function taskOf({ tasks: { items, bounds, starts, rest } }: SharedJob, index: number): Task {
  const listAt = (at: number): Int32Array => items.subarray(bounds[at], bounds[at + 1]);
  const outputs: Output[] = [];
  for (let at = starts[index] + 2; at < starts[index + 1]; at += 4)
    outputs.push({ positive: listAt(at), unused: listAt(at + 2) });
  return { ...rest[index], rows: listAt(starts[index]), outputs };
}

function* flatten(tasks: readonly Task[]): Work<FlatTasks> {
  const offsets = new Map<Int32Array, number>();
  const bounds: number[] = [];
  const starts = [0];
  let length = 0;
  const add = (list: Int32Array): void => {
    const offset = offsets.get(list) ?? length;
    if (offset === length && list.length > 0) {
      offsets.set(list, offset);
      length += list.length;
    }
    bounds.push(offset, offset + list.length);
  };
  for (const { rows, outputs } of tasks) {
    add(rows);
    for (const { positive, unused } of outputs) {
      add(positive);
      add(unused);
    }
    starts.push(bounds.length);
  }
  const items = sharedInts(length);
  yield* copyInSteps(Array.from(offsets, ([list, offset]) => [list, items.subarray(offset)] as const));
  return {
    items,
    bounds: new Int32Array(bounds),
    starts: new Int32Array(starts),
    rest: tasks.map(({ link, members }) => (members ? { link, members } : { link })),
  };
}
