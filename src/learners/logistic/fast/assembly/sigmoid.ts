import { constant, sumOfLanes } from "../../../../matrix/simd/assembly/registers";
import { exponentiate } from "./exponential";
import { At, Loss, NUMBERS, rowCurvature, Slopes } from "./loss";
import { bytes } from "./vectors";

/** The loss of one output. */
export class Sigmoid extends Loss {
  addSlopes(length: f32, first: i32, count: i32, sums: Slopes): void {
    const output = this.outputs[0];
    // prettier-ignore
    const logits = output.logits, moves = output.moves, targets = output.targets, residuals = output.residuals;
    const end = bytes(first + count);
    const step = f32x4.splat(length);
    // Short loops run faster than one long one, which has too few registers and overlaps too few rows.
    for (let at = bytes(first); at < end; at += 16) {
      const logit = f32x4.add(v128.load(logits + at), f32x4.mul(step, v128.load(moves + at)));
      v128.store(residuals + at, inline.always(marginOf(logit, v128.load(targets + at))));
    }
    exponentiate(residuals + bytes(first), count);
    // prettier-ignore
    let slope = f32x4.splat(0), curvature = slope, errors = slope;
    const one = constant(NUMBERS, At.ONE);
    const sign = constant(NUMBERS, At.SIGN_BIT);
    for (let at = bytes(first); at < end; at += 16) {
      const odds = v128.load(residuals + at);
      const wrong = f32x4.div(one, f32x4.add(one, odds));
      const residual = v128.xor(f32x4.mul(v128.load(targets + at), wrong), sign);
      const move = v128.load(moves + at);
      const size = v128.andnot(residual, sign);
      v128.store(residuals + at, residual);
      slope = f32x4.add(slope, f32x4.mul(residual, move));
      curvature = f32x4.add(curvature, f32x4.mul(f32x4.mul(size, f32x4.mul(odds, wrong)), f32x4.mul(move, move)));
      errors = f32x4.add(errors, size);
    }
    sums.slope += sumOfLanes(slope);
    sums.curvature += sumOfLanes(curvature);
    sums.errors += sumOfLanes(errors);
  }

  curvature(first: i32, count: i32): f64 {
    const output = this.outputs[0];
    // prettier-ignore
    const moves = output.moves, targets = output.targets, residuals = output.residuals;
    let sum = f32x4.splat(0);
    for (let at = bytes(first); at < bytes(first + count); at += 16) {
      const move = v128.load(moves + at);
      const curvature = inline.always(rowCurvature(v128.load(residuals + at), v128.load(targets + at)));
      sum = f32x4.add(sum, f32x4.mul(curvature, f32x4.mul(move, move)));
    }
    return sumOfLanes(sum);
  }

  /** A row counts twice, for its two classes, as it would under softmax. */
  brier(first: i32, count: i32): f64 {
    const output = this.outputs[0];
    const end = bytes(first + count);
    for (let at = bytes(first); at < end; at += 16)
      v128.store(output.moves + at, marginOf(v128.load(output.moves + at), v128.load(output.targets + at)));
    exponentiate(output.moves + bytes(first), count);
    const one = constant(NUMBERS, At.ONE);
    let sum = f32x4.splat(0);
    for (let at = bytes(first); at < end; at += 16) {
      const wrong = f32x4.div(one, f32x4.add(one, v128.load(output.moves + at)));
      sum = f32x4.add(sum, f32x4.mul(f32x4.abs(v128.load(output.targets + at)), f32x4.mul(wrong, wrong)));
    }
    return 2 * sumOfLanes(sum);
  }
}

/** The log odds of being right. */
function marginOf(logit: v128, target: v128): v128 {
  const margin = v128.xor(logit, v128.and(target, constant(NUMBERS, At.SIGN_BIT)));
  return f32x4.pmax(f32x4.pmin(margin, constant(NUMBERS, At.MOST_LOGIT)), constant(NUMBERS, At.LEAST_LOGIT));
}
