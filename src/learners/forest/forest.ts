import { checkNumber, checkOptions } from "../../basics/checks";
import { counted } from "../../basics/wording";
import { forestForm, type ForestSettings, type Trees } from "../../model/forms/forest";
import { inWorkspace } from "../in-workspace";
import type { Learner, LearnerSteps } from "../learner";
import type { Task } from "../task";
import { growTrees } from "./grow";

export interface ForestOptions {
  /** How many trees to grow: 100 by default. More give smoother scores and a larger model. */
  trees?: number;
  /** The same seed gives the same trees, on any number of threads. 1 by default. */
  seed?: number;
}

export const FOREST = "forest";

const MOST_TREES = 10_000;

/**
 * Extremely randomised trees, for tables of numbers and categories. One tree serves all the nodes that train on the same
 * rows. So under `flat()` it is ExtraTrees, and under the less-inclusive policy it is one global forest, as in Clus-Ens.
 */
export function forest(options: ForestOptions = {}): Learner {
  checkOptions("forest", options, ["trees", "seed"]);
  if (options.trees !== undefined) checkNumber("trees", options.trees, { whole: true, min: 1, max: MOST_TREES });
  if (options.seed !== undefined) checkNumber("seed", options.seed, { whole: true });
  return { kind: FOREST, options: { ...options } };
}

/** @internal */
export const forestSteps: LearnerSteps<ForestOptions, ForestSettings, Trees> = {
  prepare: async ({ trees = 100, seed = 1 }, training, tasks) => ({
    prepared: { trees, seed },
    training,
    tasks: tasks.flatMap((task) => inBatchesOfTrees(task, trees)),
  }),
  fit: inWorkspace(growTrees),
  form: forestForm,
  describe: ({ prepared: { trees, seed } }) =>
    `a forest of ${counted(trees, "extremely randomised tree")} (seed ${seed})`,
};

/** Each batch copies the task's rows, so it needs enough trees, and rows in them, to pay for that. */
const LEAST_TREES = 10;
const LEAST_ROWS_IN_TREES = 30_000;

function inBatchesOfTrees(task: Task, trees: number): Task[] {
  const size = Math.max(LEAST_TREES, Math.ceil(LEAST_ROWS_IN_TREES / task.rows.length));
  return Array.from({ length: Math.ceil(trees / size) }, (_, i) => ({
    ...task,
    members: [i * size, Math.min(trees, (i + 1) * size)],
  }));
}
