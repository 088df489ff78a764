import { addTo } from "./registers";

/** Columns of A are taken this many at a time, so that the rows of B that they meet stay in the cache. */
const INNER_BLOCK = 256;

/**
 * C += scale · A · B, where A is rows × inner and B is inner × columns, with `columns` a multiple of 4.
 * Strides count floats. A has one for each direction, so swapping them multiplies by its transpose. Its inner one is never 0.
 * A row of C does not depend on which other rows are there.
 */
export function addProduct(
  a: usize,
  aRowStride: i32,
  aInnerStride: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
  rows: i32,
  inner: i32,
  columns: i32,
  scale: f32,
): void {
  const aRow = usize(aRowStride) << 2;
  const aStep = usize(aInnerStride) << 2;
  const bStep = usize(bStride) << 2;
  const cRow = usize(cStride) << 2;
  for (let k = 0; k < inner; k += INNER_BLOCK) {
    const depth = min(INNER_BLOCK, inner - k);
    for (let i = 0; i < rows; i += 4) {
      const left = a + i * aRow + k * aStep;
      if (i + 4 <= rows)
        addFourRows(left, aRow, aStep, b + k * bStep, bStep, c + i * cRow, cRow, depth, columns, scale);
      else {
        for (let r = 0; i + r < rows; r++)
          addOneRow(left + r * aRow, aStep, b + k * bStep, bStep, c + (i + r) * cRow, depth, columns, scale);
      }
    }
  }
}

function addFourRows(
  a: usize,
  aRow: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  c: usize,
  cRow: usize,
  depth: i32,
  columns: i32,
  scale: f32,
): void {
  const zero = f32x4.splat(0);
  const width = usize(columns) << 2;
  const end = a + depth * aStep;
  let j: usize = 0;
  for (; j + 32 <= width; j += 32) {
    // prettier-ignore
    let s0 = zero, t0 = zero, s1 = zero, t1 = zero, s2 = zero, t2 = zero, s3 = zero, t3 = zero;
    for (let left = a, right = b + j; left !== end; left += aStep, right += bStep) {
      const low = v128.load(right);
      const high = v128.load(right, 16);
      let x = v128.load32_splat(left);
      s0 = f32x4.add(s0, f32x4.mul(x, low));
      t0 = f32x4.add(t0, f32x4.mul(x, high));
      x = v128.load32_splat(left + aRow);
      s1 = f32x4.add(s1, f32x4.mul(x, low));
      t1 = f32x4.add(t1, f32x4.mul(x, high));
      x = v128.load32_splat(left + 2 * aRow);
      s2 = f32x4.add(s2, f32x4.mul(x, low));
      t2 = f32x4.add(t2, f32x4.mul(x, high));
      x = v128.load32_splat(left + 3 * aRow);
      s3 = f32x4.add(s3, f32x4.mul(x, low));
      t3 = f32x4.add(t3, f32x4.mul(x, high));
    }
    addToColumn(c + j, cRow, scale, s0, s1, s2, s3);
    addToColumn(c + j + 16, cRow, scale, t0, t1, t2, t3);
  }
  if (j === width) return;
  // prettier-ignore
  let s0 = zero, s1 = zero, s2 = zero, s3 = zero;
  for (let left = a, right = b + j; left !== end; left += aStep, right += bStep) {
    const y = v128.load(right);
    s0 = f32x4.add(s0, f32x4.mul(v128.load32_splat(left), y));
    s1 = f32x4.add(s1, f32x4.mul(v128.load32_splat(left + aRow), y));
    s2 = f32x4.add(s2, f32x4.mul(v128.load32_splat(left + 2 * aRow), y));
    s3 = f32x4.add(s3, f32x4.mul(v128.load32_splat(left + 3 * aRow), y));
  }
  addToColumn(c + j, cRow, scale, s0, s1, s2, s3);
}

function addOneRow(
  a: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  c: usize,
  depth: i32,
  columns: i32,
  scale: f32,
): void {
  const end = a + depth * aStep;
  for (let j: usize = 0; j < usize(columns) << 2; j += 16) {
    let sum = f32x4.splat(0);
    for (let left = a, right = b + j; left !== end; left += aStep, right += bStep)
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(left), v128.load(right)));
    addTo(c + j, f32x4.mul(f32x4.splat(scale), sum));
  }
}

function addToColumn(c: usize, cRow: usize, scale: f32, s0: v128, s1: v128, s2: v128, s3: v128): void {
  const factor = f32x4.splat(scale);
  addTo(c, f32x4.mul(factor, s0));
  addTo(c + cRow, f32x4.mul(factor, s1));
  addTo(c + 2 * cRow, f32x4.mul(factor, s2));
  addTo(c + 3 * cRow, f32x4.mul(factor, s3));
}
