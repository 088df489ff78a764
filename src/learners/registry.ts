import { unknownKind } from "../basics/wording";
import { KERNEL } from "../model/forms/kernel/state";
import { FOREST, forestSteps } from "./forest/forest";
import { kernelSteps } from "./kernel/kernel-learner";
import type { LearnerSteps } from "./learner";
import { LOGISTIC, logisticSteps } from "./logistic/logistic";
import { ML_LOGISTIC, mlLogisticSteps } from "./ml-logistic/ml-logistic";
import { pruned, prunedSteps } from "./pruned/pruned";

/** Threads and queue workers find a job's steps here. A new learner needs one line. */
const registry = new Map<string, LearnerSteps>([
  [FOREST, forestSteps],
  [KERNEL, kernelSteps],
  [LOGISTIC, logisticSteps],
  [ML_LOGISTIC, mlLogisticSteps],
  [pruned.kind, prunedSteps],
]);

export function stepsOf(kind: string): LearnerSteps {
  const steps = registry.get(kind);
  if (steps !== undefined) return steps;
  throw unknownKind("learner", kind);
}
