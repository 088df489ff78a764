import { checkChoice, checkNumber, checkOptions } from "../../basics/checks";
import type { LinearPart } from "../../model/forms/linear/part";
import { linearForm } from "../../model/forms/linear/predict";
import { unconvergedOutputs, type Learner, type LearnerSteps } from "../learner";
import { inBatches } from "../task";
import { chooseC, type TracePaths } from "./choose-c/choose-c";
import { tracePath, type PathSettings } from "./choose-c/path";
import { fitFast, type LogisticSettings } from "./fast/fit";
import { checkSize } from "./fast/size";
import { joinParts, mostMembers, TEAM_INTS } from "./fast/team";

export interface LogisticOptions {
  /** The inverse of the penalty's strength, as in scikit-learn. Left out, it is picked from the training rows. */
  C?: number;
  /** With "balanced", the positive and the negative rows of each node weigh the same. */
  classWeight?: "balanced" | (string & {});
}

export const LOGISTIC = "logistic";

/** L2-regularised logistic regression, with an intercept that is not penalised. */
export function logistic(options: LogisticOptions = {}): Learner {
  checkOptions("logistic", options, ["C", "classWeight"]);
  if (options.C !== undefined) checkNumber("C", options.C, { above: 0 });
  if (options.classWeight !== undefined) checkChoice("classWeight", options.classWeight, ["balanced"]);
  return { kind: LOGISTIC, options: { ...options } };
}

/** Enough outputs to pay for copying their rows, and few enough to leave batches to share among threads. */
const BATCH = 16;

export const logisticSteps: LearnerSteps<LogisticOptions, LogisticSettings, LinearPart> = {
  async prepare({ C, classWeight }, training, given, context) {
    checkSize(training, given);
    const tasks = inBatches(given, () => BATCH);
    const balanced = classWeight === "balanced";
    const trace: TracePaths = (prepared, tried) =>
      context.run({ kind: LOGISTIC, prepared, training, tasks: tried }, "Choosing C") as Promise<number[][]>;
    const choice = C === undefined ? await chooseC(training, tasks, balanced, trace) : { C, chosen: false };
    return { prepared: { ...choice, balanced }, training, tasks };
  },
  // The trials that choose C come here too, since a job names no other step. Their losses go back to `trace` alone.
  fit: (settings: LogisticSettings | PathSettings, ...rest) =>
    "path" in settings ? (tracePath(settings, ...rest) as Promise<never>) : fitFast(settings, ...rest),
  team: {
    most: mostMembers,
    sharedInts: TEAM_INTS,
    // In a trial, the first member has the losses of all the classes.
    join: (settings, parts) => ("path" in settings ? parts[0] : joinParts(parts)),
  },
  form: linearForm,
  describe: ({ prepared: { C, chosen, balanced } }) =>
    `L2-regularised logistic regression with ${balanced ? "balanced class weights and " : ""}C = ${C}` +
    (chosen ? " (chosen on held-back training rows)" : ""),
  unconverged: ({ parts }) => unconvergedOutputs(parts, ({ intercepts }) => intercepts.length),
};
