import { addTo, constant, sumOfLanes } from "../../../../matrix/simd/assembly/registers";
import { exponentiate } from "./exponential";
import { At, Loss, NUMBERS, Slopes } from "./loss";
import { Output } from "./output";
import { bytes, fill, RUN } from "./vectors";

/* For each row of a run, what is gathered over the classes. */
const HIGHEST = memory.data(4 * RUN, 64);
const TOTALS = memory.data(4 * RUN, 64);
const MEAN_MOVES = memory.data(4 * RUN, 64);

/** The loss of outputs of which each row is positive for exactly one. */
export class Softmax extends Loss {
  addSlopes(length: f32, first: i32, count: i32, sums: Slopes): void {
    const outputs = this.outputs;
    const from = bytes(first);
    fill(HIGHEST, -Infinity, count);
    for (let k = 0; k < outputs.length; k++)
      step(outputs[k].logits + from, length, outputs[k].moves + from, outputs[k].residuals + from, count);
    fill(TOTALS, 0, count);
    fill(MEAN_MOVES, 0, count);
    for (let k = 0; k < outputs.length; k++) findOdds(outputs[k].residuals + from, outputs[k].moves + from, count);
    invertTotals(count);
    for (let k = 0; k < outputs.length; k++) addClassSlopes(outputs[k], from, count, sums);
  }

  /** Each row's weight times the variance of its moves under p. */
  curvature(first: i32, count: i32): f64 {
    const outputs = this.outputs;
    const from = bytes(first);
    fill(TOTALS, 0, count);
    fill(MEAN_MOVES, 0, count);
    for (let k = 0; k < outputs.length; k++) addMoments(outputs[k], from, count);
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes(count); at += 16) {
      const weight = f32x4.add(
        f32x4.abs(v128.load(outputs[0].targets + from + at)),
        constant(NUMBERS, At.LEAST_WEIGHT),
      );
      const moved = v128.load(MEAN_MOVES + at);
      const spread = f32x4.sub(v128.load(TOTALS + at), f32x4.div(f32x4.mul(moved, moved), weight));
      sum = f32x4.add(sum, f32x4.pmax(spread, f32x4.splat(0)));
    }
    return sumOfLanes(sum);
  }

  brier(first: i32, count: i32): f64 {
    const outputs = this.outputs;
    const from = bytes(first);
    fill(HIGHEST, -Infinity, count);
    for (let k = 0; k < outputs.length; k++) {
      const logits = outputs[k].moves + from;
      step(logits, 0, logits, logits, count);
    }
    fill(TOTALS, 0, count);
    for (let k = 0; k < outputs.length; k++) findOdds(outputs[k].moves + from, outputs[k].moves + from, count);
    invertTotals(count);
    let sum: f64 = 0;
    for (let k = 0; k < outputs.length; k++) sum += squaredErrors(outputs[k], from, count);
    return sum;
  }
}

/** out = logits + length · moves. */
function step(logits: usize, length: f32, moves: usize, out: usize, count: i32): void {
  const times = f32x4.splat(length);
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const logit = f32x4.add(v128.load(logits + at), f32x4.mul(times, v128.load(moves + at)));
    v128.store(out + at, logit);
    v128.store(HIGHEST + at, f32x4.pmax(v128.load(HIGHEST + at), logit));
  }
}

/** Turns a class's logits into its odds against each row's likeliest class. */
function findOdds(logits: usize, moves: usize, count: i32): void {
  const least = constant(NUMBERS, At.LEAST_LOGIT);
  for (let at: usize = 0; at < bytes(count); at += 16)
    v128.store(logits + at, f32x4.pmax(f32x4.sub(v128.load(logits + at), v128.load(HIGHEST + at)), least));
  exponentiate(logits, count);
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const odds = v128.load(logits + at);
    addTo(TOTALS + at, odds);
    addTo(MEAN_MOVES + at, f32x4.mul(odds, v128.load(moves + at)));
  }
}

function invertTotals(count: i32): void {
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const inverse = f32x4.div(constant(NUMBERS, At.ONE), v128.load(TOTALS + at));
    v128.store(TOTALS + at, inverse);
    v128.store(MEAN_MOVES + at, f32x4.mul(v128.load(MEAN_MOVES + at), inverse));
  }
}

function addClassSlopes(output: Output, from: usize, count: i32, sums: Slopes): void {
  // prettier-ignore
  const targets = output.targets + from, moves = output.moves + from, residuals = output.residuals + from;
  const zero = f32x4.splat(0);
  // prettier-ignore
  let slope = zero, curvature = zero, errors = zero;
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const target = v128.load(targets + at);
    const expected = f32x4.mul(f32x4.abs(target), f32x4.mul(v128.load(residuals + at), v128.load(TOTALS + at)));
    const residual = f32x4.sub(expected, f32x4.pmax(target, zero));
    const move = f32x4.sub(v128.load(moves + at), v128.load(MEAN_MOVES + at));
    v128.store(residuals + at, residual);
    slope = f32x4.add(slope, f32x4.mul(residual, move));
    curvature = f32x4.add(curvature, f32x4.mul(expected, f32x4.mul(move, move)));
    errors = f32x4.add(errors, f32x4.abs(residual));
  }
  sums.slope += sumOfLanes(slope);
  sums.curvature += sumOfLanes(curvature);
  sums.errors += sumOfLanes(errors);
}

/** Adds weight · p · move to each row's mean move, and that times the move again to its total. */
function addMoments(output: Output, from: usize, count: i32): void {
  // prettier-ignore
  const targets = output.targets + from, moves = output.moves + from, residuals = output.residuals + from;
  const zero = f32x4.splat(0);
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const move = v128.load(moves + at);
    const moved = f32x4.mul(f32x4.add(v128.load(residuals + at), f32x4.pmax(v128.load(targets + at), zero)), move);
    addTo(MEAN_MOVES + at, moved);
    addTo(TOTALS + at, f32x4.mul(moved, move));
  }
}

function squaredErrors(output: Output, from: usize, count: i32): f32 {
  const zero = f32x4.splat(0);
  let sum = zero;
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const target = v128.load(output.targets + from + at);
    const truth = v128.and(f32x4.gt(target, zero), constant(NUMBERS, At.ONE));
    const error = f32x4.sub(f32x4.mul(v128.load(output.moves + from + at), v128.load(TOTALS + at)), truth);
    sum = f32x4.add(sum, f32x4.mul(f32x4.abs(target), f32x4.mul(error, error)));
  }
  return sumOfLanes(sum);
}
