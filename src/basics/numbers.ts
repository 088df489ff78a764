/** 0 to count − 1. */
export function upTo(count: number): Int32Array {
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** With `counts`, each value is taken that many times. */
export function sum(values: ArrayLike<number>, counts?: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * (counts ? counts[i] : 1);
  return total;
}

const NEAREST_TO_SURE = 1e-7;

/** Finite, even for a probability of exactly 0 or 1. */
export function logitOf(probability: number): number {
  const p = Math.min(Math.max(probability, NEAREST_TO_SURE), 1 - NEAREST_TO_SURE);
  return Math.log(p / (1 - p));
}
