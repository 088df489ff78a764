import { checkOptions } from "../basics/checks";
import type { Labels } from "../hierarchy/labels";
import { checkScores, type Scores } from "../hierarchy/scores";
import { Cases, checkLabels } from "./cases";
import { MEASURES, type Measure } from "./catalogue";
import type { AverageOptions, HLossOptions, MeasureOptions, RankingOptions, SummaryOptions } from "./settings";

type OfLabels<Options = MeasureOptions> = (truth: Labels, predicted: Labels, options?: Options) => number;
type OfScores<Options = MeasureOptions> = (truth: Labels, scores: Scores, options?: Options) => number;

/** Y is a row's true nodes and Z its predicted ones. A measure that is undefined on every row gives NaN. */
export interface Metrics {
  /** |Y ∩ Z| / |Z|, both with their ancestors. */
  hierarchicalPrecision: OfLabels<AverageOptions>;
  /** |Y ∩ Z| / |Y|, both with their ancestors. */
  hierarchicalRecall: OfLabels<AverageOptions>;
  /** The harmonic mean of hierarchical precision and recall. */
  hierarchicalF: OfLabels<AverageOptions>;
  /** Precision on sets extended only up to their lowest common ancestors. */
  lcaPrecision: OfLabels<AverageOptions>;
  /** Recall on sets extended only up to their lowest common ancestors. */
  lcaRecall: OfLabels<AverageOptions>;
  /** The harmonic mean of LCA precision and recall. */
  lcaF: OfLabels<AverageOptions>;
  /** The wrong nodes that have no wrong ancestor. Mistaking a node for its sibling costs 2. */
  hLoss: OfLabels<HLossOptions>;
  /** The share of nodes that are wrong. */
  hammingLoss: OfLabels;
  /** The share of rows with Y = Z. */
  subsetAccuracy: OfLabels;
  /** The mean F1 of the nodes that are true or predicted in some row. */
  macroF1: OfLabels;
  /** The mean number of edges between the true and the predicted node. */
  treeDistance: OfLabels;
  /** The share of rows whose top-scoring node is not true. */
  oneError: OfScores<RankingOptions>;
  /** Steps down the ranking needed to reach every true node. */
  coverage: OfScores<RankingOptions>;
  /** The share of (true, false) pairs of nodes in which the true one ranks lower. */
  rankingLoss: OfScores<RankingOptions>;
  /** The precision of a row's ranking down to each true node, averaged over those nodes and then over rows. */
  averagePrecision: OfScores<RankingOptions>;
  /** The average precision of all (row, node) pairs in one list, also called AU(PRC). */
  pooledAveragePrecision: OfScores;
  /** The mean squared error of the scores. */
  brierScore: OfScores;
  /** The mean binary cross-entropy of the scores. */
  logLoss: OfScores;
  /** How far the top score of each level is from the rate at which its node is true, in ten bins. */
  calibrationError: OfScores;
}

export type MeasureName = keyof Metrics;

/** Every measure, as a function of the truth and the predicted labels or scores. */
export const metrics: Metrics = Object.freeze(
  Object.fromEntries(MEASURES.map((measure) => [measure.name, plainFunction(measure)])) as Record<MeasureName, Plain>,
);

type Plain = (truth: Labels, other: Labels | Scores, options?: SummaryOptions) => number;

function plainFunction({ name, needs, setting, statistic }: Measure): Plain {
  const caller = `metrics.${name}`;
  return (truth, other, options = {}) => {
    checkLabels(caller, "the truth", truth);
    if (needs === "labels") checkLabels(caller, "the prediction", other);
    else checkScores(caller, other);
    checkOptions(caller, options, setting ? ["ignore", setting] : ["ignore"]);
    const sides = needs === "labels" ? { truth, predicted: other as Labels } : { truth, scores: other as Scores };
    return new Cases(sides, options).once(statistic).over();
  };
}
