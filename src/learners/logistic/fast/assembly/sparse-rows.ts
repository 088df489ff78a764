import { reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { Rows } from "./layout";
import { Operands } from "./operands";
import { Slices } from "./slices";
import { addTransposedSlices, addUnwoven, multiplySlices, PANEL_BYTES, PANEL_VECTORS, weave } from "./sparse-kernels";
import { roundUp } from "./vectors";

/** The panel of this many rows stays in the cache. */
const BLOCK_ROWS = 256;

/** Products with a task's sparse columns, which begin at `offset` in a vector over the columns. */
export class SparseRows {
  /** The columns, padding included. */
  readonly width: i32;
  private readonly byColumn: usize;
  private readonly byRow: usize;

  constructor(
    private readonly rows: Rows,
    readonly slices: Slices,
    readonly offset: i32,
  ) {
    const width = roundUp(slices.columns, 4);
    this.width = width;
    this.byColumn = reserve(f64(PANEL_VECTORS) * width);
    this.byRow = reserve(PANEL_VECTORS * BLOCK_ROWS);
  }

  /** Adds X times each column vector to the slots from `from` up to `to` of its row vector. */
  addProduct(operands: Operands, from: i32, to: i32): void {
    if (this.width === 0) return;
    const slices = this.slices;
    for (let pair = 0; pair < operands.count; pair += PANEL_VECTORS) {
      weave(operands.byColumn, pair, this.offset, this.width, this.byColumn);
      for (let first = from; first < to; first += BLOCK_ROWS) {
        const count = min(BLOCK_ROWS, to - first);
        multiplySlices(slices.startAt(first), count / 4, slices.places, slices.values, this.byColumn, this.byRow);
        addUnwoven(operands.byRow, pair, first, count, this.byRow);
        spend(this.cost(first, count));
      }
    }
  }

  /** Adds Xᵀ times each row vector to its column vector, over the fitted rows. `values` are X's, or their squares. */
  addTransposed(operands: Operands, values: usize): void {
    if (this.width === 0) return;
    const slices = this.slices;
    for (let pair = 0; pair < operands.count; pair += PANEL_VECTORS) {
      memory.fill(this.byColumn, 0, usize(this.width) * PANEL_BYTES);
      for (let first = 0; first < this.rows.fittedSlots; first += BLOCK_ROWS) {
        const count = min(BLOCK_ROWS, this.rows.fittedSlots - first);
        weave(operands.byRow, pair, first, count, this.byRow);
        addTransposedSlices(slices.startAt(first), count / 4, slices.places, values, this.byColumn, this.byRow);
        spend(this.cost(first, count));
      }
      addUnwoven(operands.byColumn, pair, this.offset, this.width, this.byColumn);
    }
  }

  private cost(first: i32, count: i32): f64 {
    const starts = this.slices.startAt(first);
    return f64(load<usize>(starts + count) - load<usize>(starts)) + 8 * count;
  }
}
