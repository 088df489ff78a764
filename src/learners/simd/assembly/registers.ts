/* Small steps on one SIMD register, whose four floats are its lanes. */

const EXP = memory.data<f32>([
  1.442695041, 12582912, 0.693359375, 2.1219444e-4, 0.0083125249, 0.041890113, 0.16667114, 0.49999232, 1,
]);

/** V8 builds a constant vector anew at each use, in several steps. Loading it takes one. */
export function constant(table: usize, index: usize): v128 {
  return v128.load32_splat(table + (index << 2));
}

/** eˣ to about 2e-7 of its value, for x from −87 to 87. */
export function exp(x: v128): v128 {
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

export function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

export function sumOfLanes(x: v128): f32 {
  return f32x4.extract_lane(x, 0) + f32x4.extract_lane(x, 1) + f32x4.extract_lane(x, 2) + f32x4.extract_lane(x, 3);
}

/** Each register's sum, in a lane of its own. */
export function sumsOfLanes(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(lowPairs(a, b), highPairs(a, b));
  const cd = f32x4.add(lowPairs(c, d), highPairs(c, d));
  return f32x4.add(lowHalves(ab, cd), highHalves(ab, cd));
}

/* Pairs and then halves transpose four registers. */

export function lowPairs(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

export function highPairs(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

export function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 1, 4, 5);
}

export function highHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 3, 6, 7);
}
