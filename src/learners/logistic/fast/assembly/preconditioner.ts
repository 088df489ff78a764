import { spend } from "../../../../matrix/simd/assembly/pause";
import { solveHessian } from "./cholesky";
import { Design } from "./design";
import { EVERY_ROW, Hessians } from "./hessians";
import { FIRST_DENSE } from "./layout";
import { rowCurvature } from "./loss";
import { Operands } from "./operands";
import { Output } from "./output";
import { bytes, dot, fill, floatAt, setFloat, sum } from "./vectors";

/** The diagonal overstates the curvature of columns that move together; this share of it steers best. */
const TRUST: f32 = 0.3;
/** Nothing may be divided by a total of 0. */
const LEAST_CURVATURE: f32 = 1e-12;
/** The diagonal often ends a fit soon after the Hessians would have been paid for, so they wait this much longer. */
const PATIENCE = 1.6;
/** An estimate is renewed once it has lasted this share of all iterations so far. */
const LIFE = 0.5;

/**
 * An inverse of each output's Hessian, good enough to steer by. Centring the columns on their curvature-weighted means
 * parts the intercept from them exactly. Then the sparse columns get the Hessian's diagonal. So do the dense ones, until
 * the iterations have cost more than their full Hessian would: easy problems never pay for it, and hard ones soon do.
 */
export class Preconditioner {
  private readonly hessians: Hessians;
  /** How many iterations it takes to earn the dense Hessians: from a sample, and from every row. */
  private readonly samplePrice: f64;
  private readonly exactPrice: f64;
  private usesHessians: bool;
  private sinceHessians: f64;
  private sinceDiagonal: f64;
  private age: f64;

  constructor(
    private readonly design: Design,
    private readonly operands: Operands,
    outputs: i32,
  ) {
    const hessians = new Hessians(design);
    this.hessians = hessians;
    const rate = hessians.affordable(outputs) ? PATIENCE / iterationCost(design) : Infinity;
    this.samplePrice = rate * hessians.cost(hessians.usualSample);
    this.exactPrice = rate * hessians.cost(EVERY_ROW);
  }

  /** Makes the next `update` a full one. */
  expire(): void {
    this.sinceDiagonal = Infinity;
    if (this.usesHessians) this.sinceHessians = Infinity;
  }

  /** Called once an iteration. It follows the curvature closely at first, when that changes fast. */
  update(outputs: StaticArray<Output>, count: i32, penalty: f32, hindered: bool): void {
    const design = this.design;
    const age = this.age++;
    // A sample misses outliers, whose share of the Hessian is large and changes with every step.
    const exact = hindered && this.exactPrice <= max(age * LIFE, 1);
    const hessiansDue = ++this.sinceHessians >= (exact ? this.exactPrice : max(this.samplePrice, age * LIFE));
    if (hessiansDue) this.usesHessians = true;
    const needsDiagonal = !this.usesHessians || design.sparse.width > 0;
    const diagonalDue = ++this.sinceDiagonal > age * LIFE + 0.5 && needsDiagonal;
    if (!hessiansDue && !diagonalDue) return;
    for (let k = 0; k < count; k++) {
      findCurvatures(outputs[k], design.rows.fittedSlots);
      spend(design.rows.fittedSlots);
    }
    if (needsDiagonal) this.estimateDiagonals(outputs, count, penalty);
    this.sinceDiagonal = 0;
    if (!hessiansDue) return;
    this.sinceHessians = 0;
    for (let k = 0; k < count; k++) {
      this.hessians.estimate(outputs[k], penalty, exact ? EVERY_ROW : this.hessians.usualSample);
      fill(outputs[k].scales + bytes(FIRST_DENSE), 1, design.dense.width);
    }
  }

  /** Sets the output's `steered` to the inverse Hessian times its gradient. */
  apply(output: Output): void {
    const width = this.design.width;
    // prettier-ignore
    const gradient = output.gradient, means = output.means, scales = output.scales, steered = output.steered;
    const ofIntercept = v128.load32_splat(gradient);
    const first = bytes(FIRST_DENSE);
    for (let at = first; at < bytes(width); at += 16) {
      const centred = f32x4.sub(v128.load(gradient + at), f32x4.mul(v128.load(means + at), ofIntercept));
      v128.store(steered + at, f32x4.mul(v128.load(scales + at), centred));
    }
    if (this.usesHessians) solveHessian(output.hessian, this.design.dense.width, steered + first);
    const total = load<f32>(means) * (this.usesHessians ? 1 : TRUST);
    store<f32>(steered, load<f32>(gradient) / total - f32(dot(means + first, steered + first, width - FIRST_DENSE)));
  }

  /** Of the sparse columns and, until they have their Hessians, of the dense ones. */
  private estimateDiagonals(outputs: StaticArray<Output>, count: i32, penalty: f32): void {
    const design = this.design;
    const operands = this.operands;
    const first = this.usesHessians ? design.sparse.offset : FIRST_DENSE;
    operands.clear();
    for (let k = 0; k < count; k++) {
      fill(outputs[k].means + bytes(first), 0, design.width - first);
      operands.add(outputs[k].means, outputs[k].moves);
    }
    if (!this.usesHessians) design.dense.addTransposed(operands);
    design.sparse.addTransposed(operands, design.sparse.slices.values);
    operands.clear();
    for (let k = 0; k < count; k++) {
      fill(outputs[k].scales + bytes(first), 0, design.width - first);
      operands.add(outputs[k].scales, outputs[k].moves);
    }
    design.sparse.addTransposed(operands, design.sparse.slices.squares);
    for (let k = 0; k < count; k++) {
      if (!this.usesHessians) guessDenseSquares(outputs[k], design);
      finishDiagonal(outputs[k], first, design.width, penalty);
      spend(design.width);
    }
  }
}

/** Leaves each row's curvature h in `moves`, and their sum at the start of `means`. */
function findCurvatures(output: Output, slots: i32): void {
  // prettier-ignore
  const moves = output.moves, residuals = output.residuals, targets = output.targets;
  for (let at: usize = 0; at < bytes(slots); at += 16)
    v128.store(moves + at, inline.always(rowCurvature(v128.load(residuals + at), v128.load(targets + at))));
  store<f32>(output.means, f32(sum(moves, slots)) + LEAST_CURVATURE);
}

/** A dense column's plain variance stands in for its weighted one, which would take another pass. */
function guessDenseSquares(output: Output, design: Design): void {
  const total = load<f32>(output.means);
  for (let j = 0; j < design.dense.columns; j++) {
    const sum = floatAt(output.means, FIRST_DENSE + j);
    const variance = floatAt(design.dense.squares, j) / f32(design.rows.fitted);
    setFloat(output.scales, FIRST_DENSE + j, total * variance + sum * (sum / total));
  }
}

/** From each column's Σ h·x in `means` and Σ h·x² in `scales`, leaves its mean and the inverse of its curvature. */
function finishDiagonal(output: Output, first: i32, end: i32, penalty: f32): void {
  // prettier-ignore
  const means = output.means, scales = output.scales;
  const total = v128.load32_splat(means);
  for (let at = bytes(first); at < bytes(end); at += 16) {
    const sum = v128.load(means + at);
    const squares = v128.load(scales + at);
    const mean = f32x4.div(sum, total);
    const spread = f32x4.pmax(f32x4.sub(squares, f32x4.mul(mean, sum)), f32x4.mul(squares, f32x4.splat(1e-4)));
    const curvature = f32x4.add(f32x4.mul(spread, f32x4.splat(TRUST)), f32x4.splat(penalty));
    v128.store(means + at, mean);
    v128.store(scales + at, f32x4.div(f32x4.splat(1), curvature));
  }
}

/** One output's, in multiply-adds of four lanes: the two products, the loss, and the work on the weights. */
function iterationCost(design: Design): f64 {
  const fitted = f64(design.rows.fitted);
  return (fitted * design.dense.columns) / 2 + design.sparse.slices.entries + 15 * fitted + 5 * design.width + 500;
}
