import type { Work } from "../../../platform/work";
import { inBlocks } from "../../simd/work";
import { DenseHessians } from "./dense-hessians";
import type { Design } from "./design";
import type { Panels } from "./panels";

/** The diagonal overstates the curvature of columns that move together; this share of it steers best. */
const TRUST = 0.3;
/** Lanes that only pad the panels have none, and must not divide by it. */
const LEAST_CURVATURE = 1e-12;
/** The diagonal often ends a fit soon after the Hessians would have been paid for, so they wait this much longer. */
const PATIENCE = 1.6;
/** After n iterations, the diagonal is kept for n / 4 more and the Hessians for n / 2. */
const DIAGONAL_LIFE = 0.25;
const HESSIAN_LIFE = 0.5;

/**
 * An inverse of each output's Hessian, good enough to steer by. Centring the columns on their curvature-weighted means
 * parts the intercept from them exactly. Then the sparse columns get the Hessian's diagonal. So do the dense ones, until
 * the iterations have cost more than their full Hessian would: easy problems never pay for it, and hard ones soon do.
 */
export class Preconditioner {
  /** Each lane's total curvature, then a row for each column's mean. */
  private readonly means: number;
  private readonly scales: number;
  private hessians: DenseHessians | undefined;
  /** How many iterations it takes to earn an estimate of the dense Hessians. */
  private readonly hessianPrice: number;
  private sinceHessians = 0;
  private sinceDiagonal = Infinity;
  private age = 0;

  constructor(
    private readonly design: Design,
    private readonly panels: Panels,
  ) {
    this.means = panels.lasting(design.columns);
    this.scales = panels.lasting(design.columns);
    this.hessianPrice = DenseHessians.affordable(design, panels)
      ? (PATIENCE * DenseHessians.cost(design) * panels.count) / iterationCost(design, panels)
      : Infinity;
  }

  /** Makes the next `update` a full one. */
  expire(): void {
    this.sinceDiagonal = Infinity;
    if (this.hessians !== undefined) this.sinceHessians = Infinity;
  }

  /** Called once an iteration. It follows the curvature closely at first, when that changes fast. `spare` is overwritten. */
  *update(
    residuals: number,
    targets: number,
    spare: number,
    penalty: number,
    lanes: readonly { done: boolean }[],
  ): Work {
    const { design, panels } = this;
    const age = this.age++;
    const hessiansDue = ++this.sinceHessians >= Math.max(this.hessianPrice, age * HESSIAN_LIFE);
    const diagonalDue =
      ++this.sinceDiagonal > age * DIAGONAL_LIFE + 0.5 &&
      (this.hessians === undefined || design.sparseColumns.length > 0);
    if (!hessiansDue && !diagonalDue) return;
    yield* inBlocks(design.fitted, panels.width, (first, size) => {
      const at = panels.from(0, first);
      panels.space.kernels.rowCurvatures(residuals + at, targets + at, spare + at, size, panels.stride, panels.width);
    });
    if (hessiansDue) this.hessians ??= new DenseHessians(design, panels);
    panels.setRow(this.means, LEAST_CURVATURE);
    if (this.hessians === undefined || design.sparseColumns.length > 0) yield* this.estimateDiagonal(spare, penalty);
    else yield* design.addSums(panels, spare, this.means);
    this.sinceDiagonal = 0;
    if (this.hessians === undefined) return;
    panels.space.heap.fill(1, panels.index(this.scales, 1, 0), panels.index(this.scales, 1 + design.denseColumns, 0));
    if (!hessiansDue) return;
    this.sinceHessians = 0;
    for (let lane = 0; lane < lanes.length; lane++) {
      if (!lanes[lane].done) this.hessians.estimate(lane, spare, this.means, penalty);
      yield;
    }
  }

  private *estimateDiagonal(curvatures: number, penalty: number): Work {
    const { design, panels, means, scales } = this;
    const { heap, kernels } = panels.space;
    panels.clear(panels.from(means, 1), design.columns - 1);
    panels.clear(scales, design.columns);
    yield* design.addTransposed(panels, curvatures, means);
    yield* design.addSquaresTransposed(panels, curvatures, scales);
    for (let lane = 0; lane < panels.width; lane++) {
      const total = heap[panels.index(means, 0, lane)];
      // A dense column's plain variance stands in for its weighted one, which would take another pass.
      for (let j = 0; j < design.denseColumns; j++) {
        const at = panels.index(0, 1 + j, lane);
        heap[scales / 4 + at] =
          (total * heap[design.squares / 4 + j]) / design.fitted + heap[means / 4 + at] ** 2 / total;
      }
    }
    yield* inBlocks(design.columns - 1, 2 * panels.width, (first, size) => {
      const at = panels.from(0, 1 + first);
      kernels.finishDiagonal(means + at, scales + at, means, size, panels.stride, panels.width, penalty, TRUST);
    });
  }

  /** Sets `out` to the inverse Hessian times `gradient`. */
  *apply(gradient: number, out: number, lanes: readonly { done: boolean }[]): Work {
    const { design, panels, means, scales } = this;
    const { stride, width, scratch } = panels;
    const { heap, kernels } = panels.space;
    yield* inBlocks(design.columns - 1, width, (first, size) => {
      const at = panels.from(0, 1 + first);
      kernels.applyDiagonal(gradient + at, means + at, scales + at, gradient, out + at, size, stride, width);
    });
    if (this.hessians !== undefined) {
      for (let lane = 0; lane < lanes.length; lane++) if (!lanes[lane].done) this.hessians.solve(lane, out);
    }
    panels.clear(scratch, 1);
    kernels.addLaneDots(panels.from(means, 1), panels.from(out, 1), design.columns - 1, stride, width, scratch);
    for (let lane = 0; lane < width; lane++)
      heap[out / 4 + lane] =
        heap[gradient / 4 + lane] / (heap[means / 4 + lane] * (this.hessians ? 1 : TRUST)) - heap[scratch / 4 + lane];
    // Softmax is blind to what all outputs share, and its best weights share nothing.
    if (panels.joint) {
      yield* inBlocks(design.columns, width, (first, size) =>
        kernels.centreLanes(panels.from(out, first), size, stride, panels.count),
      );
    }
  }

  swap(first: number, second: number): void {
    this.hessians?.swap(first, second);
  }
}

/** In multiply-adds of four lanes: the two products, the loss, the work on the weights, and the calls themselves. */
function iterationCost({ fitted, denseColumns, entries, columns }: Design, { stride }: Panels): number {
  return ((fitted * denseColumns) / 2 + entries + 15 * fitted + 5 * columns) * stride + 20_000;
}
