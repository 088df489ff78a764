import { checkChoice } from "../basics/checks";
import type { NodeRef } from "../hierarchy/hierarchy";

const CONVENTIONS = ["textbook", "scikit-learn", "mulan"] as const;
const COSTS = ["unit", "siblings"] as const;
const AVERAGES = ["micro", "samples"] as const;

/** The choices, offered by the editor, or any text: a loop over names should not need a cast in a notebook. */
type Choice<T extends readonly string[]> = T[number] | (string & {});

export interface MeasureOptions {
  /** Nodes to remove from both sides. Their descendants stay. */
  ignore?: readonly NodeRef[];
}
export interface RankingOptions extends MeasureOptions {
  /** How ties and empty rows count, and where coverage starts. "textbook" by default. */
  convention?: Choice<typeof CONVENTIONS>;
}
export interface AtKOptions extends MeasureOptions {
  /** How many of a row's likeliest labels count. 5 by default. */
  k?: number;
}
export interface HLossOptions extends MeasureOptions {
  /** With "siblings" a node's cost is shared out among its children, so deep mistakes cost less. "unit" by default. */
  costs?: Choice<typeof COSTS>;
}
export interface AverageOptions extends MeasureOptions {
  /** "micro", the default, sums the counts over rows; "samples" averages the rows' values. */
  average?: Choice<typeof AVERAGES>;
}
export interface SummaryOptions extends RankingOptions, HLossOptions, AverageOptions {}

export const SUMMARY_OPTIONS: readonly string[] = ["ignore", "convention", "costs", "average"];

/** Which variant of each measure is meant. */
export interface Settings {
  convention: (typeof CONVENTIONS)[number];
  costs: (typeof COSTS)[number];
  average: (typeof AVERAGES)[number];
}

export function settingsOf({ convention = "textbook", costs = "unit", average = "micro" }: SummaryOptions): Settings {
  return {
    convention: checkChoice("convention", convention, CONVENTIONS),
    costs: checkChoice("costs", costs, COSTS),
    average: checkChoice("average", average, AVERAGES),
  };
}
