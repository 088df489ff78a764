import { addTo, exp } from "./registers";

/**
 * Adds the sparse columns' share to each row of `logits`. A column's weights lie in runs, one for each part that uses it.
 * Its runs are those from `runStarts[column]`, each three integers: the weights' address, the first output, the count.
 */
export function addSparseLogits(
  starts: usize,
  indices: usize,
  values: usize,
  rows: i32,
  runStarts: usize,
  runs: usize,
  logits: usize,
  stride: i32,
): void {
  const offset = load<i32>(starts);
  for (let row = 0; row < rows; row++, starts += 4, logits += usize(stride) << 2) {
    for (let k = load<i32>(starts) - offset; k < load<i32>(starts, 4) - offset; k++) {
      const value = load<f32>(values + (usize(k) << 2));
      const column = runStarts + (usize(load<i32>(indices + (usize(k) << 2))) << 2);
      for (let run = runs + 12 * load<usize>(column); run < runs + 12 * load<usize>(column, 4); run += 12) {
        const weights = load<usize>(run);
        const to = logits + (load<usize>(run, 4) << 2);
        const bytes = load<usize>(run, 8) << 2;
        let at: usize = 0;
        for (; at + 16 <= bytes; at += 16) addTo(to + at, f32x4.mul(f32x4.splat(value), v128.load(weights + at)));
        for (; at < bytes; at += 4) store<f32>(to + at, load<f32>(to + at) + value * load<f32>(weights + at));
      }
    }
  }
}

/** Lowers `count` logits of each row until their sigmoids are their exponentials, as far as single precision tells. */
export function lowerForSoftmax(logits: usize, rows: i32, stride: i32, count: i32): void {
  for (let row = 0; row < rows; row++, logits += usize(stride) << 2) {
    const end = logits + (usize(count) << 2);
    let top = load<f32>(logits);
    for (let at = logits; at < end; at += 4) if (load<f32>(at) > top) top = load<f32>(at);
    for (let at = logits; at < end; at += 4) store<f32>(at, load<f32>(at) - top - 16);
  }
}

export function applySigmoid(logits: usize, count: i32): void {
  const one = f32x4.splat(1);
  for (let at = logits; at < logits + (usize(count) << 2); at += 16) {
    const logit = f32x4.pmax(f32x4.pmin(v128.load(at), f32x4.splat(80)), f32x4.splat(-80));
    v128.store(at, f32x4.div(one, f32x4.add(one, exp(f32x4.neg(logit)))));
  }
}

/** Scales `count` values of each row to sum to 1. */
export function makeShares(values: usize, rows: i32, stride: i32, count: i32): void {
  for (let row = 0; row < rows; row++, values += usize(stride) << 2) {
    const end = values + (usize(count) << 2);
    let total: f64 = 0;
    for (let at = values; at < end; at += 4) total += load<f32>(at);
    const inverse = 1 / total;
    for (let at = values; at < end; at += 4) store<f32>(at, f32(load<f32>(at) * inverse));
  }
}
