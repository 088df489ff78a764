import { mean, sum } from "../../basics/numbers";
import { permutation, seededRandom } from "../../basics/random";
import { unitsOf } from "../../data/groups";

/** A test finds a difference if its p-value is below this, and an interval misses the truth this often. */
export const ALPHA = 0.05;
/** With few blocks, a p-value depends much on how the rows were dealt. So there are as many as the work allows. */
const [FEWEST_BLOCKS, MOST_BLOCKS, MOST_WORK] = [20, 1000, 2e6];

/** The sample standard deviation, which is NaN for one value. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/**
 * The standard error of the mean of n folds' differences, after Nadeau and Bengio (2003). Folds share training rows,
 * so the usual variance factor of 1/n is too small: they add test rows over training rows, which is 1/(k − 1) for
 * k folds, however often they are repeated.
 */
export function correctedError(differences: readonly number[], repeats: number = 1): number {
  const n = differences.length;
  return standardDeviation(differences) * Math.sqrt(1 / n + repeats / (n - repeats));
}

/** The standard error of a value, from what it becomes as each block of rows is left out in turn. */
export function jackknifeError(replicates: readonly number[]): number {
  const k = replicates.length;
  return (standardDeviation(replicates) * (k - 1)) / Math.sqrt(k);
}

/**
 * Deals the rows, or whole groups, into blocks at random. Gives each row's count, 0 or 1, without each block.
 * `work` is how many values a measure reads for each sample.
 */
export function* jackknifeSamples(
  size: number,
  groups: Int32Array | null,
  seed: number,
  work: number = size,
): Generator<Int32Array> {
  const { unitOf, units } = unitsOf(size, groups);
  const blocks = Math.min(units, MOST_BLOCKS, Math.max(FEWEST_BLOCKS, Math.floor(MOST_WORK / work)));
  const order = permutation(units, seededRandom(seed));
  const blockOf = unitOf.map((unit) => order[unit] % blocks);
  for (let block = 0; block < blocks; block++) yield blockOf.map((own) => Number(own !== block));
}

/** Half the 95% interval, by Student's t. */
export function margin(error: number, freedom: number): number {
  return freedom < 1 ? NaN : error * require("jstat").studentt.inv(1 - ALPHA / 2, freedom);
}

/** The two-sided p-value of a difference, by Student's t. */
export function pValue(difference: number, error: number, freedom: number): number {
  if (freedom < 1 || Number.isNaN(difference + error)) return NaN;
  if (difference === 0) return 1;
  return require("jstat").ibeta(freedom / (freedom + (difference / error) ** 2), freedom / 2, 0.5);
}

/** Holm's (1979) correction for making several tests. NaN is no test: it stays, and does not count. */
export function holm(ps: readonly number[]): number[] {
  const order = [...ps.keys()].filter((i) => !Number.isNaN(ps[i])).sort((a, b) => ps[a] - ps[b]);
  const corrected = [...ps];
  let highest = 0;
  order.forEach(
    (i, place) => (corrected[i] = highest = Math.max(highest, Math.min(1, (order.length - place) * ps[i]))),
  );
  return corrected;
}
