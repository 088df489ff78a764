import { addProduct } from "../../../../matrix/simd/assembly/product";
import { addTo, sumOfLanes } from "../../../../matrix/simd/assembly/registers";

/* A Hessian is the upper triangle of a square whose `size` is a multiple of 4, with one spare row after it. */

export function entry(square: usize, size: i32, row: i32, column: i32): usize {
  return square + (usize(row * size + column) << 2);
}

/**
 * Turns H into U with UᵀU = H, four rows at a time. The diagonal is left as 0, and its inverses go to the row after
 * the square. A pivot that rounding has eaten is raised, so U always serves as a preconditioner.
 */
export function factorHessian(hessian: usize, size: i32): void {
  const inverses = entry(hessian, size, size, 0);
  for (let j = 0; j < size; j++) store<f32>(inverses + (usize(j) << 2), load<f32>(entry(hessian, size, j, j)));
  for (let first = 0; first < size; first += 4) {
    const above = entry(hessian, size, 0, first);
    const strip = entry(hessian, size, first, first);
    addProduct(above, 1, size, above, size, strip, size, 4, first, size - first, -1);
    for (let j = first; j < first + 4; j++) {
      const row = entry(hessian, size, j, first);
      addProduct(entry(hessian, size, first, j), 1, size, strip, size, row, size, 1, j - first, size - first, -1);
      const original = load<f32>(inverses + (usize(j) << 2));
      const pivot = load<f32>(entry(hessian, size, j, j));
      const inverse: f32 = 1 / sqrt(pivot > original * 1e-6 ? pivot : original);
      store<f32>(inverses + (usize(j) << 2), inverse);
      for (let column = first; column <= j; column++) store<f32>(entry(hessian, size, j, column), 0);
      for (let at = row; at < entry(hessian, size, j, size); at += 16)
        v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(inverse)));
    }
  }
}

/** Replaces `vector` with H⁻¹ times it. */
export function solveHessian(factor: usize, size: i32, vector: usize): void {
  const inverses = entry(factor, size, size, 0);
  const bytes = usize(size) << 2;
  for (let j: usize = 0, row = factor; j < bytes; j += 4, row += bytes) {
    const value = load<f32>(vector + j) * load<f32>(inverses + j);
    store<f32>(vector + j, value);
    for (let at = j & ~15; at < bytes; at += 16)
      addTo(vector + at, f32x4.mul(f32x4.splat(-value), v128.load(row + at)));
  }
  for (let j = bytes, row = inverses; j > 0;) {
    j -= 4;
    row -= bytes;
    let sum = f32x4.splat(0);
    for (let at = j & ~15; at < bytes; at += 16)
      sum = f32x4.add(sum, f32x4.mul(v128.load(row + at), v128.load(vector + at)));
    store<f32>(vector + j, (load<f32>(vector + j) - sumOfLanes(sum)) * load<f32>(inverses + j));
  }
}
