import { IndexLists } from "../../hierarchy/index-lists";
import type { SparseBlock } from "../matrix";

/** One block with the rows of each in turn. */
export function stacked(columns: number, blocks: readonly SparseBlock[]): SparseBlock {
  const { starts, items } = IndexLists.concat(blocks.map(({ starts, indices }) => new IndexLists(starts, indices)));
  const values = new Float32Array(items.length);
  for (let i = 0, at = 0; i < blocks.length; at += blocks[i++].values.length) values.set(blocks[i].values, at);
  return { columns, starts, indices: items, values };
}
