import { allocate, reserve } from "../../../../matrix/simd/assembly/memory";
import { Design } from "./design";

/** All the vectors of one output. */
export class Output {
  // Over the columns.
  readonly weights: usize;
  gradient: usize;
  lastGradient: usize;
  /** The gradient times the preconditioner. */
  readonly steered: usize;
  readonly direction: usize;
  /** The preconditioner's: the rows' total curvature, and then each column's mean, weighted by curvature. */
  readonly means: usize;
  /** The preconditioner's diagonal. */
  readonly scales: usize;
  /** The preconditioner's Cholesky factor for the dense columns, or 0. */
  hessian: usize;

  // Over the rows.
  /** Each row's weight: as it is for a positive row, negated for a negative one, 0 if unused. */
  readonly targets: usize;
  readonly logits: usize;
  /** How the logits change along the direction. Between searches it is spare. */
  readonly moves: usize;
  /** weight · (p − y). */
  readonly residuals: usize;

  constructor(design: Design) {
    this.weights = allocate(design.width);
    this.gradient = allocate(design.width);
    this.lastGradient = allocate(design.width);
    this.steered = allocate(design.width);
    this.direction = allocate(design.width);
    this.means = allocate(design.width);
    this.scales = allocate(design.width);
    this.targets = reserve(design.rows.slots);
    this.logits = reserve(design.rows.fittedSlots);
    this.moves = allocate(design.rows.slots);
    this.residuals = reserve(design.rows.fittedSlots);
  }
}
