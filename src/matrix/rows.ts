import type { Matrix, SparseBlock } from "./matrix";

/** Some rows of a matrix, without the sparse columns that they leave empty. */
export function restrict({ dense, sparse }: Matrix, rows: Int32Array): { matrix: Matrix; sparseColumns: Int32Array } {
  const values = new Float32Array(rows.length * dense.columns);
  rows.forEach((row, i) => {
    values.set(dense.values.subarray(row * dense.columns, (row + 1) * dense.columns), i * dense.columns);
  });
  const { block, sparseColumns } = restrictSparse(sparse, rows);
  return { matrix: { rows: rows.length, dense: { columns: dense.columns, values }, sparse: block }, sparseColumns };
}

/** `sparseColumns` says where each column that is left was in the whole block, and ascends. */
export function restrictSparse(
  sparse: SparseBlock,
  rows: Int32Array,
): { block: SparseBlock; sparseColumns: Int32Array } {
  const starts = new Int32Array(rows.length + 1);
  if (sparse.columns === 0) return { block: { ...sparse, starts }, sparseColumns: new Int32Array(0) };
  countEntries(sparse.starts, rows, starts);
  const indices = new Int32Array(starts[rows.length]);
  const values = new Float32Array(indices.length);
  const ranks = new Int32Array(sparse.columns);
  const seen: number[] = [];
  copyEntries(sparse, rows, indices, values);
  listDistinct(indices, ranks, seen);
  const sparseColumns = new Int32Array(seen).sort();
  renumber(indices, sparseColumns, ranks);
  return { block: { columns: sparseColumns.length, starts, indices, values }, sparseColumns };
}

// Each long loop is a function of its own, or V8 would compile the whole anew on reaching each.

function countEntries(allStarts: Int32Array, rows: Int32Array, starts: Int32Array): void {
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + allStarts[rows[i] + 1] - allStarts[rows[i]];
}

function copyEntries(sparse: SparseBlock, rows: Int32Array, indices: Int32Array, values: Float32Array): void {
  const { starts, indices: allIndices, values: allValues } = sparse;
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let from = starts[rows[i]], end = starts[rows[i] + 1]; from < end; from++, to++) {
      indices[to] = allIndices[from];
      values[to] = allValues[from];
    }
  }
}

function listDistinct(indices: Int32Array, counts: Int32Array, seen: number[]): void {
  for (let k = 0; k < indices.length; k++) if (counts[indices[k]]++ === 0) seen.push(indices[k]);
}

/** Replaces each index with its rank among the distinct ones. */
function renumber(indices: Int32Array, distinct: Int32Array, ranks: Int32Array): void {
  distinct.forEach((index, rank) => (ranks[index] = rank));
  for (let k = 0; k < indices.length; k++) indices[k] = ranks[indices[k]];
}
