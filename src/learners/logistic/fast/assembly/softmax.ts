import { reserve } from "../../../../matrix/simd/assembly/memory";
import { addTo, constant, sumOfLanes } from "../../../../matrix/simd/assembly/registers";
import { exponentiate } from "./exponential";
import { At, Loss, NUMBERS, Slopes } from "./loss";
import { Output } from "./output";
import { Team } from "./team";
import { bytes, fill } from "./vectors";

/** The loss of outputs of which each row is positive for exactly one. Runs must be taken in order, from slot 0. */
export class Softmax extends Loss {
  /* For each row of a stretch, what is gathered over the classes. The mean moves follow the totals at once. */
  private readonly highest: usize;
  private readonly totals: usize;
  private meanMoves: usize;

  constructor(
    outputs: StaticArray<Output>,
    private readonly team: Team,
    private readonly fittedSlots: i32,
  ) {
    super(outputs);
    this.highest = reserve(team.stretch);
    this.totals = reserve(2 * team.stretch);
  }

  addSlopes(length: f32, first: i32, count: i32, sums: Slopes): void {
    const outputs = this.outputs;
    const team = this.team;
    const place = bytes(first % team.stretch);
    if (place === 0) this.gatherOdds(length, first, min(team.stretch, this.fittedSlots - first), false);
    for (let k = 0; k < outputs.length; k++)
      addClassSlopes(outputs[k], bytes(first), count, this.totals + place, this.meanMoves + place, team, k);
    if (first + count < this.fittedSlots) return;
    team.addUp();
    sums.slope = team.total(0);
    sums.curvature = team.total(1);
    sums.errors = team.total(2);
  }

  /** Each row's weight times the variance of its moves under p. */
  curvature(first: i32, count: i32): f64 {
    const outputs = this.outputs;
    const from = bytes(first);
    const place = bytes(first % this.team.stretch);
    if (place === 0) {
      const rows = min(this.team.stretch, this.fittedSlots - first);
      this.receiveTotals(rows);
      for (let k = 0; k < outputs.length; k++) addMoments(outputs[k], from, rows, this.totals, this.meanMoves);
      this.team.complete(this.totals, 2 * rows);
    }
    const totals = this.totals + place;
    const meanMoves = this.meanMoves + place;
    let sum = f32x4.splat(0);
    for (let at: usize = 0; at < bytes(count); at += 16) {
      const weight = f32x4.add(
        f32x4.abs(v128.load(outputs[0].targets + from + at)),
        constant(NUMBERS, At.LEAST_WEIGHT),
      );
      const moved = v128.load(meanMoves + at);
      const spread = f32x4.sub(v128.load(totals + at), f32x4.div(f32x4.mul(moved, moved), weight));
      sum = f32x4.add(sum, f32x4.pmax(spread, f32x4.splat(0)));
    }
    return sumOfLanes(sum);
  }

  brier(first: i32, count: i32): f64 {
    this.gatherOdds(0, first, count, true);
    for (let k = 0; k < this.outputs.length; k++)
      this.team.add(k, 0, squaredErrors(this.outputs[k], bytes(first), count, this.totals));
    this.team.addUp();
    return this.team.total(0);
  }

  /**
   * Leaves each class's odds in its `residuals`, and for each row 1 / their total, and the mean move.
   * Rows that are held back have their logits in `moves`, and get their odds there.
   */
  private gatherOdds(length: f32, first: i32, count: i32, heldBack: bool): void {
    const outputs = this.outputs;
    const from = bytes(first);
    fill(this.totals, -Infinity, count);
    for (let k = 0; k < outputs.length; k++) {
      const logits = (heldBack ? outputs[k].moves : outputs[k].logits) + from;
      step(logits, length, outputs[k].moves + from, oddsOf(outputs[k], heldBack) + from, count, this.totals);
    }
    fill(this.highest, -Infinity, count);
    this.team.receive(this.highest, count);
    raise(this.highest, this.totals, count);
    this.team.complete(this.highest, count);
    for (let k = 0; k < outputs.length; k++) findOdds(oddsOf(outputs[k], heldBack) + from, count, this.highest);
    this.receiveTotals(count);
    for (let k = 0; k < outputs.length; k++)
      addOdds(oddsOf(outputs[k], heldBack) + from, outputs[k].moves + from, count, this.totals, this.meanMoves);
    this.team.complete(this.totals, 2 * count);
    invertTotals(count, this.totals, this.meanMoves);
  }

  private receiveTotals(count: i32): void {
    this.meanMoves = this.totals + bytes(count);
    fill(this.totals, 0, 2 * count);
    this.team.receive(this.totals, 2 * count);
  }
}

function oddsOf(output: Output, heldBack: bool): usize {
  return heldBack ? output.moves : output.residuals;
}

function raise(highest: usize, others: usize, count: i32): void {
  for (let at: usize = 0; at < bytes(count); at += 16)
    v128.store(highest + at, f32x4.pmax(v128.load(highest + at), v128.load(others + at)));
}

/** out = logits + length · moves. */
function step(logits: usize, length: f32, moves: usize, out: usize, count: i32, highest: usize): void {
  const times = f32x4.splat(length);
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const logit = f32x4.add(v128.load(logits + at), f32x4.mul(times, v128.load(moves + at)));
    v128.store(out + at, logit);
    v128.store(highest + at, f32x4.pmax(v128.load(highest + at), logit));
  }
}

/** Turns a class's logits into its odds against each row's likeliest class. */
function findOdds(logits: usize, count: i32, highest: usize): void {
  const least = constant(NUMBERS, At.LEAST_LOGIT);
  for (let at: usize = 0; at < bytes(count); at += 16)
    v128.store(logits + at, f32x4.pmax(f32x4.sub(v128.load(logits + at), v128.load(highest + at)), least));
  exponentiate(logits, count);
}

function addOdds(ofClass: usize, moves: usize, count: i32, totals: usize, meanMoves: usize): void {
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const odds = v128.load(ofClass + at);
    addTo(totals + at, odds);
    addTo(meanMoves + at, f32x4.mul(odds, v128.load(moves + at)));
  }
}

function invertTotals(count: i32, totals: usize, meanMoves: usize): void {
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const inverse = f32x4.div(constant(NUMBERS, At.ONE), v128.load(totals + at));
    v128.store(totals + at, inverse);
    v128.store(meanMoves + at, f32x4.mul(v128.load(meanMoves + at), inverse));
  }
}

function addClassSlopes(
  output: Output,
  from: usize,
  count: i32,
  totals: usize,
  meanMoves: usize,
  team: Team,
  k: i32,
): void {
  // prettier-ignore
  const targets = output.targets + from, moves = output.moves + from, residuals = output.residuals + from;
  const zero = f32x4.splat(0);
  // prettier-ignore
  let slope = zero, curvature = zero, errors = zero;
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const target = v128.load(targets + at);
    const expected = f32x4.mul(f32x4.abs(target), f32x4.mul(v128.load(residuals + at), v128.load(totals + at)));
    const residual = f32x4.sub(expected, f32x4.pmax(target, zero));
    const move = f32x4.sub(v128.load(moves + at), v128.load(meanMoves + at));
    v128.store(residuals + at, residual);
    slope = f32x4.add(slope, f32x4.mul(residual, move));
    curvature = f32x4.add(curvature, f32x4.mul(expected, f32x4.mul(move, move)));
    errors = f32x4.add(errors, f32x4.abs(residual));
  }
  team.add(k, 0, sumOfLanes(slope));
  team.add(k, 1, sumOfLanes(curvature));
  team.add(k, 2, sumOfLanes(errors));
}

/** Adds weight · p · move to each row's mean move, and that times the move again to its total. */
function addMoments(output: Output, from: usize, count: i32, totals: usize, meanMoves: usize): void {
  // prettier-ignore
  const targets = output.targets + from, moves = output.moves + from, residuals = output.residuals + from;
  const zero = f32x4.splat(0);
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const move = v128.load(moves + at);
    const moved = f32x4.mul(f32x4.add(v128.load(residuals + at), f32x4.pmax(v128.load(targets + at), zero)), move);
    addTo(meanMoves + at, moved);
    addTo(totals + at, f32x4.mul(moved, move));
  }
}

function squaredErrors(output: Output, from: usize, count: i32, totals: usize): f32 {
  const zero = f32x4.splat(0);
  let sum = zero;
  for (let at: usize = 0; at < bytes(count); at += 16) {
    const target = v128.load(output.targets + from + at);
    const truth = v128.and(f32x4.gt(target, zero), constant(NUMBERS, At.ONE));
    const error = f32x4.sub(f32x4.mul(v128.load(output.moves + from + at), v128.load(totals + at)), truth);
    sum = f32x4.add(sum, f32x4.mul(f32x4.abs(target), f32x4.mul(error, error)));
  }
  return sumOfLanes(sum);
}
