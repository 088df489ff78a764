import type { DenseBlock, Matrix, SparseBlock } from "../../../data/matrix";
import type { Work } from "../../../platform/work";
import { restrictSparse } from "../../linear/restrict";
import { inBlocks } from "../../simd/work";
import { padded, type Workspace } from "../../simd/workspace";
import type { Panels } from "./panels";

type Compressed = { starts: number; indices: number; values: number };

/**
 * A task's rows, laid out for the kernels. Its columns are the intercept's ones, the dense columns less their means
 * (single precision could not bear a large offset), and the sparse columns that the rows use.
 */
export class Design {
  readonly columns: number;
  readonly entries: number;
  readonly dense: number;
  readonly denseStride: number;
  /** The addresses of each dense column's mean and of its sum of squares about that mean, over the fitted rows. */
  readonly means: number;
  readonly squares: number;
  private readonly byRow: Compressed;
  private readonly byColumn: Compressed;
  private readonly byColumnSquared: Compressed;

  /** The first `fitted` of the rows are learnt from. Any others are only scored. */
  static *pack(space: Workspace, matrix: Matrix, rows: Int32Array, fitted: number): Work<Design> {
    const { block, sparseColumns } = restrictSparse(matrix.sparse, rows);
    yield;
    const design = new Design(space, matrix.dense.columns, block, sparseColumns, fitted);
    yield;
    yield* design.copyDense(matrix.dense, rows);
    if (design.denseColumns > 0) yield* design.centre(rows.length);
    return design;
  }

  private constructor(
    private readonly space: Workspace,
    readonly denseColumns: number,
    block: SparseBlock,
    readonly sparseColumns: Int32Array,
    readonly fitted: number,
  ) {
    this.columns = 1 + this.denseColumns + block.columns;
    this.entries = block.starts[fitted];
    this.denseStride = 1 + padded(this.denseColumns);
    this.dense = space.allocate((block.starts.length - 1) * this.denseStride);
    this.means = space.allocate(this.denseStride);
    this.squares = space.allocate(this.denseStride);
    this.byRow = {
      starts: space.put(block.starts),
      indices: space.put(block.indices),
      values: space.put(block.values),
    };
    const [starts, indices] = [space.allocate(block.columns + 2), space.allocate(this.entries)];
    const [values, squares] = [space.allocate(this.entries), space.allocate(this.entries)];
    const { byRow } = this;
    space.kernels.transposeSparse(
      byRow.starts,
      byRow.indices,
      byRow.values,
      fitted,
      block.columns,
      starts,
      indices,
      values,
      squares,
    );
    this.byColumn = { starts, indices, values };
    this.byColumnSquared = { starts, indices, values: squares };
  }

  private copyDense({ columns, values }: DenseBlock, rows: Int32Array): Work {
    return inBlocks(rows.length, this.denseStride, (first, size) => {
      const { heap } = this.space;
      for (let i = first, at = this.rowAt(first) / 4; i < first + size; i++, at += this.denseStride) {
        heap[at] = 1;
        if (columns > 0) heap.set(values.subarray(rows[i] * columns, (rows[i] + 1) * columns), at + 1);
      }
    });
  }

  private *centre(rows: number): Work {
    const { addProduct, addLaneDots } = this.space.kernels;
    const { denseStride: stride, means, squares, fitted } = this;
    const width = stride - 1;
    yield* inBlocks(fitted, 4 * width, (first, size) => {
      addProduct(this.rowAt(first), 0, stride, this.rowAt(first) + 4, stride, means, 0, 1, size, width, 1 / fitted);
    });
    yield* inBlocks(rows, 4 * width, (first, size) => {
      const x = this.rowAt(first) + 4;
      addProduct(this.rowAt(first), stride, 1, means, 0, x, stride, size, 1, width, -1);
      addLaneDots(x, x, Math.min(size, fitted - first), stride, width, squares);
    });
  }

  rowAt(row: number): number {
    return this.dense + 4 * row * this.denseStride;
  }

  /** Sets some rows of `logits` to X · weights. */
  multiply(panels: Panels, weights: number, logits: number, firstRow: number, rows: number): Work {
    const { stride, width } = panels;
    const inner = 1 + this.denseColumns;
    const sparseWeights = panels.from(weights, inner);
    return inBlocks(rows, ((inner + this.entries / this.fitted) * width) / 4, (first, size) => {
      const row = firstRow + first;
      const out = panels.from(logits, row);
      panels.clear(out, size);
      this.space.kernels.addProduct(
        this.rowAt(row),
        this.denseStride,
        1,
        weights,
        stride,
        out,
        stride,
        size,
        inner,
        width,
        1,
      );
      if (this.sparseColumns.length > 0) this.addSparse(panels, this.byRow, row, size, sparseWeights, logits);
    });
  }

  /** Adds Xᵀ · byRow to `sums`, over the fitted rows. */
  *addTransposed(panels: Panels, byRow: number, sums: number): Work {
    const { stride, width } = panels;
    const outer = 1 + this.denseColumns;
    // Never so few rows that adding to the sums costs more than the products.
    yield* inBlocks(this.fitted, Math.min((outer * width) / 4, 4000), (first, size) => {
      const right = panels.from(byRow, first);
      this.space.kernels.addProduct(
        this.rowAt(first),
        1,
        this.denseStride,
        right,
        stride,
        sums,
        stride,
        outer,
        size,
        width,
        1,
      );
    });
    yield* this.addByColumn(panels, this.byColumn, byRow, sums);
  }

  /** The same for the intercept's column alone. */
  addSums(panels: Panels, byRow: number, sums: number): Work {
    return inBlocks(this.fitted, panels.width, (first, size) => {
      const { stride, width } = panels;
      this.space.kernels.addProduct(
        this.rowAt(first),
        0,
        this.denseStride,
        panels.from(byRow, first),
        stride,
        sums,
        0,
        1,
        size,
        width,
        1,
      );
    });
  }

  /** The same with the squares of X, for the sparse columns alone. */
  addSquaresTransposed(panels: Panels, byRow: number, sums: number): Work {
    return this.addByColumn(panels, this.byColumnSquared, byRow, sums);
  }

  private addByColumn(panels: Panels, matrix: Compressed, byRow: number, sums: number): Work {
    const count = this.sparseColumns.length;
    const sparseSums = panels.from(sums, 1 + this.denseColumns);
    return inBlocks(count, (this.entries / count) * panels.width, (first, size) => {
      this.addSparse(panels, matrix, first, size, byRow, sparseSums);
    });
  }

  private addSparse(panels: Panels, a: Compressed, first: number, rows: number, b: number, c: number): void {
    const { stride, width } = panels;
    this.space.kernels.addSparseProduct(
      a.starts + 4 * first,
      a.indices,
      a.values,
      rows,
      b,
      panels.from(c, first),
      stride,
      width,
    );
  }
}
