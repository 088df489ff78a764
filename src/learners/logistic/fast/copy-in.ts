import type { DenseBlock, SparseBlock } from "../../../matrix/matrix";
import type { Workspace } from "../../../matrix/simd/workspace";
import type { Task } from "../../task";

/* WebAssembly sees only its own memory, so a task's numbers are copied there, in the forms that assembly/index.ts takes. */

/** Up to this many are copied sooner one by one than through views. */
const FEW_ENTRIES = 32;

export function putEntries(
  space: Workspace,
  sparse: SparseBlock,
  rows: Int32Array,
): { starts: number; indices: number; values: number } {
  const starts = space.allocate(rows.length + 1);
  if (sparse.columns === 0) return { starts, indices: 0, values: 0 };
  const count = countEntries(sparse.starts, rows, space.ints(starts, rows.length + 1));
  const indices = space.allocate(count);
  const values = space.allocate(count);
  copyEntries(sparse, rows, space.ints(indices, count), space.floats(values, count));
  return { starts, indices, values };
}

function countEntries(allStarts: Int32Array, rows: Int32Array, starts: Int32Array): number {
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + allStarts[rows[i] + 1] - allStarts[rows[i]];
  return starts[rows.length];
}

function copyEntries(sparse: SparseBlock, rows: Int32Array, indices: Int32Array, values: Float32Array): void {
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

export function putLists(space: Workspace, { rows, outputs }: Task): number {
  const lists = [rows];
  for (const { positive, unused } of outputs) lists.push(positive, unused);
  const length = lists.reduce((total, list) => total + 1 + list.length, 0);
  const address = space.allocate(length);
  const ints = space.ints(address, length);
  for (let k = 0, at = 0; k < lists.length; at += lists[k++].length) {
    ints[at++] = lists[k].length;
    ints.set(lists[k], at);
  }
  return address;
}

/** They are divided by the fitted rows' mean, to keep single precision in its range. */
export function putWeights(
  space: Workspace,
  all: Float64Array | null,
  rows: Int32Array,
  fitted: number,
): { weights: number; meanWeight: number } {
  if (all === null) return { weights: 0, meanWeight: 1 };
  let meanWeight = 0;
  for (let i = 0; i < fitted; i++) meanWeight += all[rows[i]] / fitted;
  return { weights: space.put(new Float32Array(rows.length).map((_, i) => all[rows[i]] / meanWeight)), meanWeight };
}
