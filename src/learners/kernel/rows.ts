import { permutation, seededRandom } from "../../basics/random";
import type { Checkpoint } from "../../basics/work";
import type { Output, Task, TrainingSet } from "../task";

/** At most `count` of the rows, ascending. The same rows always give the same sample. */
export function sampleRows(rows: Int32Array, count: number): Int32Array {
  if (rows.length <= count) return rows;
  const picks = permutation(rows.length, seededRandom(0)).subarray(0, count);
  return picks.map((i) => rows[i]).sort();
}

export function weightOf({ weights }: TrainingSet, rows: Int32Array): number {
  return weights === null ? rows.length : rows.reduce((sum, row) => sum + weights[row], 0);
}

/** The median weight: the unit in which a penalty means the same however the weights are scaled. */
export function typicalWeight({ weights }: TrainingSet): number {
  return weights === null ? 1 : weights.slice().sort()[(weights.length - 1) >> 1];
}

/** Each output's share of positives among the rows that it uses. */
export function ratesOf(training: TrainingSet, { rows, outputs }: Task): Float64Array {
  const total = weightOf(training, rows);
  return Float64Array.from(outputs, ({ positive, unused }) => {
    const rate = weightOf(training, positive) / (total - weightOf(training, unused));
    // Weights of very different sizes can round the rate to 0 or 1, where its logit is infinite.
    return Math.min(Math.max(rate, 1e-12), 1 - 1e-12);
  });
}

/** The tasks with each of their lists of rows changed. */
export async function withRows(
  tasks: readonly Task[],
  change: (rows: Int32Array) => Int32Array,
  checkpoint: Checkpoint,
): Promise<Task[]> {
  const changed: Task[] = [];
  for (const task of tasks) {
    const outputs: Output[] = [];
    for (const { positive, unused } of task.outputs) {
      outputs.push({ positive: change(positive), unused: change(unused) });
      await checkpoint();
    }
    changed.push({ ...task, rows: change(task.rows), outputs });
  }
  return changed;
}
