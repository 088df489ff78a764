import { addTo, sumOfLanes } from "../../../../matrix/simd/assembly/registers";

/* A vector is known by its address. Its length is a multiple of 8, for loops that take two registers a turn. */

/** Sums in single precision are this many floats long, and are then added in double. */
export const RUN = 1024;

export function roundUp(count: i32, multiple: i32): i32 {
  return (count + multiple - 1) & -multiple;
}

export function bytes(floats: i32): usize {
  return usize(floats) << 2;
}

export function floatAt(vector: usize, index: i32): f32 {
  return load<f32>(vector + bytes(index));
}

export function setFloat(vector: usize, index: i32, value: f32): void {
  store<f32>(vector + bytes(index), value);
}

export function intAt(list: usize, index: i32): i32 {
  return load<i32>(list + bytes(index));
}

export function setInt(list: usize, index: i32, value: i32): void {
  store<i32>(list + bytes(index), value);
}

/** The length need only be a multiple of 4. */
export function fill(vector: usize, value: f32, length: i32): void {
  const values = f32x4.splat(value);
  for (const end = vector + bytes(length); vector < end; vector += 16) v128.store(vector, values);
}

export function sum(vector: usize, length: i32): f64 {
  let total: f64 = 0;
  for (const end = vector + bytes(length); vector < end;) {
    let even = f32x4.splat(0);
    let odd = even;
    for (const stop = min(end, vector + bytes(RUN)); vector < stop; vector += 32) {
      even = f32x4.add(even, v128.load(vector));
      odd = f32x4.add(odd, v128.load(vector, 16));
    }
    total += sumOfLanes(f32x4.add(even, odd));
  }
  return total;
}

export function dot(a: usize, b: usize, length: i32): f64 {
  let total: f64 = 0;
  for (const end = a + bytes(length); a < end;) {
    let even = f32x4.splat(0);
    let odd = even;
    for (const stop = min(end, a + bytes(RUN)); a < stop; a += 32, b += 32) {
      even = f32x4.add(even, f32x4.mul(v128.load(a), v128.load(b)));
      odd = f32x4.add(odd, f32x4.mul(v128.load(a, 16), v128.load(b, 16)));
    }
    total += sumOfLanes(f32x4.add(even, odd));
  }
  return total;
}

/** y = times · x. */
export function setScaled(y: usize, times: f32, x: usize, length: i32): void {
  const factor = f32x4.splat(times);
  for (const end = y + bytes(length); y < end; y += 32, x += 32) {
    v128.store(y, f32x4.mul(factor, v128.load(x)));
    v128.store(y, f32x4.mul(factor, v128.load(x, 16)), 16);
  }
}

/** y += times · x. */
export function addScaled(y: usize, times: f32, x: usize, length: i32): void {
  const factor = f32x4.splat(times);
  for (const end = y + bytes(length); y < end; y += 32, x += 32) {
    addTo(y, f32x4.mul(factor, v128.load(x)));
    addTo(y + 16, f32x4.mul(factor, v128.load(x, 16)));
  }
}

/** y = keep · y − x. */
export function scaleAndSubtract(y: usize, keep: f32, x: usize, length: i32): void {
  const factor = f32x4.splat(keep);
  for (const end = y + bytes(length); y < end; y += 16, x += 16)
    v128.store(y, f32x4.sub(f32x4.mul(factor, v128.load(y)), v128.load(x)));
}
