import type { SparseBlock } from "./matrix";

/** One block with the columns of each in turn. `memory` gives the room for its entries. */
export function sideBySide(
  rows: number,
  blocks: readonly SparseBlock[],
  memory = (bytes: number): ArrayBufferLike => new ArrayBuffer(bytes),
): SparseBlock {
  if (blocks.length === 1) return blocks[0];
  const starts = new Int32Array(rows + 1);
  for (const block of blocks) for (let row = 0; row <= rows; row++) starts[row] += block.starts[row];
  const indices = new Int32Array(memory(4 * starts[rows]));
  const values = new Float32Array(memory(4 * starts[rows]));
  const next = starts.slice(0, rows);
  let columns = 0;
  for (const block of blocks) {
    for (let row = 0; row < rows; row++) {
      for (let k = block.starts[row]; k < block.starts[row + 1]; k++) {
        indices[next[row]] = columns + block.indices[k];
        values[next[row]++] = block.values[k];
      }
    }
    columns += block.columns;
  }
  return { columns, starts, indices, values };
}
