// How much work the evidence gets, beside the search for the best model. It is estimated, as `auto` estimates its own.
import { costOf } from "../../auto/cost";
import { EFFORTS, ROWS_IN_BUDGET } from "../../auto/menu";
import type { Recipe } from "../../auto/recipe";
import { shapeOf } from "../../auto/shape";
import { counted, grouped } from "../../basics/wording";
import type { Dataset } from "../../data";
import { unitsOf } from "../../data/groups";
import type { Reading } from "./input";

export interface Scope {
  /** The shares of the training rows and the test rows on which the policies are compared. */
  shares: { train: number; test: number };
  /** Null for all of them. */
  policies: string[] | null;
  /** What looks for wrong labels. Null if that would take too long. */
  checker: Recipe | null;
  /** A sentence for each thing that was left out. */
  leftOut: string[];
}

/** Of `auto`'s budget: what the policies may take, what they may take on the smallest sample, and the labels' check. */
const [FOR_POLICIES, AT_MOST_FOR_POLICIES, FOR_LABELS] = [0.6, 2, 0.5];
export const CHECKING_FOLDS = 3;
/** A smaller sample would say little about the whole. */
const [LEAST_ROWS, LEAST_ROWS_A_CLASS] = [3000, 4];
/** Each policy's scores are kept for all the test rows. */
const [MOST_SCORES, LEAST_TEST_ROWS] = [5e6, 1000];
/** These set a node against its close kin only, so their cost does not grow with the hierarchy. */
const LOCAL_POLICIES = ["siblings", "exclusive-siblings", "parent"];

export function scopeOf({ input, data, train, test }: Reading): Scope {
  const effort = EFFORTS[(input.search?.effort ?? "normal") as keyof typeof EFFORTS];
  const budget = effort.budget * Math.max(1, train.size / ROWS_IN_BUDGET);
  const shape = shapeOf(train);
  const tested = Math.min(test.size, Math.max(LEAST_TEST_ROWS, MOST_SCORES / shape.nodes));
  // The policies come in three kinds, and those of a kind train alike unless some rows stop at inner nodes.
  const variants = train.labels.specific.items.some((node) => !train.hierarchy.graph.isLeaf(node)) ? 2 : 1;
  const cost = (kinds: Recipe["policy"][], rows: number): number =>
    variants * kinds.reduce((all, policy) => all + costOf({ approach: "perNode", policy }, shape, rows, tested), 0);

  const least = Math.min(train.size, Math.max(LEAST_ROWS, LEAST_ROWS_A_CLASS * shape.classes));
  const allKinds: Recipe["policy"][] = ["exclusive", "less-inclusive", undefined];
  const hasAll = cost(allKinds, least) <= AT_MOST_FOR_POLICIES * budget;
  let rows = train.size;
  while (rows > least && cost(hasAll ? allKinds : [undefined], rows) > FOR_POLICIES * budget) {
    rows = Math.max(least, 0.8 * rows);
  }
  const shares = { train: shareOf(train, rows), test: shareOf(test, tested) };

  const checker: Recipe = shape.hasText
    ? { approach: "perNode" }
    : { approach: "flat", learner: "forest", settings: { trees: 50 } };
  const fold = data.size / CHECKING_FOLDS;
  const isDivisible = unitCount(data.take(data.labelledRows())) >= CHECKING_FOLDS;
  const checks = isDivisible && CHECKING_FOLDS * costOf(checker, shape, data.size - fold, fold) <= FOR_LABELS * budget;

  const samples = [
    shares.train < 1 && `${Math.round(100 * shares.train)}% of the ${counted(train.size, "training row")}`,
    shares.test < 1 && `${Math.round(100 * shares.test)}% of the ${counted(test.size, "test row")}`,
  ].filter(Boolean);
  const leftOut = [
    samples.length > 0 &&
      `To save time, the policies were compared on ${samples.join(" and ")}. The best model used them all.`,
    !hasAll &&
      "The exclusive, less-exclusive, less-inclusive and inclusive policies were left out: they set each node " +
        `against nearly all rows, which takes too long with ${grouped(shape.nodes)} nodes.`,
    !checks &&
      `The search for wrong labels was left out, as ${isDivisible ? "it would take too long" : "the data is too small"}.`,
  ];
  return {
    shares,
    policies: hasAll ? null : LOCAL_POLICIES,
    checker: checks ? checker : null,
    leftOut: leftOut.filter((sentence) => sentence !== false),
  };
}

function unitCount({ size, parts }: Dataset): number {
  return unitsOf(size, parts.groups).units;
}

/** In whole hundredths. A sample keeps groups whole, so a single group is taken as it is. */
function shareOf(data: Dataset, rows: number): number {
  return unitCount(data) < 2 ? 1 : Math.ceil((100 * rows) / data.size) / 100;
}
