import { checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import { counted } from "../basics/wording";
import { described, describeDecoder, checkProbabilities, type Decoder } from "../decoders/decoder";
import { labelledRows } from "../decoders/held-back";
import { threshold } from "../decoders/threshold";
import type { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import { unionOf } from "../hierarchy/union";
import { Cases } from "../measures/cases";
import { measureNamed, type Measure } from "../measures/catalogue";
import type { MeasureName } from "../measures/metrics";
import type { AverageOptions, HLossOptions } from "../measures/settings";

export interface TuneOptions extends AverageOptions, HLossOptions {
  /** Any measure of labels. "hierarchicalF" by default. */
  measure?: MeasureName | (string & {});
  /** A threshold for each level, rather than one for all. It needs more rows. */
  perLevel?: boolean;
}

/** The result of `tuneThreshold`. */
export class TunedThreshold extends Displayable {
  /** @internal */
  constructor(decoder: Decoder, thresholds: number[], value: number) {
    super();
    this.decoder = decoder;
    this.thresholds = thresholds;
    this.value = value;
  }

  /** For `predict` and `evaluate`. */
  readonly decoder: Decoder;
  /** One for all levels, or one for each from the top. */
  readonly thresholds: number[];
  /** The measure on the rows that chose the thresholds, which flatters them. */
  readonly value: number;

  override toString(): string {
    return `Decoding by ${describeDecoder(this.decoder)}, where it gives ${Number(this.value.toPrecision(4))}.`;
  }
}

/** Thresholds in hundredths, and how good they are: higher is better, whatever the measure. */
interface Trial {
  hundredths: number[];
  merit: number;
}

const COARSE_STEP = 5;
const MOST_SWEEPS = 3;

/**
 * The threshold that does best on held-back rows, to two decimals. With `perLevel` the search starts from the best
 * single threshold and moves one level at a time, so it is never worse on these rows, but may miss the best of all.
 */
export function tuneThreshold(truth: Labels, scores: Scores, options: TuneOptions = {}): TunedThreshold {
  const heldBack = labelledRows("tuneThreshold", truth, scores);
  checkOptions("tuneThreshold", options, ["measure", "perLevel", "ignore", "costs", "average"]);
  checkProbabilities("tuneThreshold", scores);
  const { measure: name = "hierarchicalF", perLevel = false, ...settings } = options;
  const measure = measureOfLabels(name);
  const sign = measure.better === "higher" ? 1 : -1;
  const wideTruth = heldBack.truth.over(unionOf(scores.hierarchy, truth.hierarchy));
  const trial = (hundredths: number[]): Trial => {
    const predicted = threshold(fractions(hundredths))(heldBack.scores).over(wideTruth.hierarchy);
    const value = new Cases({ truth: wideTruth, predicted }, settings).once(measure.statistic).over();
    return { hundredths, merit: Number.isNaN(value) ? -Infinity : sign * value };
  };

  let best = bestAlong(0, trial([50]), trial);
  if (perLevel) best = bestByLevel(scores.hierarchy.graph.height, best, trial);
  const thresholds = fractions(best.hundredths);
  const decoder = threshold(thresholds);
  const origin = `tuned for ${measure.title} on ${counted(wideTruth.size, "held-back row")}`;
  return new TunedThreshold(
    described(decoder, `${describeDecoder(decoder)}, ${origin}`),
    thresholds,
    sign * best.merit,
  );
}

function bestByLevel(levels: number, single: Trial, trial: (hundredths: number[]) => Trial): Trial {
  let best: Trial = { ...single, hundredths: Array(levels).fill(single.hundredths[0]) };
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const before = best;
    for (let level = 0; level < levels; level++) best = bestAlong(level, best, trial);
    if (best === before) break;
  }
  return best;
}

/** Moves one threshold, in coarse steps and then in fine ones. Of equally good values it takes the nearest. */
function bestAlong(level: number, start: Trial, trial: (hundredths: number[]) => Trial): Trial {
  const improved = (from: Trial, isCandidate: (value: number, distance: number) => boolean): Trial => {
    const distance = (value: number): number => Math.abs(value - from.hundredths[level]);
    return Array.from({ length: 99 }, (_, i) => i + 1)
      .filter((value) => distance(value) > 0 && isCandidate(value, distance(value)))
      .sort((a, b) => distance(a) - distance(b))
      .map((value) => trial(from.hundredths.with(level, value)))
      .reduce((best, next) => (next.merit > best.merit ? next : best), from);
  };
  const coarse = improved(start, (value) => value % COARSE_STEP === 0 || value === 1 || value === 99);
  return improved(coarse, (_, distance) => distance < COARSE_STEP);
}

function fractions(hundredths: readonly number[]): number[] {
  return hundredths.map((value) => value / 100);
}

function measureOfLabels(name: string): Measure {
  const measure = measureNamed(name);
  if (measure.needs === "labels") return measure;
  throw new Error(
    `${name} judges scores, so no threshold changes it. Tune for a measure of labels, such as "hierarchicalF" or "hLoss".`,
  );
}
