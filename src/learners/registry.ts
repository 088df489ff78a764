import { quoted } from "../basics/wording";
import { KERNEL } from "../model/forms/kernel/state";
import { kernelSteps } from "./kernel/kernel-learner";
import type { LearnerSteps } from "./learner";
import { LOGISTIC, logisticSteps } from "./logistic/logistic";
import { ML_LOGISTIC, mlLogisticSteps } from "./ml-logistic/ml-logistic";

/** Saved models name these kinds, so a kind keeps its meaning for ever. */
const registry = new Map<string, LearnerSteps>([
  [KERNEL, kernelSteps],
  [LOGISTIC, logisticSteps],
  [ML_LOGISTIC, mlLogisticSteps],
]);

export function stepsOf(kind: string): LearnerSteps {
  const steps = registry.get(kind);
  if (steps !== undefined) return steps;
  throw new Error(`This version of hierlab has no learner of the kind ${quoted(kind)}. A newer version may have it.`);
}
