// How much work the evidence gets, beside the search for the best model. It is estimated, as `auto` estimates its own.
import { costOf } from "../../auto/cost";
import { budgetFor, EFFORTS } from "../../auto/menu";
import type { Recipe } from "../../auto/recipe";
import { shapeOf } from "../../auto/shape";
import { sum } from "../../basics/numbers";
import { counted, grouped } from "../../basics/wording";
import type { Dataset } from "../../data";
import { unitCount } from "../../data/groups";
import type { Hierarchy } from "../../hierarchy";
import type { Reading } from "./input";

export interface Scope {
  /** The policies are compared on the rows of one in this many runs of `RUN` nodes. 1 keeps them all. */
  stride: number;
  /** The shares of those training rows and test rows that are used. */
  shares: { train: number; test: number };
  /** What looks for wrong labels. Null if that would take too long. */
  checker: Recipe | null;
  /** A sentence for each thing that was left out. */
  leftOut: string[];
}

/** Shares of `auto`'s budget: for the policies, for the policies on the smallest sample, and for the labels' check. */
const [FOR_POLICIES, AT_MOST_FOR_POLICIES, FOR_LABELS] = [0.6, 2, 0.5];
export const CHECKING_FOLDS = 3;
/** A smaller sample would say little about the whole. */
const [LEAST_ROWS, LEAST_ROWS_A_CLASS] = [3000, 4];
/** Each policy's scores are kept for all the test rows. */
const [MOST_SCORES, LEAST_TEST_ROWS] = [5e6, 1000];
/** Neighbours in the hierarchy's order are mostly kin, so a run of them keeps families together. */
export const RUN = 25;

export function scopeOf({ input, data, train, test }: Reading): Scope {
  const effort = EFFORTS[(input.search?.effort ?? "normal") as keyof typeof EFFORTS];
  const budget = budgetFor(effort, train.size);
  const shape = shapeOf(train);

  let [stride, trial] = [1, policyTrial(train, test, budget)];
  while (!trial.isAffordable && 2 * stride * RUN < shape.nodes) {
    const [some, tested] = [train, test].map((side) => partOf(side, train.hierarchy, 2 * stride));
    if (some.size === 0 || tested.size === 0) break;
    [stride, trial] = [2 * stride, policyTrial(some, tested, budget)];
  }

  // On text alone, the nearest examples raise fewer false alarms than a linear model.
  const neighbours: Recipe[] = shape.numbers === 0 ? [{ approach: "nearest" }] : [];
  const checkers: Recipe[] = shape.hasText
    ? [...neighbours, { approach: "perNode", encoding: { charNgrams: [2, 5] } }, { approach: "perNode" }]
    : [100, 30].map((trees) => ({ approach: "flat", learner: "forest", settings: { trees } }));
  const fold = data.size / CHECKING_FOLDS;
  const labelled = data.take(data.labelledRows());
  const isDivisible = unitCount(labelled.size, labelled.parts.groups) >= CHECKING_FOLDS;
  const isAffordable = (recipe: Recipe): boolean =>
    CHECKING_FOLDS * costOf(recipe, shape, data.size - fold, fold) <= FOR_LABELS * budget;
  const checker = (isDivisible && checkers.find(isAffordable)) || null;

  const { shares, classes } = trial;
  const leftOut = [
    (stride > 1 || shares.train < 1 || shares.test < 1) &&
      `To save time, the policies were compared on a sample of the rows${stride > 1 ? `, from ${grouped(classes)} of the ${counted(shape.classes, "label")}` : ""}, ` +
        "so their scores cannot be set beside the best model's, which used them all.",
    !checker &&
      `The search for wrong labels was skipped, as ${isDivisible ? "it would take too long" : "the data is too small"}.`,
  ];
  return { stride, shares, checker, leftOut: leftOut.filter((sentence) => sentence !== false) };
}

/** The largest sample of these rows on which the budget can compare the policies, or else the smallest of any use. */
function policyTrial(
  train: Dataset,
  test: Dataset,
  budget: number,
): { shares: Scope["shares"]; classes: number; isAffordable: boolean } {
  const shape = shapeOf(train);
  const tested = Math.min(test.size, Math.max(LEAST_TEST_ROWS, MOST_SCORES / shape.nodes));
  // The policies come in three kinds, and those of a kind train alike unless some rows stop at inner nodes.
  const kinds: Recipe["policy"][] = ["exclusive", "less-inclusive", undefined];
  const variants = train.labels.specific.items.some((node) => !train.hierarchy.graph.isLeaf(node)) ? 2 : 1;
  const cost = (rows: number): number =>
    variants * sum(kinds.map((policy) => costOf({ approach: "perNode", policy }, shape, rows, tested)));
  const least = Math.min(train.size, Math.max(LEAST_ROWS, LEAST_ROWS_A_CLASS * shape.classes));
  let rows = train.size;
  while (rows > least && cost(rows) > FOR_POLICIES * budget) rows = Math.max(least, 0.8 * rows);
  return {
    shares: { train: shareOf(train, rows), test: shareOf(test, tested) },
    classes: shape.classes,
    isAffordable: cost(rows) <= AT_MOST_FOR_POLICIES * budget,
  };
}

/** The notebook's cell picks the same rows. */
function partOf(data: Dataset, { nodes }: Hierarchy, stride: number): Dataset {
  const kept = new Set(nodes.filter((_, node) => Math.floor(node / RUN) % stride === 0));
  return data.take(data.labels.toArray().flatMap((ids, row) => (ids.some((id) => kept.has(id)) ? [row] : [])));
}

/** In whole hundredths. A sample keeps groups whole, so a single group is taken as it is. */
function shareOf(data: Dataset, rows: number): number {
  return unitCount(data.size, data.parts.groups) < 2 ? 1 : Math.ceil((100 * rows) / data.size) / 100;
}
