import type { NodeMeasures } from "../../analysis/evaluation/breakdown";
import { checkChoice } from "../../basics/checks";
import { AMOUNT, BAD_TO_GOOD, GOOD_TO_BAD, HARM, type ColourScale, type Ramp } from "./colours";
import { briefNumber } from "./text";

/** How figures show one column of `report.nodes`. */
export interface NodeMeasure {
  name: keyof NodeMeasures;
  title: string;
  /** Neither, for a count. */
  better?: "higher" | "lower";
  /** Whether it runs from 0 to 1. */
  isShare: boolean;
  ramp: Ramp;
  /** The nodes for which it is undefined. */
  undefinedFor: string;
}

const NO_ROWS = "no true rows";
const NO_MODEL = "no record of training";

// prettier-ignore
const MEASURES: Record<keyof NodeMeasures, Omit<NodeMeasure, "name">> = {
  f1:               { title: "F1",                 better: "higher", isShare: true,  ramp: BAD_TO_GOOD, undefinedFor: "neither true nor predicted rows" },
  precision:        { title: "Precision",          better: "higher", isShare: true,  ramp: BAD_TO_GOOD, undefinedFor: "no predicted rows" },
  recall:           { title: "Recall",             better: "higher", isShare: true,  ramp: BAD_TO_GOOD, undefinedFor: NO_ROWS },
  averagePrecision: { title: "Average precision",  better: "higher", isShare: true,  ramp: BAD_TO_GOOD, undefinedFor: `${NO_ROWS}, or no scores` },
  rocAuc:           { title: "ROC AUC",            better: "higher", isShare: true,  ramp: BAD_TO_GOOD, undefinedFor: "rows of one kind only, or no scores" },
  blocking:         { title: "Blocking",           better: "lower",  isShare: true,  ramp: GOOD_TO_BAD, undefinedFor: NO_ROWS },
  hLoss:            { title: "Part of the H-loss", better: "lower",  isShare: false, ramp: HARM,        undefinedFor: NO_ROWS },
  support:          { title: "True rows",                            isShare: false, ramp: AMOUNT,      undefinedFor: NO_ROWS },
  predicted:        { title: "Predicted rows",                       isShare: false, ramp: AMOUNT,      undefinedFor: NO_ROWS },
  trainPositives:   { title: "Training positives",                   isShare: false, ramp: AMOUNT,      undefinedFor: NO_MODEL },
  trainNegatives:   { title: "Training negatives",                   isShare: false, ramp: AMOUNT,      undefinedFor: NO_MODEL },
};

export function nodeMeasure(metric: unknown = "f1"): NodeMeasure {
  const name = checkChoice("metric", metric, Object.keys(MEASURES) as (keyof NodeMeasures)[]);
  return { name, ...MEASURES[name] };
}

/** A share always spans 0 to 1, so that a colour means the same in every figure. Anything else starts at 0. */
export function scaleOf(
  measure: Omit<NodeMeasure, "name">,
  values: readonly (number | null)[],
): ColourScale & { title: string } {
  const top = measure.isShare ? 1 : values.reduce((most: number, value) => Math.max(most, value ?? 0), 0);
  return { title: measure.title, ramp: measure.ramp, range: [0, top || 1] };
}

/** Parts of the H-loss are small, and need a third place. */
export function briefValue(measure: NodeMeasure, value: number | null): string {
  return briefNumber(value, measure.name === "hLoss" ? 3 : 2);
}
