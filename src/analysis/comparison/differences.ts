import { mean } from "../../basics/numbers";
import type { Work } from "../../basics/work";
import { measureInBlocks } from "../../measures/blocks";
import type { Cases } from "../../measures/cases";
import type { Measure } from "../../measures/catalogue";
import { orNull } from "../../measures/statistic";
import type { Design } from "./design";
import { correctedError, holm, jackknifeError, jackknifeSamples, margin, pValue } from "./intervals";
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

export interface TestRow {
  classifier: string;
  /** Its value less that of the classifier that it is tested against. */
  difference: number;
  /** Two-sided, for this test alone. NaN where the measure is undefined, or there is one test row or group. */
  p: number;
  /** With Holm's correction for all the tests of the table. Below 0.05, the two classifiers differ. */
  pHolm: number;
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

/** @internal The classifiers' values of one measure, paired: on the same folds, or on the same blocks of test rows. */
export class Pairing {
  private constructor(
    /** The best first. */
    private readonly entries: readonly { classifier: string; value: number; samples: number[] }[],
    private readonly errorOf: (differences: number[]) => number,
  ) {}

  static *of(results: readonly Result[], measure: Measure, design: Pick<Design, "seed" | "repeats">): Work<Pairing> {
    const order = ranked(results, measure);
    const byFold = order.map((result) => foldValues(result, measure));
    const isFolded = byFold[0].length > 1;
    const samples = isFolded ? byFold : yield* replicates(order, measure, design.seed);
    const entries = order.map(({ name }, i) => ({ classifier: name, value: mean(byFold[i]), samples: samples[i] }));
    const { repeats } = design;
    return new Pairing(entries, isFolded ? (differences) => correctedError(differences, repeats) : jackknifeError);
  }

  /** The best first. */
  differences(): DifferenceRow[] {
    return this.#against(0).map(({ classifier, value, difference, error, freedom }, place) => {
      const half = place === 0 ? NaN : margin(error, freedom);
      const [low, high] = [orNull(difference - half), orNull(difference + half)];
      return { classifier, value: orNull(value), difference: orNull(difference), low, high };
    });
  }

  /** A test of each other classifier against this one, the best first. */
  tests(against: string): TestRow[] {
    const place = this.entries.findIndex(({ classifier }) => classifier === against);
    const others = this.#against(place).toSpliced(place, 1);
    const ps = others.map(({ difference, error, freedom }) => pValue(difference, error, freedom));
    const corrected = holm(ps);
    return others.map(({ classifier, difference }, i) => ({ classifier, difference, p: ps[i], pHolm: corrected[i] }));
  }

  #against(place: number): { classifier: string; value: number; difference: number; error: number; freedom: number }[] {
    const reference = this.entries[place];
    return this.entries.map(({ classifier, value, samples }) => {
      const error = this.errorOf(samples.map((sample, k) => sample - reference.samples[k]));
      return { classifier, value, difference: value - reference.value, error, freedom: samples.length - 1 };
    });
  }
}

/** Each result's value without each block of the test rows. NaN where the measure cannot be taken. */
function* replicates(results: readonly Result[], measure: Measure, seed: number): Work<number[][]> {
  const [{ report }] = results;
  const work = report.size * (measure.name === "pooledAveragePrecision" ? report.hierarchy.nodes.length : 1);
  // Classifiers with identical scores share their cases, and so this work.
  const byCases = new Map<Cases, number[]>(results.map(({ report }) => [report.cases, []]));
  for (const counts of jackknifeSamples(report.size, report.origin.groups, seed, work)) {
    for (const [cases, values] of byCases) values.push(...(yield* measureInBlocks(cases, [measure], counts)));
  }
  return results.map(({ report }) => byCases.get(report.cases)!);
}
