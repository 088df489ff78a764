import { addTo, sumsOfLanes } from "../../../../matrix/simd/assembly/registers";

/*
 * Products with rows of X that lie `stride` bytes apart, from `x` up to `end`. The rows come in fours.
 * Two outputs at a time use each load twice, and eight sums are what the registers hold beside their operands.
 */

/** out = intercept + X · w, for two outputs. */
export function multiplyTwo(
  x: usize,
  end: usize,
  stride: usize,
  v: usize,
  w: usize,
  vIntercept: f32,
  wIntercept: f32,
  vOut: usize,
  wOut: usize,
): void {
  const zero = f32x4.splat(0);
  for (; x < end; x += 4 * stride, vOut += 16, wOut += 16) {
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero, t0 = zero, t1 = zero, t2 = zero, t3 = zero;
    let j: usize = 0;
    do {
      const a = v128.load(v + j);
      const b = v128.load(w + j);
      let row = v128.load(x + j);
      s0 = f32x4.add(s0, f32x4.mul(row, a));
      t0 = f32x4.add(t0, f32x4.mul(row, b));
      row = v128.load(x + stride + j);
      s1 = f32x4.add(s1, f32x4.mul(row, a));
      t1 = f32x4.add(t1, f32x4.mul(row, b));
      row = v128.load(x + 2 * stride + j);
      s2 = f32x4.add(s2, f32x4.mul(row, a));
      t2 = f32x4.add(t2, f32x4.mul(row, b));
      row = v128.load(x + 3 * stride + j);
      s3 = f32x4.add(s3, f32x4.mul(row, a));
      t3 = f32x4.add(t3, f32x4.mul(row, b));
      j += 16;
    } while (j < stride);
    v128.store(vOut, f32x4.add(f32x4.splat(vIntercept), inline.always(sumsOfLanes(s0, s1, s2, s3))));
    v128.store(wOut, f32x4.add(f32x4.splat(wIntercept), inline.always(sumsOfLanes(t0, t1, t2, t3))));
  }
}

export function multiplyOne(x: usize, end: usize, stride: usize, w: usize, intercept: f32, out: usize): void {
  const zero = f32x4.splat(0);
  for (; x < end; x += 4 * stride, out += 16) {
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero;
    let j: usize = 0;
    do {
      const a = v128.load(w + j);
      s0 = f32x4.add(s0, f32x4.mul(v128.load(x + j), a));
      s1 = f32x4.add(s1, f32x4.mul(v128.load(x + stride + j), a));
      s2 = f32x4.add(s2, f32x4.mul(v128.load(x + 2 * stride + j), a));
      s3 = f32x4.add(s3, f32x4.mul(v128.load(x + 3 * stride + j), a));
      j += 16;
    } while (j < stride);
    v128.store(out, f32x4.add(f32x4.splat(intercept), inline.always(sumsOfLanes(s0, s1, s2, s3))));
  }
}

/** sums += Xᵀ · r, for two outputs. */
export function addTransposedTwo(
  x: usize,
  end: usize,
  stride: usize,
  q: usize,
  r: usize,
  qSums: usize,
  rSums: usize,
): void {
  const zero = f32x4.splat(0);
  let j: usize = 0;
  for (; j + 64 <= stride; j += 64) {
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero, t0 = zero, t1 = zero, t2 = zero, t3 = zero;
    let row = x + j;
    let i: usize = 0;
    do {
      const a = v128.load32_splat(q + i);
      const b = v128.load32_splat(r + i);
      let cells = v128.load(row);
      s0 = f32x4.add(s0, f32x4.mul(cells, a));
      t0 = f32x4.add(t0, f32x4.mul(cells, b));
      cells = v128.load(row, 16);
      s1 = f32x4.add(s1, f32x4.mul(cells, a));
      t1 = f32x4.add(t1, f32x4.mul(cells, b));
      cells = v128.load(row, 32);
      s2 = f32x4.add(s2, f32x4.mul(cells, a));
      t2 = f32x4.add(t2, f32x4.mul(cells, b));
      cells = v128.load(row, 48);
      s3 = f32x4.add(s3, f32x4.mul(cells, a));
      t3 = f32x4.add(t3, f32x4.mul(cells, b));
      row += stride;
      i += 4;
    } while (row < end);
    inline.always(addFour(qSums + j, s0, s1, s2, s3));
    inline.always(addFour(rSums + j, t0, t1, t2, t3));
  }
  for (; j < stride; j += 16) {
    addTo(qSums + j, weightedSum(x + j, end, stride, q));
    addTo(rSums + j, weightedSum(x + j, end, stride, r));
  }
}

export function addTransposedOne(x: usize, end: usize, stride: usize, r: usize, sums: usize): void {
  const zero = f32x4.splat(0);
  let j: usize = 0;
  for (; j + 64 <= stride; j += 64) {
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero;
    let row = x + j;
    let at = r;
    do {
      const a = v128.load32_splat(at);
      s0 = f32x4.add(s0, f32x4.mul(v128.load(row), a));
      s1 = f32x4.add(s1, f32x4.mul(v128.load(row, 16), a));
      s2 = f32x4.add(s2, f32x4.mul(v128.load(row, 32), a));
      s3 = f32x4.add(s3, f32x4.mul(v128.load(row, 48), a));
      row += stride;
      at += 4;
    } while (row < end);
    inline.always(addFour(sums + j, s0, s1, s2, s3));
  }
  for (; j < stride; j += 16) addTo(sums + j, weightedSum(x + j, end, stride, r));
}

/** Σ r · x over the rows, for four columns. */
function weightedSum(row: usize, end: usize, stride: usize, r: usize): v128 {
  // prettier-ignore
  let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0;
  for (; row < end; row += 4 * stride, r += 16) {
    s0 = f32x4.add(s0, f32x4.mul(v128.load(row), v128.load32_splat(r)));
    s1 = f32x4.add(s1, f32x4.mul(v128.load(row + stride), v128.load32_splat(r, 4)));
    s2 = f32x4.add(s2, f32x4.mul(v128.load(row + 2 * stride), v128.load32_splat(r, 8)));
    s3 = f32x4.add(s3, f32x4.mul(v128.load(row + 3 * stride), v128.load32_splat(r, 12)));
  }
  return f32x4.add(f32x4.add(s0, s1), f32x4.add(s2, s3));
}

function addFour(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  addTo(to, a);
  addTo(to + 16, b);
  addTo(to + 32, c);
  addTo(to + 48, d);
}
