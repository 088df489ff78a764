import type { DenseBlock, Matrix, SparseBlock } from "./matrix";

/** Up to this many are copied sooner one by one than through views. */
const FEW_ENTRIES = 32;

export function takeRows({ dense, sparse }: Matrix, rows: Int32Array): Matrix {
  const cells = new Float32Array(rows.length * dense.columns);
  copyCells(dense, rows, 0, rows.length, cells);
  const starts = new Int32Array(rows.length + 1);
  const indices = new Int32Array(countEntries(sparse.starts, rows, starts));
  const values = new Float32Array(indices.length);
  copyEntries(sparse, rows, indices, values);
  return {
    rows: rows.length,
    dense: { columns: dense.columns, values: cells },
    sparse: { columns: sparse.columns, starts, indices, values },
  };
}

/** Some rows, without the sparse columns that they leave empty. `sparseColumns` says where the others were, and ascends. */
export function restrict(whole: Matrix, rows: Int32Array): { matrix: Matrix; sparseColumns: Int32Array } {
  const matrix = takeRows(whole, rows);
  const { indices } = matrix.sparse;
  const ranks = new Int32Array(whole.sparse.columns);
  const seen: number[] = [];
  for (let k = 0; k < indices.length; k++) if (ranks[indices[k]]++ === 0) seen.push(indices[k]);
  const sparseColumns = new Int32Array(seen).sort();
  sparseColumns.forEach((column, rank) => (ranks[column] = rank));
  for (let k = 0; k < indices.length; k++) indices[k] = ranks[indices[k]];
  matrix.sparse.columns = sparseColumns.length;
  return { matrix, sparseColumns };
}

// The next three write into the caller's arrays, which may lie in WebAssembly's memory.

export function countEntries(allStarts: Int32Array, rows: Int32Array, starts: Int32Array): number {
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + allStarts[rows[i] + 1] - allStarts[rows[i]];
  return starts[rows.length];
}

export function copyEntries(sparse: SparseBlock, rows: Int32Array, indices: Int32Array, values: Float32Array): void {
  for (let i = 0, at = 0; i < rows.length;) {
    const end = endOfRun(rows, i, rows.length);
    const from = sparse.starts[rows[i]];
    const to = sparse.starts[rows[end - 1] + 1];
    if (to - from > FEW_ENTRIES) {
      indices.set(sparse.indices.subarray(from, to), at);
      values.set(sparse.values.subarray(from, to), at);
    } else {
      for (let k = from; k < to; k++) {
        indices[at + k - from] = sparse.indices[k];
        values[at + k - from] = sparse.values[k];
      }
    }
    at += to - from;
    i = end;
  }
}

/** Of the rows from place `first` up to `limit`. */
export function copyCells(dense: DenseBlock, rows: Int32Array, first: number, limit: number, to: Float32Array): void {
  const { columns, values } = dense;
  for (let i = first; i < limit;) {
    const end = endOfRun(rows, i, limit);
    to.set(values.subarray(rows[i] * columns, (rows[end - 1] + 1) * columns), (i - first) * columns);
    i = end;
  }
}

/** Rows that follow each other in the matrix are copied at once. */
function endOfRun(rows: Int32Array, first: number, limit: number): number {
  let end = first + 1;
  while (end < limit && rows[end] === rows[end - 1] + 1) end++;
  return end;
}

/** Where each of some rows stands among ascending rows that include them all. */
export function positionsIn(rows: Int32Array, some: Int32Array): Int32Array {
  return some.map((row) => {
    let low = 0;
    for (let high = rows.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (rows[middle] < row) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}
