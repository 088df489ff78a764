import { checkNumber, checkOptions } from "../basics/checks";
import type { Labels } from "../hierarchy/labels";
import { checkScores, type Scores } from "../hierarchy/scores";
import { Cases, checkLabels } from "./cases";
import { MEASURES, type Measure } from "./catalogue";
import { meanAtK, ndcgAtK, precisionAtK, recallAtK, type ValueAtK } from "./scores/at-k";
import type { AtKOptions, SummaryOptions } from "./settings";
import type { MeasureName, Metrics, OfScores } from "./signatures";

export type { MeasureName, Metrics, SummaryMetrics } from "./signatures";

/** Every measure, as a function of the truth and the predicted labels or scores. */
export const metrics: Metrics = Object.freeze({
  ...(Object.fromEntries(MEASURES.map((measure) => [measure.name, plainFunction(measure)])) as Record<
    MeasureName,
    Plain
  >),
  precisionAtK: functionAtK("metrics.precisionAtK", precisionAtK),
  recallAtK: functionAtK("metrics.recallAtK", recallAtK),
  ndcgAtK: functionAtK("metrics.ndcgAtK", ndcgAtK),
});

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

function functionAtK(caller: string, valueOf: ValueAtK): OfScores<AtKOptions> {
  return (truth, scores, options = {}) => {
    checkLabels(caller, "the truth", truth);
    checkScores(caller, scores);
    checkOptions(caller, options, ["ignore", "k"]);
    const k = checkNumber("k", options.k ?? 5, { min: 1, whole: true });
    return meanAtK(new Cases({ truth, scores }, options), valueOf, k);
  };
}
