import { checkNumber, checkOptions } from "../../basics/checks";
import type { LinearPart } from "../../model/forms/linear/part";
import { linearForm } from "../../model/forms/linear/predict";
import type { Learner, LearnerSteps } from "../learner";
import { inBatches } from "../task";
import { fitByAscent, type MlLogisticSettings } from "./fit";

export interface MlLogisticOptions {
  /** Steps of gradient ascent for each node: 40 by default. There is no penalty, so more steps fit more closely. */
  numSteps?: number;
  /** Multiplies the gradient, which is a sum over rows. By default it adapts to each node as the ascent goes. */
  learningRate?: number;
}

export const ML_LOGISTIC = "ml-logistic";

/** The gradient ascent of the package ml-logistic-regression, with an intercept added. */
export function mlLogistic(options: MlLogisticOptions = {}): Learner {
  checkOptions("mlLogistic", options, ["numSteps", "learningRate"]);
  if (options.numSteps !== undefined) checkNumber("numSteps", options.numSteps, { min: 1, whole: true });
  if (options.learningRate !== undefined) checkNumber("learningRate", options.learningRate, { above: 0 });
  return { kind: ML_LOGISTIC, options: { ...options } };
}

export const mlLogisticSteps: LearnerSteps<MlLogisticOptions, MlLogisticSettings, LinearPart> = {
  async prepare({ numSteps = 40, learningRate }, training, tasks) {
    if (training.weights !== null) {
      throw new Error("mlLogistic takes no row weights. Use logistic(), or leave `weight` out of the data set.");
    }
    return { prepared: { numSteps, learningRate: learningRate ?? null }, training, tasks: inBatches(tasks, () => 4) };
  },
  fit: fitByAscent,
  form: linearForm,
  describe: ({ prepared: { numSteps, learningRate } }) =>
    `unpenalised logistic regression (ml-logistic-regression) with ${numSteps} steps of gradient ascent at ` +
    (learningRate === null ? "a rate adapted to each node" : `a rate of ${learningRate}`),
};
