import { sharedInts } from "./shared-memory";

/** A job's tasks in line, in shared memory. Each thread takes the next for itself, so none waits for a busy caller. */
export type TaskLine = { order: Int32Array; taken: Int32Array };

/** The costliest go first, so that the threads end together. */
export function lineUp(costs: readonly number[]): TaskLine {
  const order = sharedInts(costs.length);
  order.set([...costs.keys()].sort((a, b) => costs[b] - costs[a]));
  return { order, taken: sharedInts(1) };
}

/** The index of a task that no other thread will get, while any is left. */
export function takeTask({ order, taken }: TaskLine): number | undefined {
  return order[Atomics.add(taken, 0, 1)];
}

export function tasksLeft({ order, taken }: TaskLine): number {
  return Math.max(0, order.length - Atomics.load(taken, 0));
}
