import type { Matrix } from "../../../matrix/matrix";
import { padded, type Workspace } from "../../../matrix/simd/workspace";

/** Rows are compared with the centres this many at a time. */
export const BLOCK = 64;
/** Centres are taken this many at a time, so that their features stay in the cache. */
const CENTRES_AT_ONCE = 256;

/** The Cauchy kernel 1 / (1 + |x − c|²) between a block of rows and a fixed list of centres. */
export class Similarities {
  /** The address of the last block: a row of `width` values for each row. Those past the last centre are 0. */
  readonly values: number;
  /** A row for each dense column, with a value for each centre. */
  private readonly dense: number;
  private readonly squares: number;
  /** For each sparse column, the centres that have it and their values, in turn. */
  private readonly postings = new Map<number, number[]>();
  private readonly blockDense: number;
  private readonly blockSquares: number;

  constructor(
    private readonly workspace: Workspace,
    matrix: Matrix,
    centres: Int32Array,
    readonly width: number = padded(centres.length),
  ) {
    const { dense, sparse } = matrix;
    this.values = workspace.allocate(BLOCK * width);
    this.blockDense = workspace.allocate(BLOCK * dense.columns);
    this.blockSquares = workspace.allocate(BLOCK);
    this.dense = workspace.allocate(dense.columns * width);
    this.squares = workspace.allocate(width);
    const transposed = workspace.floats(this.dense, dense.columns * width);
    const squares = workspace.floats(this.squares, width).fill(Infinity);
    centres.forEach((row, centre) => {
      squares[centre] = squaredLength(matrix, row);
      for (let j = 0; j < dense.columns; j++) transposed[j * width + centre] = dense.values[row * dense.columns + j];
      for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
        const posting = this.postings.get(sparse.indices[k]);
        if (posting === undefined) this.postings.set(sparse.indices[k], [centre, sparse.values[k]]);
        else posting.push(centre, sparse.values[k]);
      }
    });
  }

  /** Fills `values` for at most `BLOCK` rows. Centres before `first`, a multiple of 4, are skipped. */
  compute(matrix: Matrix, rows: Int32Array, first: number = 0): void {
    const { workspace, width } = this;
    const { addProduct, toSimilarities } = workspace.kernels;
    const { columns, values } = matrix.dense;
    const products = workspace.floats(this.values, BLOCK * width).fill(0);
    const block = workspace.floats(this.blockDense, BLOCK * columns);
    const squares = workspace.floats(this.blockSquares, BLOCK);
    rows.forEach((row, i) => {
      block.set(values.subarray(row * columns, (row + 1) * columns), i * columns);
      squares[i] = squaredLength(matrix, row);
      this.addSparseProducts(matrix, row, first, products.subarray(i * width));
    });
    for (let from = first; from < width; from += CENTRES_AT_ONCE) {
      const count = Math.min(CENTRES_AT_ONCE, width - from);
      const [centres, target] = [this.dense + 4 * from, this.values + 4 * from];
      addProduct(this.blockDense, columns, 1, centres, width, target, width, rows.length, columns, count, -2);
      toSimilarities(target, width, rows.length, count, this.blockSquares, this.squares + 4 * from);
    }
  }

  private addSparseProducts({ sparse }: Matrix, row: number, first: number, products: Float32Array): void {
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
      const posting = this.postings.get(sparse.indices[k]);
      if (posting === undefined) continue;
      const factor = -2 * sparse.values[k];
      for (let at = posting.length - 2; at >= 0 && posting[at] >= first; at -= 2)
        products[posting[at]] += factor * posting[at + 1];
    }
  }
}

/** Each block of the rows, with the position of its first. */
export function* blocksOf(rows: Int32Array): Generator<[block: Int32Array, first: number]> {
  for (let first = 0; first < rows.length; first += BLOCK) yield [rows.subarray(first, first + BLOCK), first];
}

function squaredLength({ dense, sparse }: Matrix, row: number): number {
  let sum = 0;
  for (let k = row * dense.columns; k < (row + 1) * dense.columns; k++) sum += dense.values[k] * dense.values[k];
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) sum += sparse.values[k] * sparse.values[k];
  return sum;
}
