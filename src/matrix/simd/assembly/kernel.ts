import { addProduct } from "./product";

/** Turns each −2·x·c into 1 / (1 + |x − c|²), given |x|² for each row and |c|² for each column. */
export function toSimilarities(
  values: usize,
  stride: i32,
  rows: i32,
  columns: i32,
  rowSquares: usize,
  columnSquares: usize,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let i = 0; i < rows; i++) {
    const row = values + 4 * i * stride;
    const rowSquare = v128.load32_splat(rowSquares + 4 * i);
    for (let j = 0; j < 4 * columns; j += 16) {
      const distance = f32x4.add(f32x4.add(rowSquare, v128.load(columnSquares + j)), v128.load(row + j));
      v128.store(row + j, f32x4.div(one, f32x4.add(one, f32x4.pmax(distance, zero))));
    }
  }
}

/** Replaces the upper triangle of a square A by U, where UᵀU = A. Pivot i is kept at `floors[i]` or above. */
export function factorSquare(a: usize, size: i32, floors: usize): void {
  for (let i = 0; i < size; i++) {
    // Up to three entries left of the diagonal come along, to fill the register. Nothing reads them.
    const first = i & ~3;
    const row = a + 4 * (i * size + first);
    const diagonal = a + 4 * (i * size + i);
    addProduct(a + 4 * i, 0, size, a + 4 * first, size, row, size, 1, i, size - first, -1);
    const pivot = sqrt(max(load<f32>(diagonal), load<f32>(floors + 4 * i)));
    divide(row, size - first, pivot);
    store<f32>(diagonal, pivot);
  }
}

/**
 * Replaces X by L⁻¹·X, for a lower triangle L. `size` and `columns` are multiples of 4.
 * Strides count floats. Negative ones, from the last row, solve an upper triangle.
 */
export function solveTriangle(
  l: usize,
  rowStride: i32,
  innerStride: i32,
  size: i32,
  x: usize,
  xStride: i32,
  columns: i32,
): void {
  for (let first = 0; first < size; first += 4) {
    const block = x + 4 * first * xStride;
    addProduct(l + 4 * first * rowStride, rowStride, innerStride, x, xStride, block, xStride, 4, first, columns, -1);
    for (let i = 0; i < 4; i++) {
      const entries = l + 4 * ((first + i) * rowStride + first * innerStride);
      const row = block + 4 * i * xStride;
      addProduct(entries, 0, innerStride, block, xStride, row, xStride, 1, i, columns, -1);
      divide(row, columns, load<f32>(entries + 4 * i * innerStride));
    }
  }
}

export function transpose(from: usize, rows: i32, columns: i32, to: usize): void {
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) store<f32>(to + 4 * (j * rows + i), load<f32>(from + 4 * (i * columns + j)));
  }
}

/** Copies the `count` columns that are listed at `picked`. */
export function takeColumns(from: usize, stride: i32, rows: i32, picked: usize, count: i32, to: usize): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < count; j++)
      store<f32>(to + 4 * (i * count + j), load<f32>(from + 4 * (i * stride + load<i32>(picked + 4 * j))));
  }
}

function divide(row: usize, columns: i32, divisor: f32): void {
  const by = f32x4.splat(divisor);
  for (let j = 0; j < 4 * columns; j += 16) v128.store(row + j, f32x4.div(v128.load(row + j), by));
}
