import { checkNumber, checkOptions } from "../../basics/checks";
import { seededRandom, type Random } from "../../basics/random";
import { counted, quoted } from "../../basics/wording";
import { unitsOf } from "../../data/groups";
import type { Cases } from "../../measures/cases";
import { canMeasure, statisticOf, measureNamed, MEASURES } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { canResample } from "../../measures/scores/pooled";
import { orNull } from "../../measures/statistic";
import { Table } from "../../tables/table";
import type { Origin } from "./method";

const MOST_RESAMPLES = 100_000;
const ROUNDING = 1e-9;

export interface IntervalOptions {
  /** By default every measure that the report can give. */
  measures?: readonly (MeasureName | (string & {}))[];
  /** 0.95 by default. */
  confidence?: number;
  /** 1,000 by default. */
  resamples?: number;
  /** 1 by default. */
  seed?: number;
}

export interface IntervalRow {
  measure: MeasureName;
  value: number | null;
  low: number | null;
  high: number | null;
}

/** Percentile bootstrap. Rows of a group are not independent, so a group is drawn whole. */
export function intervalTable(cases: Cases, { groups }: Origin, options: IntervalOptions): Table<IntervalRow> {
  checkOptions("intervals", options, ["measures", "confidence", "resamples", "seed"]);
  const { measures: names, confidence = 0.95, resamples = 1000, seed = 1 } = options;
  checkNumber("confidence", confidence, { above: 0, below: 1 });
  checkNumber("resamples", resamples, { whole: true, min: 2, max: MOST_RESAMPLES });
  if (names !== undefined && !Array.isArray(names)) {
    throw new Error(`measures must be an array of names, such as ["hierarchicalF"], but is ${quoted(names)}.`);
  }
  const leftOut = !names && cases.scores && !canResample(cases) ? "pooledAveragePrecision" : null;
  const measures =
    names?.map(measureNamed) ?? MEASURES.filter((measure) => measure.name !== leftOut && canMeasure(cases, measure));
  const random = seededRandom(seed);
  const { unitOf, units } = unitsOf(cases.size, groups);
  const unit = groups ? "group" : "row";
  if (units < 2) throw new Error(`Intervals need at least 2 ${unit}s to resample, but the report has 1.`);

  const statistics = measures.map((measure) => statisticOf(cases, measure));
  const samples = measures.map(() => new Float64Array(resamples));
  for (let resample = 0; resample < resamples; resample++) {
    const counts = drawCounts(unitOf, units, random);
    statistics.forEach((statistic, i) => (samples[i][resample] = statistic?.over(counts) ?? NaN));
  }
  const rows = measures.map(({ name }, i): IntervalRow => {
    const sorted = samples[i].filter((value) => !Number.isNaN(value)).sort();
    const [low, high] = [1 - confidence, 1 + confidence].map((twice) => orNull(quantile(sorted, twice / 2)));
    return { measure: name, value: orNull(statistics[i]?.over() ?? NaN), low, high };
  });
  const astray = rows.filter(liesOutside).map(({ measure }) => measure);
  const caution = ` Do not rely on the interval of ${astray.join(", ")}: it leaves out the value, so the resamples are biased or too few.`;
  return new Table(rows, {
    columns: ["measure", ...["value", "low", "high"].map((name) => ({ name, digits: 4 }))],
    title: `Measures with ${Number((100 * confidence).toFixed(6))}% intervals`,
    note:
      `Percentile bootstrap: ${counted(resamples, "resample")} of ${counted(units, unit)}, seed ${seed}.` +
      (astray.length > 0 ? caution : "") +
      (leftOut ? ` There are too many scores to resample ${leftOut}.` : ""),
  });
}

/** Macro F1 and calibration error can do so: a resample lacks some rare classes, and adds noise to every bin. */
function liesOutside({ value, low, high }: IntervalRow): boolean {
  return value !== null && low !== null && high !== null && (value < low - ROUNDING || value > high + ROUNDING);
}

function drawCounts(unitOf: Int32Array, units: number, random: Random): Int32Array {
  const draws = new Int32Array(units);
  for (let i = 0; i < units; i++) draws[Math.floor(random() * units)]++;
  return unitOf.map((unit) => draws[unit]);
}

function quantile(sorted: Float64Array, share: number): number {
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}
