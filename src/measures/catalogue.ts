import { nearestHint } from "../basics/spelling";
import { quoted } from "../basics/wording";
import type { Cases } from "./cases";
import { calibrationError } from "./scores/calibration";
import { pooledAveragePrecision } from "./scores/pooled";
import { brierScore, logLoss } from "./scores/probability";
import { averagePrecision, coverage, oneError, rankingLoss } from "./scores/ranking";
import { checkProbabilities, improbableScore } from "./scores/scored-rows";
import { hammingLoss, macroF1, subsetAccuracy } from "./sets/flat";
import { hLoss } from "./sets/h-loss";
import { lcaOverlaps } from "./sets/lca";
import { treeDistance } from "./sets/links";
import { ancestorOverlaps, fMeasure, overlapMeasure, precision, recall } from "./sets/overlap";
import type { Settings } from "./settings";
import type { MeasureName } from "./signatures";
import type { Formula, Statistic } from "./statistic";

export interface Measure extends Formula {
  name: MeasureName;
  /** Its name in a sentence or on an axis. */
  title: string;
  better: "higher" | "lower";
  /** What it judges. Probabilities are scores from 0 to 1. */
  needs: "labels" | "scores" | "probabilities";
  /** The setting that chooses among its variants. */
  setting?: keyof Settings;
}

type Entry = [MeasureName, string, Measure["better"], Measure["needs"], Formula, Measure["setting"]?];

// prettier-ignore
const ENTRIES: Entry[] = [
  ["hierarchicalPrecision",  "hierarchical precision",   "higher", "labels", overlapMeasure(ancestorOverlaps, precision), "average"],
  ["hierarchicalRecall",     "hierarchical recall",      "higher", "labels", overlapMeasure(ancestorOverlaps, recall),    "average"],
  ["hierarchicalF",          "hierarchical F",           "higher", "labels", overlapMeasure(ancestorOverlaps, fMeasure),  "average"],
  ["lcaPrecision",           "LCA precision",            "higher", "labels", overlapMeasure(lcaOverlaps, precision),      "average"],
  ["lcaRecall",              "LCA recall",               "higher", "labels", overlapMeasure(lcaOverlaps, recall),         "average"],
  ["lcaF",                   "LCA F",                    "higher", "labels", overlapMeasure(lcaOverlaps, fMeasure),       "average"],
  ["hLoss",                  "H-loss",                   "lower",  "labels", hLoss,                                       "costs"],
  ["hammingLoss",            "Hamming loss",             "lower",  "labels", hammingLoss],
  ["subsetAccuracy",         "subset accuracy",          "higher", "labels", subsetAccuracy],
  ["macroF1",                "macro F1",                 "higher", "labels", macroF1],
  ["treeDistance",           "mean tree distance",       "lower",  "labels", treeDistance],
  ["oneError",               "one-error",                "lower",  "scores", oneError,                                    "convention"],
  ["coverage",               "coverage",                 "lower",  "scores", coverage,                                    "convention"],
  ["rankingLoss",            "ranking loss",             "lower",  "scores", rankingLoss,                                 "convention"],
  ["averagePrecision",       "average precision",        "higher", "scores", averagePrecision,                            "convention"],
  ["pooledAveragePrecision", "pooled average precision", "higher", "scores", pooledAveragePrecision],
  ["brierScore",             "Brier score",              "lower",  "probabilities", brierScore],
  ["logLoss",                "log loss",                 "lower",  "probabilities", logLoss],
  ["calibrationError",       "calibration error",        "lower",  "probabilities", calibrationError],
];

/** Every measure, in the order of a report's summary. */
export const MEASURES: readonly Measure[] = ENTRIES.map(([name, title, better, needs, formula, setting]) => {
  const statistic = (cases: Cases): Statistic => {
    if (needs === "scores") cases.once(improbableScore);
    if (needs === "probabilities") checkProbabilities(cases);
    return formula.statistic(cases);
  };
  return { name, title, better, needs, workings: formula.workings, statistic, setting };
});

export function measureNamed(name: string): Measure {
  const measure = MEASURES.find((candidate) => candidate.name === name);
  if (measure) return measure;
  const names = MEASURES.map((candidate) => candidate.name);
  throw new Error(`There is no measure ${quoted(name)}.${nearestHint(String(name), names)}`);
}

/** Whether the cases hold what the measure judges. */
export function canMeasure(cases: Cases, { needs }: Measure): boolean {
  if (needs === "labels") return cases.predicted !== undefined;
  return cases.scores !== undefined && (needs === "scores" || cases.once(improbableScore) === undefined);
}

/** Null where the measure cannot be taken. */
export function statisticOf(cases: Cases, measure: Measure): Statistic | null {
  return canMeasure(cases, measure) ? cases.once(measure.statistic) : null;
}
