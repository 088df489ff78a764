import { sum } from "../../../basics/numbers";
import { finish, type Checkpoint } from "../../../basics/work";
import { withWorkspace } from "../../../matrix/simd/workspace";
import { Expansion } from "../../../model/forms/kernel/expansion";
import { scale } from "../../../model/forms/kernel/feature-map";
import { blocksOf, Similarities } from "../../../model/forms/kernel/similarities";
import { KERNEL, type KernelPart, type KernelShared } from "../../../model/forms/kernel/state";
import type { PrepareContext } from "../../learner";
import type { Task, TrainingSet } from "../../task";
import { fitCalibration, type FittedCalibration } from "../calibration/fit";
import { Tally } from "../calibration/tally";
import { featureMap } from "../feature-map";
import { ridgeCost } from "../ridge/fit";
import type { Fold } from "./folds";

export type Candidate = Pick<KernelShared, "ridge" | "bandwidth" | "weighted">;

/** What the progress bar says of a trial, and the `ridgeCost` of all that is expected to follow it. */
interface Stage {
  message: string;
  costAfter: number;
}

/** Fits each fold of squashed rows, and calibrates on the rows that were held back. */
export async function tryCandidate(
  { ridge, bandwidth, weighted }: Candidate,
  squashed: TrainingSet,
  folds: Fold[],
  { run, checkpoint }: PrepareContext,
  { message, costAfter }: Stage,
): Promise<FittedCalibration> {
  const costs = folds.map(({ fitted }) => ridgeCost(squashed, fitted, ridge));
  const fits = await Promise.all(
    folds.map(async (fold, i) => {
      const map = featureMap(fold.summary, bandwidth, weighted);
      const training = { ...squashed, matrix: await finish(scale(squashed.matrix, map), checkpoint) };
      const share = costs[i] / (sum(costs.slice(i)) + costAfter);
      const parts = await run({ kind: KERNEL, prepared: { ridge }, training, tasks: fold.fitted }, message, share);
      return { ...fold, training, parts: parts as KernelPart[] };
    }),
  );
  // Counted in a fixed order, so that the sums do not depend on which fit ended first.
  const tally = new Tally();
  for (const { training, parts, heldBack, rates } of fits) {
    for (const [i, part] of parts.entries()) await count(tally, training, part, heldBack[i], rates[i], checkpoint);
  }
  return fitCalibration(tally.cells(), typicalWeight(squashed), checkpoint);
}

function count(
  tally: Tally,
  { matrix, weights }: TrainingSet,
  part: KernelPart,
  { rows, outputs }: Task,
  rates: Float64Array,
  checkpoint: Checkpoint,
): Promise<void> {
  return withWorkspace(async (workspace) => {
    const similarities = new Similarities(workspace, matrix, part.centres);
    const expansion = new Expansion(workspace, part.coefficients, outputs.length);
    const walks = outputs.map((output, j) => ({ ...output, add: tally.counter(rates[j]), positives: 0, unuseds: 0 }));
    for (const [block] of blocksOf(rows)) {
      await checkpoint();
      similarities.compute(matrix, block);
      const shifts = expansion.shifts(similarities.values, similarities.width, block.length);
      walks.forEach((walk, j) => {
        for (let i = 0; i < block.length; i++) {
          const isPositive = walk.positive[walk.positives] === block[i];
          if (isPositive) walk.positives++;
          if (walk.unused[walk.unuseds] === block[i]) walk.unuseds++;
          else walk.add(shifts[i * expansion.stride + j], weights?.[block[i]] ?? 1, isPositive);
        }
      });
    }
  });
}

/** The median weight: the unit in which a penalty means the same however the weights are scaled. */
export function typicalWeight({ weights }: TrainingSet): number {
  return weights === null ? 1 : weights.slice().sort()[(weights.length - 1) >> 1];
}
