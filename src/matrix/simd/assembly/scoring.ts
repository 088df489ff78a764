import { addTo, constant } from "./registers";

const EXP = memory.data<f32>([
  1.442695041, 12582912, 0.693359375, 2.1219444e-4, 0.0083125249, 0.041890113, 0.16667114, 0.49999232, 1,
]);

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
      for (let run = runs + 12 * load<usize>(column); run < runs + 12 * load<usize>(column, 4); run += 12)
        inline.always(addRun(run, value, logits));
    }
  }
}

/** The same for one row of `entries` entries, and only for the part whose first output is `first`. */
export function addLogitsOfPart(
  indices: usize,
  values: usize,
  entries: i32,
  runStarts: usize,
  runs: usize,
  logits: usize,
  first: i32,
): void {
  for (let at: usize = 0; at < usize(entries) << 2; at += 4) {
    const column = runStarts + (load<usize>(indices + at) << 2);
    // A column's runs are in the order of their outputs.
    let run = runs + 12 * load<usize>(column);
    let left = load<usize>(column, 4) - load<usize>(column);
    if (left === 0) continue;
    for (; left > 1; left -= left >> 1) {
      const middle = run + 12 * (left >> 1);
      run = select<usize>(middle, run, load<i32>(middle, 4) <= first);
    }
    if (load<i32>(run, 4) === first) inline.always(addRun(run, load<f32>(values + at), logits));
  }
}

function addRun(run: usize, value: f32, logits: usize): void {
  const weights = load<usize>(run);
  const to = logits + (load<usize>(run, 4) << 2);
  const bytes = load<usize>(run, 8) << 2;
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) addTo(to + at, f32x4.mul(f32x4.splat(value), v128.load(weights + at)));
  for (; at < bytes; at += 4) store<f32>(to + at, load<f32>(to + at) + value * load<f32>(weights + at));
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

/** eˣ to about 2e-7 of its value, for x from −87 to 87. The solver's own is faster, but errs more far from 0. */
function exp(x: v128): v128 {
  // Adding 1.5 · 2²³ rounds to an integer and leaves it in the low bits, from where it shifts into the exponent.
  const rounded = f32x4.add(f32x4.mul(x, constant(EXP, 0)), constant(EXP, 1));
  const power = f32x4.sub(rounded, constant(EXP, 1));
  // ln 2 in two parts, of which the first multiplies exactly.
  const rest = f32x4.add(f32x4.sub(x, f32x4.mul(power, constant(EXP, 2))), f32x4.mul(power, constant(EXP, 3)));
  const square = f32x4.mul(rest, rest);
  const high = f32x4.add(f32x4.mul(rest, constant(EXP, 4)), constant(EXP, 5));
  const middle = f32x4.add(f32x4.mul(rest, constant(EXP, 6)), constant(EXP, 7));
  const curve = f32x4.mul(square, f32x4.add(middle, f32x4.mul(square, high)));
  return i32x4.add(f32x4.add(f32x4.add(rest, constant(EXP, 8)), curve), i32x4.shl(rounded, 23));
}
