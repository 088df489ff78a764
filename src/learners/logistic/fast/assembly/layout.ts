import { roundUp } from "./vectors";

/** A vector over the columns has the intercept, zeros up to this index, the dense columns, and then the sparse ones. */
export const FIRST_DENSE = 8;

/** A vector over the rows has a slot for each fitted row, then for each held one. Both runs are padded to eights. */
export class Rows {
  /** The first held slot. */
  readonly fittedSlots: i32;
  readonly slots: i32;

  constructor(
    readonly count: i32,
    readonly fitted: i32,
  ) {
    this.fittedSlots = roundUp(fitted, 8);
    this.slots = roundUp(fitted, 8) + roundUp(count - fitted, 8);
  }

  /** The slot of the row that comes at this place in the order. */
  slotAt(place: i32): i32 {
    return place < this.fitted ? place : place - this.fitted + this.fittedSlots;
  }
}
