import { sum } from "../../basics/numbers";

const BATCHES_A_FIT = 32;
/** Under this cost, a job's trip through the queue would take longer than its tasks. */
const LEAST_COST = 2e6;
/** A few seconds of work: all that a killed worker should lose, unless one task is more. */
const MOST_COST = 2e8;

/** Groups tasks, by index, into the lists that travel as jobs. The costliest come first. */
export function batchTasks(costs: readonly number[]): number[][] {
  const target = Math.min(MOST_COST, Math.max(LEAST_COST, sum(costs) / BATCHES_A_FIT));
  const batches: number[][] = [];
  let filled = Infinity;
  for (const index of [...costs.keys()].sort((a, b) => costs[b] - costs[a])) {
    if (filled >= target) {
      batches.push([]);
      filled = 0;
    }
    batches[batches.length - 1].push(index);
    filled += costs[index];
  }
  return batches;
}
