import type { Work } from "../../../platform/work";
import { inBlocks } from "../../simd/work";
import type { Workspace } from "../../simd/workspace";
import type { Task, TrainingSet } from "../../task";
import { Design } from "./design";
import { Panels } from "./panels";
import { layOutTargets, type Targets } from "./targets";

/** The logit of a lane that only pads a softmax. */
const NEVER = -1e30;
/** About how many multiply-adds a row of four lanes costs in a loss kernel. */
const LOSS_COST = 40;

export interface Slopes {
  slope: number[];
  curvature: number[];
  /** The sum of the residuals' sizes, which is a little under the loss. */
  errors: number[];
}

/** A task's outputs over its rows: the weights so far, and the logits and residuals that they give. */
export class Batch {
  /** The intercepts, then a row for each other column of the design. */
  readonly weights: number;
  readonly logits: number;
  /** How the logits change along the direction being searched. */
  readonly moves: number;
  readonly residuals: number;
  private readonly lengths: number;

  /** The first `fitted` of the task's rows, which need not ascend, are learnt from. The others are held back. */
  static *of(space: Workspace, training: TrainingSet, task: Task, fitted: number, balanced: boolean): Work<Batch> {
    const design = yield* Design.pack(space, training.matrix, task.rows, fitted);
    const panels = new Panels(space, task.outputs.length, task.link === "softmax");
    const targets = layOutTargets(panels, training, task.rows, fitted, task.outputs, balanced);
    yield;
    const batch = new Batch(design, panels, targets, task.rows.length - fitted);
    const { stride } = panels;
    yield* inBlocks(fitted, stride, (first, size) => {
      space.kernels.addProduct(
        design.dense,
        0,
        1,
        batch.weights,
        0,
        panels.from(batch.logits, first),
        stride,
        size,
        1,
        stride,
        1,
      );
    });
    yield* batch.slopesAt(panels.byLane(), () => true);
    return batch;
  }

  private constructor(
    readonly design: Design,
    readonly panels: Panels,
    readonly targets: Targets,
    private readonly held: number,
  ) {
    this.weights = panels.lasting(design.columns);
    this.logits = panels.lasting(design.fitted);
    this.moves = panels.temporary(design.fitted + held);
    this.residuals = panels.lasting(design.fitted);
    this.lengths = panels.temporary(1);
    panels.setRow(this.weights, panels.joint ? NEVER : 0);
    panels.space.heap.set(targets.intercepts, this.weights / 4);
  }

  /** The loss's curvature along the moves, before any step. The residuals give it with no exponentials. */
  *curvatures(): Work<number[]> {
    const { panels, moves, residuals } = this;
    const { sigmoidCurvatures, softmaxCurvatures } = panels.space.kernels;
    const kernel = panels.joint ? softmaxCurvatures : sigmoidCurvatures;
    panels.clear(panels.scratch, 1);
    yield* inBlocks(this.design.fitted, LOSS_COST * panels.width, (first, size) => {
      const at = panels.from(0, first);
      kernel(moves + at, this.targets.panel + at, residuals + at, size, panels.stride, panels.width, panels.scratch);
    });
    return panels.sums(0);
  }

  /** Looks `lengths` along the moves, and leaves the residuals there. Lanes that are not `wanted` may be passed over. */
  *slopesAt(lengths: Float64Array, wanted: (lane: number) => boolean): Work<Slopes> {
    const { panels, logits, moves, residuals } = this;
    const { stride, width, scratch } = panels;
    const { sigmoidSlopes, softmaxSlopes } = panels.space.kernels;
    const targets = this.targets.panel;
    panels.clear(scratch, 3);
    panels.setRow(this.lengths, lengths);
    yield* inBlocks(this.design.fitted, LOSS_COST * width, (first, size) => {
      let at = panels.from(0, first);
      if (panels.joint) {
        softmaxSlopes(logits + at, moves + at, targets + at, residuals + at, size, stride, lengths[0], scratch);
        return;
      }
      for (let lane = 0; lane < width; lane += 4, at += 16) {
        if (!(wanted(lane) || wanted(lane + 1) || wanted(lane + 2) || wanted(lane + 3))) continue;
        sigmoidSlopes(
          logits + at,
          moves + at,
          targets + at,
          residuals + at,
          size,
          stride,
          this.lengths + 4 * lane,
          scratch + 4 * lane,
        );
      }
    });
    return { slope: panels.sums(0), curvature: panels.sums(1), errors: panels.sums(2) };
  }

  /** The weighted Brier score of all outputs, summed over the rows that were held back. */
  *heldBackLoss(): Work<number> {
    const { design, panels, moves } = this;
    const { sigmoidBrier, softmaxBrier } = panels.space.kernels;
    yield* design.multiply(panels, this.weights, moves, design.fitted, this.held);
    let loss = 0;
    yield* inBlocks(this.held, LOSS_COST * panels.stride, (first, size) => {
      const at = panels.from(0, design.fitted + first);
      loss += (panels.joint ? softmaxBrier : sigmoidBrier)(moves + at, this.targets.panel + at, size, panels.stride);
    });
    return loss * this.targets.unit;
  }
}
