import { addTo, highHalves, highPairs, lowHalves, lowPairs } from "../../../../matrix/simd/assembly/registers";
import { VectorList } from "./operands";
import { bytes } from "./vectors";

/*
 * A sparse entry is worth fetching only for several outputs at once. So eight vectors are woven into a panel, which has
 * their eight values for each column, or for each row, side by side.
 *
 * Rows come in slices of four, padded with zeros to one length, and a slice holds its rows' entries in turn.
 * `starts` has the byte at which each slice begins in `places` and in `values`. A place is a byte in the columns' panel.
 */

export const PANEL_VECTORS = 8;
export const PANEL_BYTES = 32;

/** Sets the rows' panel to X times the columns' panel. */
export function multiplySlices(
  starts: usize,
  slices: i32,
  places: usize,
  values: usize,
  byColumn: usize,
  byRow: usize,
): void {
  const zero = f32x4.splat(0);
  for (const last = starts + 4 * slices; starts < last; starts += 4, byRow += 4 * PANEL_BYTES) {
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero, t0 = zero, t1 = zero, t2 = zero, t3 = zero;
    for (let k = load<usize>(starts), end = load<usize>(starts, 4); k < end; k += 16) {
      let column = byColumn + load<usize>(places + k);
      let x = v128.load32_splat(values + k);
      s0 = f32x4.add(s0, f32x4.mul(x, v128.load(column)));
      t0 = f32x4.add(t0, f32x4.mul(x, v128.load(column, 16)));
      column = byColumn + load<usize>(places + k, 4);
      x = v128.load32_splat(values + k, 4);
      s1 = f32x4.add(s1, f32x4.mul(x, v128.load(column)));
      t1 = f32x4.add(t1, f32x4.mul(x, v128.load(column, 16)));
      column = byColumn + load<usize>(places + k, 8);
      x = v128.load32_splat(values + k, 8);
      s2 = f32x4.add(s2, f32x4.mul(x, v128.load(column)));
      t2 = f32x4.add(t2, f32x4.mul(x, v128.load(column, 16)));
      column = byColumn + load<usize>(places + k, 12);
      x = v128.load32_splat(values + k, 12);
      s3 = f32x4.add(s3, f32x4.mul(x, v128.load(column)));
      t3 = f32x4.add(t3, f32x4.mul(x, v128.load(column, 16)));
    }
    v128.store(byRow, s0);
    v128.store(byRow, t0, 16);
    v128.store(byRow, s1, 32);
    v128.store(byRow, t1, 48);
    v128.store(byRow, s2, 64);
    v128.store(byRow, t2, 80);
    v128.store(byRow, s3, 96);
    v128.store(byRow, t3, 112);
  }
}

/** Adds Xᵀ times the rows' panel to the columns' panel. */
export function addTransposedSlices(
  starts: usize,
  slices: i32,
  places: usize,
  values: usize,
  byColumn: usize,
  byRow: usize,
): void {
  for (const last = starts + 4 * slices; starts < last; starts += 4, byRow += 4 * PANEL_BYTES) {
    // prettier-ignore
    const s0 = v128.load(byRow), t0 = v128.load(byRow, 16), s1 = v128.load(byRow, 32), t1 = v128.load(byRow, 48),
      s2 = v128.load(byRow, 64), t2 = v128.load(byRow, 80), s3 = v128.load(byRow, 96), t3 = v128.load(byRow, 112);
    for (let k = load<usize>(starts), end = load<usize>(starts, 4); k < end; k += 16) {
      inline.always(addTimes(byColumn + load<usize>(places + k), v128.load32_splat(values + k), s0, t0));
      inline.always(addTimes(byColumn + load<usize>(places + k, 4), v128.load32_splat(values + k, 4), s1, t1));
      inline.always(addTimes(byColumn + load<usize>(places + k, 8), v128.load32_splat(values + k, 8), s2, t2));
      inline.always(addTimes(byColumn + load<usize>(places + k, 12), v128.load32_splat(values + k, 12), s3, t3));
    }
  }
}

function addTimes(column: usize, x: v128, low: v128, high: v128): void {
  addTo(column, f32x4.mul(x, low));
  v128.store(column, f32x4.add(v128.load(column, 16), f32x4.mul(x, high)), 16);
}

/** Writes `length` values, from `index` on, of the eight vectors from `first` on into a panel. */
export function weave(vectors: VectorList, first: i32, index: i32, length: i32, panel: usize): void {
  for (let k = first; k < first + PANEL_VECTORS; k += 4, panel += 16) {
    // prettier-ignore
    const a = vectors.at(k, index), b = vectors.at(k + 1, index), c = vectors.at(k + 2, index), d = vectors.at(k + 3, index);
    for (let at: usize = 0, to = panel; at < bytes(length); at += 16, to += 4 * PANEL_BYTES) {
      // prettier-ignore
      const p = v128.load(a + at), q = v128.load(b + at), r = v128.load(c + at), s = v128.load(d + at);
      v128.store(to, lowHalves(lowPairs(p, q), lowPairs(r, s)));
      v128.store(to, highHalves(lowPairs(p, q), lowPairs(r, s)), 32);
      v128.store(to, lowHalves(highPairs(p, q), highPairs(r, s)), 64);
      v128.store(to, highHalves(highPairs(p, q), highPairs(r, s)), 96);
    }
  }
}

/** The way back: adds a panel to its vectors. */
export function addUnwoven(vectors: VectorList, first: i32, index: i32, length: i32, panel: usize): void {
  for (let k = first; k < min(first + PANEL_VECTORS, vectors.count); k += 4, panel += 16) {
    // prettier-ignore
    const a = vectors.at(k, index), b = vectors.at(k + 1, index), c = vectors.at(k + 2, index), d = vectors.at(k + 3, index);
    for (let at: usize = 0, from = panel; at < bytes(length); at += 16, from += 4 * PANEL_BYTES) {
      // prettier-ignore
      const p = v128.load(from), q = v128.load(from, 32), r = v128.load(from, 64), s = v128.load(from, 96);
      addTo(a + at, lowHalves(lowPairs(p, q), lowPairs(r, s)));
      addTo(b + at, highHalves(lowPairs(p, q), lowPairs(r, s)));
      addTo(c + at, lowHalves(highPairs(p, q), highPairs(r, s)));
      addTo(d + at, highHalves(highPairs(p, q), highPairs(r, s)));
    }
  }
}
