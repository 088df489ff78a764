import { spend } from "../../../../matrix/simd/assembly/pause";
import { Design } from "./design";
import { FIRST_DENSE } from "./layout";
import { LineSearch } from "./line-search";
import { Loss, Slopes } from "./loss";
import { Output } from "./output";
import { Team } from "./team";
import { addScaled, bytes, dot, RUN, scaleAndSubtract } from "./vectors";

/** About how many multiply-adds of four lanes a row of one output costs in the loss. */
const LOSS_COST = 10;
/** A step that changes the log of the curvature by less than this followed a parabola, as far as can be told. */
const LEAST_BEND = 0.1;
/** On ordinary columns, a step's decrease over its squared bend is seldom under this share of the loss. */
const USUAL_SUPPORT = 0.1;
/** Single precision bears no tolerance much finer than this share of the given one. */
const FINEST_SHARE = 1e-3;

/** How the conjugate gradients stand on one problem: a sigmoid output, or all the outputs of a softmax. */
export class Descent {
  done: bool;
  /** Whether a few outlying rows have been seen to hold the steps back. */
  hindered: bool;
  readonly outputs: StaticArray<Output>;
  private readonly search: LineSearch = new LineSearch();
  private readonly sums: Slopes = new Slopes();
  /** Whether the next direction starts afresh. */
  private fresh: bool;
  private slope: f64;
  private lastDecrease: f64;
  /** About how much loss the rows have that held a step back, at the least so far. */
  private support: f64;
  /** ‖w‖², without the intercepts. */
  private squaredNorm: f64;

  constructor(
    private readonly design: Design,
    private readonly loss: Loss,
    private readonly team: Team,
  ) {
    this.outputs = loss.outputs;
  }

  /** Readies it to go on from its weights under another penalty. */
  reopen(): void {
    this.done = this.hindered = false;
    this.fresh = true;
    this.lastDecrease = 0;
    this.support = Infinity;
  }

  /** Sets the next direction from the steered gradient, by the rule of Hestenes and Stiefel. */
  turn(): void {
    const outputs = this.outputs;
    const width = this.design.width;
    const team = this.team;
    for (let k = 0; k < outputs.length; k++) {
      team.add(k, 0, dot(outputs[k].steered, outputs[k].gradient, width));
      team.add(k, 1, dot(outputs[k].steered, outputs[k].lastGradient, width));
      spend(width);
    }
    team.addUp();
    const now = team.total(0);
    const before = team.total(1);
    const endSlope = this.search.endSlope;
    const share = (now - before) / (endSlope - this.search.startSlope);
    const kept = !this.fresh && share > 0 && share * endSlope < now / 2 ? share : 0;
    this.slope = kept * endSlope - now;
    for (let k = 0; k < outputs.length; k++)
      scaleAndSubtract(outputs[k].direction, f32(kept), outputs[k].steered, width);
  }

  /** Moves to the lowest point along the direction, and is done if about `tolerance` of the loss is left to gain. */
  descend(penalty: f64, tolerance: f64, iteration: i32): void {
    const outputs = this.outputs;
    const design = this.design;
    const search = this.search;
    const team = this.team;
    for (let k = 0; k < outputs.length; k++) {
      const direction = outputs[k].direction + bytes(FIRST_DENSE);
      team.add(k, 0, dot(outputs[k].weights + bytes(FIRST_DENSE), direction, design.width - FIRST_DENSE));
      team.add(k, 1, dot(direction, direction, design.width - FIRST_DENSE));
      spend(design.width);
    }
    team.addUp();
    const along = team.total(0);
    const squared = team.total(1);
    const falls = this.slope <= -1e-14;
    const startCurvature = falls ? this.curvature() + penalty * squared : 0;
    search.start(this.slope, falls ? min(-this.slope / startCurvature, 100) : 0);
    while (!search.settled) {
      const sums = this.lookAt(search.length);
      search.observe(sums.slope + penalty * (along + search.length * squared), sums.curvature + penalty * squared);
    }
    const length = search.length;
    for (let k = 0; k < outputs.length && length > 0; k++) {
      addScaled(outputs[k].weights, f32(length), outputs[k].direction, design.width);
      addScaled(outputs[k].logits, f32(length), outputs[k].moves, design.rows.fittedSlots);
      spend(design.width + design.rows.fittedSlots);
    }
    this.squaredNorm += length * (2 * along + length * squared);
    const loss = this.sums.errors + (penalty * this.squaredNorm) / 2;
    if (length > 0) this.noteSupport(Math.log((this.sums.curvature + penalty * squared) / startCurvature));
    const atStake = max(min(loss, this.support / USUAL_SUPPORT), FINEST_SHARE * loss);
    this.hindered = atStake < loss;
    // The slower the descent has been, the more of it is left after a step of a given size.
    const slowness = 1 + f64(iteration * iteration) / (15 * 15);
    const smallGain = tolerance * min(atStake + 1e-3, (loss + 1e-3) / slowness);
    // One short step can be chance, so the one before it counts too.
    this.done = length === 0 || max(search.decrease, this.lastDecrease / 30) <= smallGain;
    this.lastDecrease = search.decrease;
    this.fresh = false;
  }

  /** Looks so far along the moves, and leaves the residuals there. */
  lookAt(length: f64): Slopes {
    const slots = this.design.rows.fittedSlots;
    const sums = this.sums;
    sums.slope = sums.curvature = sums.errors = 0;
    for (let first = 0; first < slots; first += RUN) {
      this.loss.addSlopes(f32(length), first, min(RUN, slots - first), sums);
      this.spendOnRun(slots - first);
    }
    return sums;
  }

  /** The Brier score on the held rows, whose logits must be in `moves`. */
  heldBackLoss(): f64 {
    const rows = this.design.rows;
    let loss: f64 = 0;
    for (let first = rows.fittedSlots; first < rows.slots; first += RUN) {
      loss += this.loss.brier(first, min(RUN, rows.slots - first));
      this.spendOnRun(rows.slots - first);
    }
    return loss;
  }

  /**
   * If the curvature changes much over a step that gains little, a few outlying rows hold that curvature. They keep the
   * steps short while much is still to be gained, so progress is then judged against their loss, not against the whole.
   */
  private noteSupport(bend: f64): void {
    if (abs(bend) > LEAST_BEND) this.support = min(this.support, this.search.decrease / (bend * bend));
  }

  private curvature(): f64 {
    const slots = this.design.rows.fittedSlots;
    let curvature: f64 = 0;
    for (let first = 0; first < slots; first += RUN) {
      curvature += this.loss.curvature(first, min(RUN, slots - first));
      this.spendOnRun(slots - first);
    }
    return curvature;
  }

  private spendOnRun(rowsLeft: i32): void {
    spend(f64(LOSS_COST * min(RUN, rowsLeft)) * this.outputs.length);
  }
}
