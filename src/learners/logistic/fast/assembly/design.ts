import { DenseRows } from "./dense-rows";
import { FIRST_DENSE, Rows } from "./layout";
import { Operands } from "./operands";
import { Slices } from "./slices";
import { SparseRows } from "./sparse-rows";
import { roundUp, sum } from "./vectors";

/** A task's rows as one matrix X: the intercept's ones, the dense columns and the sparse ones. */
export class Design {
  readonly dense: DenseRows;
  readonly sparse: SparseRows;
  /** The length of a vector over the columns. */
  readonly width: i32;

  constructor(
    readonly rows: Rows,
    denseColumns: i32,
    slices: Slices,
  ) {
    const dense = new DenseRows(rows, denseColumns);
    const sparse = new SparseRows(rows, slices, FIRST_DENSE + dense.width);
    this.dense = dense;
    this.sparse = sparse;
    this.width = roundUp(sparse.offset + sparse.width, 8);
  }

  /** Sets the slots from `from` up to `to` of each row vector to X times its column vector. */
  multiply(operands: Operands, from: i32, to: i32): void {
    this.dense.multiply(operands, from, to);
    this.sparse.addProduct(operands, from, to);
  }

  /** Adds Xᵀ times each row vector to its column vector, over the fitted rows. The intercept's entry is overwritten. */
  addTransposed(operands: Operands): void {
    this.dense.addTransposed(operands);
    this.sparse.addTransposed(operands, this.sparse.slices.values);
    for (let pair = 0; pair < operands.count; pair++)
      store<f32>(operands.byColumn.at(pair, 0), f32(sum(operands.byRow.at(pair, 0), this.rows.fittedSlots)));
  }
}
