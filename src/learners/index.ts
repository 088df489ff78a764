export { forest, type ForestOptions } from "./forest/forest";
export { kernelLearner } from "./kernel/kernel-learner";
export type { KernelOptions } from "./kernel/options";
export type { Learner } from "./learner";
export { logistic, type LogisticOptions } from "./logistic/logistic";
export { mlLogistic, type MlLogisticOptions } from "./ml-logistic/ml-logistic";
export { customLearner } from "./custom";
