import { addTo, sumOfLanes } from "../../../matrix/simd/assembly/registers";

/*
 * Dual coordinate descent for linear support vector machines with the squared hinge loss (Hsieh et al. 2008), on a
 * block of 16 outputs at once. A column's 16 weights fill one cache line.
 *
 * A row is six values of four bytes: where its entries start and end, what one unit of an entry is worth, its squared
 * length, the penalty on its dual variables, and a bit for each output of the block for which it is positive.
 * An entry has its column in the upper 24 bits and its value in the lower 8.
 */

/** Steps a little longer than the exact ones converge sooner. */
const STRIDE: f32 = 1.2;
/** A row whose steps were too short to take sits out this many passes. They are counted above its 16 bits. */
const RESTS = 2;

/** Takes one step for each of the rows listed at `order`, and gives about twice what the dual objective gained. */
export function descendOnDuals(
  order: usize,
  count: i32,
  rows: usize,
  entries: usize,
  duals: usize,
  weights: usize,
  leastStep: f32,
): f64 {
  let gain: f64 = 0;
  for (let i = 0; i < count; i++) {
    const index = load<usize>(order + (usize(i) << 2));
    const row = rows + 24 * index;
    const rests = load<u16>(row, 22);
    if (rests > 0) {
      store<u16>(row, rests - 1, 22);
      continue;
    }
    const first = entries + (load<usize>(row) << 2);
    const end = entries + (load<usize>(row, 4) << 2);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = first; at < end; at += 4) {
      const line = weights + ((load<usize>(at) >> 8) << 6);
      const value = f32x4.convert_i32x4_s(i32x4.splat(load<i8>(at)));
      a = f32x4.add(a, f32x4.mul(value, v128.load(line)));
      b = f32x4.add(b, f32x4.mul(value, v128.load(line, 16)));
      c = f32x4.add(c, f32x4.mul(value, v128.load(line, 32)));
      d = f32x4.add(d, f32x4.mul(value, v128.load(line, 48)));
    }
    const dual = duals + (index << 6);
    a = stepOf(row, dual, a, 0);
    b = stepOf(row, dual + 16, b, 4);
    c = stepOf(row, dual + 32, c, 8);
    d = stepOf(row, dual + 48, d, 12);
    const squares = f32x4.add(f32x4.add(f32x4.mul(a, a), f32x4.mul(b, b)), f32x4.add(f32x4.mul(c, c), f32x4.mul(d, d)));
    const size = sumOfLanes(squares);
    if (size < leastStep * leastStep) {
      store<u16>(row, RESTS, 22);
      continue;
    }
    gain += size * (load<f32>(row, 12) + load<f32>(row, 16));
    addTo(dual, a);
    addTo(dual + 16, b);
    addTo(dual + 32, c);
    addTo(dual + 48, d);
    const unit = v128.load32_splat(row, 8);
    a = f32x4.mul(a, unit);
    b = f32x4.mul(b, unit);
    c = f32x4.mul(c, unit);
    d = f32x4.mul(d, unit);
    for (let at = first; at < end; at += 4) {
      const line = weights + ((load<usize>(at) >> 8) << 6);
      const value = f32x4.convert_i32x4_s(i32x4.splat(load<i8>(at)));
      addTo(line, f32x4.mul(value, a));
      addTo(line + 16, f32x4.mul(value, b));
      addTo(line + 32, f32x4.mul(value, c));
      addTo(line + 48, f32x4.mul(value, d));
    }
  }
  return gain;
}

/** The change of four dual variables, each of which has the sign of its target. */
function stepOf(row: usize, dual: usize, sums: v128, lane: i32): v128 {
  const bits = v128.and(i32x4.splat(load<i32>(row, 20) >> lane), i32x4(1, 2, 4, 8));
  const target = v128.bitselect(f32x4.splat(-1), f32x4.splat(1), i32x4.eq(bits, i32x4.splat(0)));
  const old = v128.load(dual);
  const margin = f32x4.mul(sums, v128.load32_splat(row, 8));
  const slope = f32x4.sub(f32x4.sub(target, margin), f32x4.mul(old, v128.load32_splat(row, 16)));
  const free = f32x4.add(old, f32x4.mul(slope, f32x4.splat(STRIDE / (load<f32>(row, 12) + load<f32>(row, 16)))));
  return f32x4.sub(v128.and(free, f32x4.gt(f32x4.mul(free, target), f32x4.splat(0))), old);
}

export function largestWeight(weights: usize, count: i32): f32 {
  let most = f32x4.splat(0);
  for (let i = 0; i < count; i += 4) most = f32x4.pmax(most, f32x4.abs(v128.load(weights + (usize(i) << 2))));
  return max(
    max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)),
    max(f32x4.extract_lane(most, 2), f32x4.extract_lane(most, 3)),
  );
}

/**
 * Writes each column's weights of at least the size `least`, in the 16 bits that a `PrunedPart` has for one, and
 * how many there are. `weights` holds a table for each block in turn. Gives how many were written.
 */
export function keepLargeWeights(
  weights: usize,
  columns: i32,
  outputs: i32,
  least: f32,
  unit: f32,
  counts: usize,
  kept: usize,
): i32 {
  let total = 0;
  for (let column = 0; column < columns; column++) {
    const before = total;
    for (let first = 0; first < outputs; first += 16) {
      const line = weights + ((usize(first >> 4) * columns + column) << 6);
      let large = 0;
      for (let lane = 0; lane < 16; lane += 4) {
        large |= i32x4.bitmask(f32x4.ge(f32x4.abs(v128.load(line + (lane << 2))), f32x4.splat(least))) << lane;
      }
      for (; large !== 0 && first + ctz(large) < outputs; large &= large - 1) {
        const units = i32(nearest(load<f32>(line + (ctz(large) << 2)) / unit));
        store<i16>(kept + (usize(total++) << 1), (units << 6) | (first + ctz(large)));
      }
    }
    store<i32>(counts + (usize(column) << 2), total - before);
  }
  return total;
}
