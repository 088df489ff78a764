/** With `counts`, each value is taken that many times. */
export function sum(values: ArrayLike<number>, counts?: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * (counts ? counts[i] : 1);
  return total;
}
