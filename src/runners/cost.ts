import type { Job, Task } from "../learners/task";

/** Work on a row that does not depend on its features, such as the loss, counted in features. */
const ROW_OVERHEAD = 16;
/** A row's features, until they are known. */
const USUAL_FEATURES = 32;

/** A guess at each task's cost, in multiplications a pass over its rows. It orders and groups work, no more. */
export function taskCosts({ training: { matrix }, tasks }: Job): number[] {
  const features = matrix.dense.columns + matrix.sparse.values.length / Math.max(1, matrix.rows);
  return tasks.map((task) => taskCost(task, features));
}

export function taskCost({ rows, outputs }: Task, features: number = USUAL_FEATURES): number {
  // Reading a row costs about as much as using it for one more output.
  return Math.max(1, rows.length) * (outputs.length + 1) * (ROW_OVERHEAD + features);
}
