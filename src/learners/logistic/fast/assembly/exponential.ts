import { constant } from "../../../../matrix/simd/assembly/registers";
import { bytes } from "./vectors";

/** log₂ e, 1.5 · 2²³, and a polynomial for 2ˣ from −½ to ½, lowest power first. */
const TERMS = memory.data<f32>([
  1.442695041, 12582912, 1, 0.693146978, 0.240222421, 0.0555073374, 0.00967151264, 0.00132647272,
]);

/**
 * Replaces each value, from −87 to 87, with its exponential. It errs by about as much as the value's own rounding does.
 * In a loop of its own the constants stay in registers, and the processor overlaps several turns.
 */
export function exponentiate(at: usize, count: i32): void {
  const log2e = constant(TERMS, 0);
  const shifter = constant(TERMS, 1);
  // prettier-ignore
  const c0 = constant(TERMS, 2), c1 = constant(TERMS, 3), c2 = constant(TERMS, 4),
    c3 = constant(TERMS, 5), c4 = constant(TERMS, 6), c5 = constant(TERMS, 7);
  for (const end = at + bytes(count); at < end; at += 16) {
    const power = f32x4.mul(v128.load(at), log2e);
    // The sum rounds to an integer and leaves it in the low bits, from where it shifts into the exponent.
    const whole = f32x4.add(power, shifter);
    const x = f32x4.sub(power, f32x4.sub(whole, shifter));
    const square = f32x4.mul(x, x);
    const high = f32x4.add(f32x4.add(c2, f32x4.mul(c3, x)), f32x4.mul(square, f32x4.add(c4, f32x4.mul(c5, x))));
    const value = f32x4.add(f32x4.add(c0, f32x4.mul(c1, x)), f32x4.mul(square, high));
    v128.store(at, i32x4.add(value, i32x4.shl(whole, 23)));
  }
}
