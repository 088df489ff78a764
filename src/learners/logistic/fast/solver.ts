import type { Work } from "../../../platform/work";
import { padded } from "../../simd/workspace";
import type { Batch } from "./batch";
import { Lane } from "./lane";
import { Preconditioner } from "./preconditioner";

const MOST_ITERATIONS = 1000;

/**
 * Minimises Σ weight · loss + ‖w‖² / 2C for a batch of outputs in step, by preconditioned conjugate gradients.
 * An iteration passes over the features twice, for the gradient and for the direction's effect on the logits.
 * The line search then needs the logits alone, so it can afford to be nearly exact.
 */
export class Solver {
  /** In the panels' order. */
  readonly lanes: Lane[];
  private readonly preconditioner: Preconditioner;
  private readonly direction: number;
  private readonly steered: number;
  private gradient: number;
  private lastGradient: number;
  /** The factors of the last direction and of the steered gradient in the next direction. */
  private readonly kept: Float64Array;
  private readonly added: Float64Array;
  private readonly lengths: Float64Array;

  constructor(readonly batch: Batch) {
    const { design, panels } = batch;
    this.lanes = Array.from({ length: panels.count }, (_, output) => new Lane(output));
    this.kept = panels.byLane();
    this.added = panels.byLane();
    this.lengths = panels.byLane();
    this.preconditioner = new Preconditioner(design, panels);
    this.direction = panels.lasting(design.columns);
    this.steered = panels.temporary(design.columns);
    this.gradient = panels.lasting(design.columns);
    this.lastGradient = panels.lasting(design.columns);
  }

  /** Goes on from the weights so far, until each output is within about `tolerance` of its least loss, as a share. */
  *solve(C: number, tolerance: number): Work {
    const { design, panels, residuals, moves, targets } = this.batch;
    const penalty = Math.min(Math.max(1 / (C * targets.unit), 1e-12), 1e12);
    for (const lane of this.lanes) lane.reopen();
    this.preconditioner.expire();
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const lanes = this.dropFinished();
      if (lanes.length === 0) break;
      yield* this.findGradient(penalty);
      yield* this.preconditioner.update(residuals, targets.panel, moves, penalty, lanes);
      yield* this.preconditioner.apply(this.gradient, this.steered, lanes);
      yield* this.turn(lanes);
      yield* design.multiply(panels, this.direction, moves, 0, design.fitted);
      // The slower the descent has been, the more of it is left after a step of a given size.
      yield* this.descend(lanes, penalty, tolerance / (1 + (iteration / 15) ** 2));
      yield;
    }
    panels.width = panels.stride;
  }

  private *findGradient(penalty: number): Work {
    const { design, panels, weights, residuals } = this.batch;
    const spare = this.lastGradient;
    this.lastGradient = this.gradient;
    this.gradient = spare;
    yield* panels.combine(this.gradient, 0, weights, penalty, design.columns);
    panels.clear(this.gradient, 1);
    yield* design.addTransposed(panels, residuals, this.gradient);
  }

  /** Sets the next direction. */
  private *turn(lanes: readonly Lane[]): Work {
    const { design, panels } = this.batch;
    const now = yield* panels.dots(this.steered, this.gradient, design.columns);
    const before = yield* panels.dots(this.steered, this.lastGradient, design.columns);
    lanes.forEach((lane, i) => {
      this.kept[i] = lane.turn(now[i], before[i]);
      this.added[i] = lane.done ? 0 : -1;
    });
    yield* panels.combine(this.direction, this.kept, this.steered, this.added, design.columns);
  }

  /** Moves each lane to the lowest point along its direction, and marks those that have arrived. */
  private *descend(lanes: readonly Lane[], penalty: number, tolerance: number): Work {
    const { lengths } = this;
    const { design, panels, weights, logits, moves } = this.batch;
    const penalised = panels.from(this.direction, 1);
    const along = yield* panels.dots(panels.from(weights, 1), penalised, design.columns - 1);
    const squared = yield* panels.dots(penalised, penalised, design.columns - 1);
    const curvatures = yield* this.batch.curvatures();
    lanes.forEach((lane, i) => (lengths[i] = lane.startSearch(along[i], squared[i], curvatures[i], penalty)));
    const searching = (i: number): boolean => i < lanes.length && lanes[i].searching;
    while (lanes.some((lane) => lane.searching)) {
      const { slope, curvature, errors } = yield* this.batch.slopesAt(lengths, searching);
      lanes.forEach((lane, i) => (lengths[i] = lane.observe(slope[i], curvature[i], errors[i], penalty)));
    }
    yield* panels.combine(weights, 1, this.direction, lengths, design.columns);
    yield* panels.combine(logits, 1, moves, lengths, design.fitted);
    lanes.forEach((lane) => lane.arrive(penalty, tolerance));
  }

  /** Narrows the panels where that saves a register, and gives the lanes that are left in them. */
  private dropFinished(): Lane[] {
    const { lanes } = this;
    const { panels } = this.batch;
    const width = padded(lanes.reduce((count, { done }) => count + Number(!done), 0));
    for (let free = 0, last = Math.min(panels.width, lanes.length) - 1; last >= width; last--) {
      if (lanes[last].done) continue;
      while (!lanes[free].done) free++;
      [lanes[free], lanes[last]] = [lanes[last], lanes[free]];
      panels.swap(free, last);
      this.preconditioner.swap(free, last);
    }
    panels.width = width;
    return lanes.slice(0, width);
  }
}
