import type { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import type { AtKOptions, AverageOptions, HLossOptions, MeasureOptions, RankingOptions } from "./settings";

type OfLabels<Options = MeasureOptions> = (truth: Labels, predicted: Labels, options?: Options) => number;
export type OfScores<Options = MeasureOptions> = (truth: Labels, scores: Scores, options?: Options) => number;

/** Y is a row's true nodes and Z its predicted ones. A measure that is undefined on every row gives NaN. */
export interface SummaryMetrics {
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

export interface Metrics extends SummaryMetrics {
  /** The share of a row's k likeliest labels that are among its most specific true ones. */
  precisionAtK: OfScores<AtKOptions>;
  /** The share of a row's most specific true labels that are among its k likeliest. */
  recallAtK: OfScores<AtKOptions>;
  /** Normalised discounted cumulative gain of the k likeliest labels: a true one at rank r gains 1 / log₂(r + 1). */
  ndcgAtK: OfScores<AtKOptions>;
}

/** The measures of a report. */
export type MeasureName = keyof SummaryMetrics;
