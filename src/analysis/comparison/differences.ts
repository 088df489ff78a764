import type { Work } from "../../basics/work";
import { measureInBlocks } from "../../measures/blocks";
import type { Cases } from "../../measures/cases";
import type { Measure } from "../../measures/catalogue";
import { orNull } from "../../measures/statistic";
import { correctedMargin, jackknifeMargin, jackknifeSamples, mean } from "./intervals";
import type { Result } from "./results";

export interface DifferenceRow {
  classifier: string;
  /** The measure's mean over the folds. */
  value: number | null;
  /** Its value less the best one's. */
  difference: number | null;
  /** The 95% interval of the difference. Null for the best itself. */
  low: number | null;
  high: number | null;
}

/** @internal By fold, and NaN where the measure is undefined. */
export function foldValues({ folds }: Result, { name }: Measure): number[] {
  return folds.map(({ summary }) => summary[name] ?? NaN);
}

/** The best first. Ties keep their order, and undefined values come last. */
function ranked(results: readonly Result[], measure: Measure): Result[] {
  const sign = measure.better === "higher" ? -1 : 1;
  const rank = (result: Result): number => orNull(sign * mean(foldValues(result, measure))) ?? Number.MAX_VALUE;
  return results.toSorted((a, b) => rank(a) - rank(b));
}

/** @internal The best first. Each is paired with the best: on the same folds, or on the same blocks of test rows. */
export function* differenceRows(results: readonly Result[], measure: Measure, seed: number): Work<DifferenceRow[]> {
  const order = ranked(results, measure);
  const [best] = order;
  const isFolded = best.folds.length > 1;
  const samples = isFolded
    ? order.map((result) => foldValues(result, measure))
    : yield* replicates(order, measure, seed);
  return order.map((result, i) => {
    const value = mean(foldValues(result, measure));
    const difference = value - mean(foldValues(best, measure));
    const paired = samples[i].map((sample, k) => sample - samples[0][k]);
    const margin = result === best ? NaN : (isFolded ? correctedMargin : jackknifeMargin)(paired);
    return {
      classifier: result.name,
      value: orNull(value),
      difference: orNull(difference),
      low: orNull(difference - margin),
      high: orNull(difference + margin),
    };
  });
}

/** Each result's value without each block of the test rows. NaN where the measure cannot be taken. */
function* replicates(results: readonly Result[], measure: Measure, seed: number): Work<number[][]> {
  const [{ report }] = results;
  const samples = jackknifeSamples(report.size, report.origin.groups, seed);
  // Classifiers with identical scores share their cases, and so this work.
  const byCases = new Map<Cases, number[]>(results.map(({ report }) => [report.cases, []]));
  for (const [cases, values] of byCases) {
    for (const counts of samples) values.push(...(yield* measureInBlocks(cases, [measure], counts)));
  }
  return results.map(({ report }) => byCases.get(report.cases)!);
}
