import { sum } from "../../../basics/numbers";
import { sampleRows } from "../../../basics/random";
import type { Checkpoint } from "../../../basics/work";
import { positionsIn } from "../../../matrix/rows";
import { padded, withWorkspace } from "../../../matrix/simd/workspace";
import type { KernelPart, RidgeSettings } from "../../../model/forms/kernel/state";
import { inBatches, ratesOf, type Task, type TrainingSet } from "../../task";
import { landmarkRidge } from "./landmarks";
import { exactRidge } from "./ridge";
import { neutraliseUnused } from "./unused";

/** Outputs are solved for a few at a time, within both of these limits. */
const MOST_OUTPUTS = 120;
const MOST_TARGETS = 2 ** 22;
/** The cost of a pair of rows that does not depend on their features, counted in multiplications. */
const PAIR_OVERHEAD = 32;

export function centresOf({ rows }: Task, { mostRows, landmarks }: RidgeSettings): Int32Array {
  return rows.length > mostRows ? sampleRows(rows, landmarks) : rows;
}

/** A guess at the multiplications that fitting the tasks takes. It paces the progress bar, no more. */
export function ridgeCost({ matrix }: TrainingSet, tasks: readonly Task[], settings: RidgeSettings): number {
  const features = matrix.dense.columns + matrix.sparse.values.length / matrix.rows;
  const costs = tasks.map(({ rows: { length }, outputs }) => {
    const isExact = length <= settings.mostRows;
    const centres = isExact ? length : settings.landmarks;
    return length * centres * (PAIR_OVERHEAD + features + outputs.length + (isExact ? centres / 6 : centres));
  });
  return sum(costs);
}

/** Each batch repeats the factorisation, so a task is cut only where solving for its outputs costs well more. */
export function inRidgeBatches(tasks: readonly Task[]): Task[] {
  return inBatches(tasks, ({ rows }) => Math.max(256, rows.length));
}

/** Kernel ridge regression of each output's 0 or 1, less its rate. */
export function fitRidge(
  settings: RidgeSettings,
  training: TrainingSet,
  task: Task,
  checkpoint: Checkpoint,
): Promise<KernelPart> {
  return withWorkspace(async (workspace) => {
    const { rows, link, outputs } = task;
    const centres = centresOf(task, settings).slice();
    const landmarks = centres.length < rows.length;
    const problem = { workspace, training, rows, penalty: settings.penalty, checkpoint };
    const ridge = await (landmarks ? landmarkRidge(problem, centres) : exactRidge(problem));
    const rates = ratesOf(training, task);
    const coefficients = new Float32Array(centres.length * outputs.length);
    const unconverged: number[] = [];
    const together = padded(Math.min(MOST_OUTPUTS, Math.ceil(MOST_TARGETS / rows.length)));
    for (let first = 0; first < outputs.length; first += together) {
      const some = outputs.slice(first, first + together);
      const width = padded(some.length);
      const unused = some.map((output) => positionsIn(rows, output.unused));
      const targets = new Float32Array(rows.length * width);
      for (const [j, { positive }] of some.entries()) {
        await checkpoint();
        for (let i = 0; i < rows.length; i++) targets[i * width + j] = -rates[first + j];
        for (const i of positionsIn(rows, positive)) targets[i * width + j] += 1;
      }
      unconverged.push(...(await neutraliseUnused(ridge, targets, width, unused)).map((j) => first + j));
      const solved = await ridge.coefficients(targets, width);
      if (!solved.every(Number.isFinite)) {
        throw new Error(
          `kernelLearner lost its precision with a penalty of ${settings.penalty}. Give it a larger one.`,
        );
      }
      for (let i = 0; i < centres.length; i++)
        coefficients.set(solved.subarray(i * width, i * width + some.length), i * outputs.length + first);
    }
    return { link, centres, landmarks, rates, coefficients, unconverged: Int32Array.from(unconverged) };
  });
}
