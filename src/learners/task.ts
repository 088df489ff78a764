import type { State } from "../basics/state";
import type { Matrix } from "../matrix/matrix";

export type TrainingSet = {
  matrix: Matrix;
  /** Each above 0. Null where all are 1. */
  weights: Float64Array | null;
  /** Rows of a group stay together wherever a learner holds rows back. */
  groups: Int32Array | null;
};

/** Ascending rows of the matrix, all among the task's. A row that is in neither list is negative. */
export type Output = { positive: Int32Array; unused: Int32Array };

export const NO_ROWS = new Int32Array(0);

/**
 * The unit of work: several outputs over shared rows of one shared matrix. Tasks never depend on the thread count.
 * Every output has a positive and a negative row. Under softmax, each row is positive for one output and none is unused.
 */
export type Task = {
  rows: Int32Array;
  link: "sigmoid" | "softmax";
  outputs: Output[];
  /** Where a learner fits an ensemble in batches: the members, such as trees, from the first number up to the second. */
  members?: readonly [number, number];
  /** Set by a runner that gives the task to several threads. */
  seat?: Seat;
};

/** A thread's place in a team that fits one task together. `shared` starts as zeros, and is the learner's to use. */
export type Seat = { member: number; size: number; shared: Int32Array };

/** What a runner takes. It is data alone: `kind` names a learner's steps in the registry. */
export type Job = { kind: string; prepared: State; training: TrainingSet; tasks: Task[] };

/** Fits every task of a job, wherever that happens, and gives their states in the tasks' order. */
export type RunJob = (job: Job, message: string) => Promise<State[]>;

/** The same outputs in the same order, in batches of at most `most(task)`. A softmax task cannot be cut. */
export function inBatches(tasks: readonly Task[], most: (task: Task) => number): Task[] {
  return tasks.flatMap((task) => {
    if (task.link === "softmax") return [task];
    const size = most(task);
    const length = Math.ceil(task.outputs.length / size);
    return Array.from({ length }, (_, i) => ({ ...task, outputs: task.outputs.slice(i * size, (i + 1) * size) }));
  });
}

export function weightOf({ weights }: TrainingSet, rows: Int32Array): number {
  return weights === null ? rows.length : rows.reduce((sum, row) => sum + weights[row], 0);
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
