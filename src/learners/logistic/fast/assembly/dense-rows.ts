import { allocate } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { addTo } from "../../../../matrix/simd/assembly/registers";
import { addTransposedOne, addTransposedTwo, multiplyOne, multiplyTwo } from "./dense-kernels";
import { FIRST_DENSE, Rows } from "./layout";
import { Operands } from "./operands";
import { bytes, fill, roundUp } from "./vectors";

/** A block of rows this large stays in the cache while every output passes over it. */
const BLOCK_FLOATS = 4096;
const FEWEST_BLOCK_ROWS = 32;

/** A task's dense columns, less their means: single precision could not bear a large offset. */
export class DenseRows {
  /** The floats in a row, padding included. */
  readonly width: i32;
  readonly values: usize;
  /** Each column's mean, and its sum of squares about that mean, over the fitted rows. */
  readonly means: usize;
  readonly squares: usize;
  private readonly blockRows: i32;

  constructor(
    private readonly rows: Rows,
    readonly columns: i32,
  ) {
    const width = roundUp(columns, 4);
    this.width = width;
    this.values = allocate(f64(rows.slots) * width);
    this.means = allocate(width);
    this.squares = allocate(width);
    this.blockRows = roundUp(max(BLOCK_FLOATS / max(width, 1), FEWEST_BLOCK_ROWS), 8);
  }

  rowAt(slot: i32): usize {
    return this.values + usize(slot) * bytes(this.width);
  }

  /** Called once the rows have been written. */
  centre(): void {
    const rows = this.rows;
    const stride = bytes(this.width);
    if (stride === 0) return;
    const shares = allocate(this.blockRows);
    fill(shares, 1 / f32(rows.fitted), this.blockRows);
    for (let first = 0; first < rows.fittedSlots; first += this.blockRows) {
      const end = min(first + this.blockRows, rows.fittedSlots);
      addTransposedOne(this.rowAt(first), this.rowAt(end), stride, shares, this.means);
      spend(this.blockRows * this.width);
    }
    const unwanted = allocate(this.width);
    for (let place = 0; place < rows.count; place++) {
      const squares = place < rows.fitted ? this.squares : unwanted;
      centreRow(this.rowAt(rows.slotAt(place)), stride, this.means, squares);
      spend(this.width);
    }
  }

  /** Sets the slots from `from` up to `to` of each row vector to the intercept plus X times its column vector. */
  multiply(operands: Operands, from: i32, to: i32): void {
    const stride = bytes(this.width);
    const dense = bytes(FIRST_DENSE);
    for (let first = from; first < to; first += this.blockRows) {
      const count = min(this.blockRows, to - first);
      const x = this.rowAt(first);
      const end = this.rowAt(first + count);
      for (let pair = 0; pair < operands.count; pair += 2) {
        const v = operands.byColumn.at(pair, 0);
        const w = operands.byColumn.at(pair + 1, 0);
        const vOut = operands.byRow.at(pair, first);
        const wOut = operands.byRow.at(pair + 1, first);
        if (stride === 0) {
          fill(vOut, load<f32>(v), count);
          fill(wOut, load<f32>(w), count);
        } else if (pair + 1 === operands.count) multiplyOne(x, end, stride, v + dense, load<f32>(v), vOut);
        else multiplyTwo(x, end, stride, v + dense, w + dense, load<f32>(v), load<f32>(w), vOut, wOut);
      }
      spend((f64(count) * this.width * operands.count) / 4);
    }
  }

  /** Adds Xᵀ times each row vector to its column vector, over the fitted rows. */
  addTransposed(operands: Operands): void {
    const stride = bytes(this.width);
    if (stride === 0) return;
    for (let first = 0; first < this.rows.fittedSlots; first += this.blockRows) {
      const count = min(this.blockRows, this.rows.fittedSlots - first);
      const x = this.rowAt(first);
      const end = this.rowAt(first + count);
      for (let pair = 0; pair < operands.count; pair += 2) {
        const q = operands.byRow.at(pair, first);
        const r = operands.byRow.at(pair + 1, first);
        const qSums = operands.byColumn.at(pair, FIRST_DENSE);
        const rSums = operands.byColumn.at(pair + 1, FIRST_DENSE);
        if (pair + 1 === operands.count) addTransposedOne(x, end, stride, q, qSums);
        else addTransposedTwo(x, end, stride, q, r, qSums, rSums);
      }
      spend((f64(count) * this.width * operands.count) / 4);
    }
  }
}

function centreRow(row: usize, stride: usize, means: usize, squares: usize): void {
  for (let j: usize = 0; j < stride; j += 16) {
    const centred = f32x4.sub(v128.load(row + j), v128.load(means + j));
    v128.store(row + j, centred);
    addTo(squares + j, f32x4.mul(centred, centred));
  }
}
