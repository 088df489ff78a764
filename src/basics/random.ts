import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { checkNumber } from "./checks";

/** Gives numbers in [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(checkNumber("seed", seed, { whole: true }));
  return () => uniformFloat64(generator);
}

/** 0 to count − 1, in a random order. */
export function permutation(count: number, random: Random): Int32Array {
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const j = Math.floor(random() * (i + 1));
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}

/** At most `count` of the rows, ascending. The same rows always give the same sample. */
export function sampleRows(rows: Int32Array, count: number): Int32Array {
  if (rows.length <= count) return rows;
  const picks = permutation(rows.length, seededRandom(0)).subarray(0, count);
  return picks.map((i) => rows[i]).sort();
}
