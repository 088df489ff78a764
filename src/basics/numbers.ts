import type { NumberArray } from "./state";

/** `count` integers in a row: 0 to count − 1, unless they start from another `first`. */
export function upTo(count: number, first: number = 0): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = first + i;
  return indices;
}

/** With `counts`, each value is taken that many times. */
export function sum(values: ArrayLike<number>, counts?: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * (counts ? counts[i] : 1);
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Some typed arrays of one kind, end to end. There is at least one. */
export function concatenated<T extends NumberArray>(arrays: readonly T[]): T {
  const whole = new (arrays[0].constructor as new (length: number) => T)(sum(arrays.map(({ length }) => length)));
  let end = 0;
  for (const array of arrays) {
    whole.set(array, end);
    end += array.length;
  }
  return whole;
}

const NEAREST_TO_SURE = 1e-7;

/** Finite, even for a probability of exactly 0 or 1. */
export function logitOf(probability: number): number {
  const p = Math.min(Math.max(probability, NEAREST_TO_SURE), 1 - NEAREST_TO_SURE);
  return Math.log(p / (1 - p));
}
