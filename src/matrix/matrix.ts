export type DenseBlock = {
  columns: number;
  /** Row after row. */
  values: Float32Array;
};

/** Compressed rows: row r holds the entries from `starts[r]` up to `starts[r + 1]`, by ascending index. */
export type SparseBlock = {
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  values: Float32Array;
};

/** Features as numbers. Columns are numbered dense first, then sparse; either block may have none. */
export type Matrix = { rows: number; dense: DenseBlock; sparse: SparseBlock };

export function denseMatrix(rows: number, columns: number, values: Float32Array): Matrix {
  const sparse = {
    columns: 0,
    starts: new Int32Array(rows + 1),
    indices: new Int32Array(0),
    values: new Float32Array(0),
  };
  return { rows, dense: { columns, values }, sparse };
}

export function columnCount({ dense, sparse }: Matrix): number {
  return dense.columns + sparse.columns;
}

/** One row with every column written out. */
export function fullRow(matrix: Matrix, row: number): Float32Array {
  const { dense, sparse } = matrix;
  const values = new Float32Array(columnCount(matrix));
  values.set(dense.values.subarray(row * dense.columns, (row + 1) * dense.columns));
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++)
    values[dense.columns + sparse.indices[k]] = sparse.values[k];
  return values;
}
