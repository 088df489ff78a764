import { sum } from "../../basics/numbers";
import { permutation, seededRandom } from "../../basics/random";
import { unitsOf } from "../../data/groups";

const CONFIDENCE = 0.95;
/** More blocks would narrow the interval by under 7%, and each costs a pass over the scores. */
const MOST_BLOCKS = 20;

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation, which is NaN for one value. */
export function standardDeviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/**
 * Half the interval of the mean of k folds' differences, after Nadeau and Bengio (2003). Folds share training rows,
 * so the usual variance factor of 1/k is too small: they add test rows over training rows, here 1/(k − 1).
 */
export function correctedMargin(differences: readonly number[]): number {
  const k = differences.length;
  return studentT(k - 1) * standardDeviation(differences) * Math.sqrt(1 / k + 1 / (k - 1));
}

/** Half the interval of a value, from what it becomes as each block of rows is left out in turn. */
export function jackknifeMargin(replicates: readonly number[]): number {
  const k = replicates.length;
  return (studentT(k - 1) * standardDeviation(replicates) * (k - 1)) / Math.sqrt(k);
}

/** Deals the rows, or whole groups, into blocks at random. Gives each row's count, 0 or 1, without each block. */
export function jackknifeSamples(size: number, groups: Int32Array | null, seed: number): Int32Array[] {
  const { unitOf, units } = unitsOf(size, groups);
  const blocks = Math.min(MOST_BLOCKS, units);
  const order = permutation(units, seededRandom(seed));
  const blockOf = unitOf.map((unit) => order[unit] % blocks);
  return Array.from({ length: blocks }, (_, block) => blockOf.map((own) => Number(own !== block)));
}

function studentT(freedom: number): number {
  const { studentt }: { studentt: { inv(p: number, freedom: number): number } } = require("jstat");
  return freedom < 1 ? NaN : studentt.inv((1 + CONFIDENCE) / 2, freedom);
}
