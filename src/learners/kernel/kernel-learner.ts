import { upTo } from "../../basics/numbers";
import { counted } from "../../basics/wording";
import { finish } from "../../basics/work";
import { takeRows } from "../../matrix/rows";
import { scale, squash } from "../../model/forms/kernel/feature-map";
import { kernelForm } from "../../model/forms/kernel/predict";
import { KERNEL, type FittedKernel, type KernelPart, type KernelShared } from "../../model/forms/kernel/state";
import { unconvergedOutputs, type Learner, type LearnerSteps } from "../learner";
import { featureMap, summarise } from "./feature-map";
import { checkKernelOptions, type KernelOptions } from "./options";
import { centresOf, fitRidge, inRidgeBatches } from "./ridge/fit";
import { tune } from "./tuning/tune";

/**
 * Kernel ridge regression, for boundaries that are not straight. All nodes share one kernel, and one calibration that
 * turns their outputs into probabilities. Both come from held-back training rows.
 */
export function kernelLearner(options: KernelOptions = {}): Learner {
  checkKernelOptions(options);
  return { kind: KERNEL, options: { ...options } };
}

/** @internal */
export const kernelSteps: LearnerSteps<KernelOptions, KernelShared, KernelPart> = {
  async prepare(options, training, tasks, context) {
    const squashed = { ...training, matrix: await finish(squash(training.matrix), context.checkpoint) };
    const tuning = await tune(options, squashed, tasks, context);
    const map = featureMap(await summarise(squashed, tasks, context.checkpoint), tuning.bandwidth, tuning.weighted);
    const matrix = await finish(scale(squashed.matrix, map), context.checkpoint);
    const isCentre = new Uint8Array(matrix.rows);
    for (const task of tasks) {
      await context.checkpoint();
      for (const row of centresOf(task, tuning.ridge)) isCentre[row] = 1;
    }
    const rows = upTo(matrix.rows).filter((row) => isCentre[row] === 1);
    return {
      prepared: { ...tuning, map, centres: { rows, matrix: takeRows(matrix, rows) } },
      training: { ...training, matrix },
      tasks: inRidgeBatches(tasks),
    };
  },
  fit: ({ ridge }, training, task, checkpoint) => fitRidge(ridge, training, task, checkpoint),
  form: kernelForm,
  describe,
  unconverged: ({ parts }) => unconvergedOutputs(parts, ({ rates }) => rates.length),
};

function describe({ prepared: { ridge, bandwidth, weighted, chosen }, parts }: FittedKernel): string {
  const details = [
    `bandwidth ${bandwidth}`,
    `penalty ${Number(ridge.penalty.toPrecision(6))}`,
    weighted && "features weighted by relevance",
    parts.some((part) => part.landmarks) &&
      `${counted(ridge.landmarks, "landmark")} past ${counted(ridge.mostRows, "row")}`,
  ];
  const choice = chosen.length > 0 ? `; ${chosen.join(" and ")} chosen on held-back training rows` : "";
  return `calibrated ridge regression with a Cauchy kernel (${details.filter(Boolean).join(", ")}${choice})`;
}
