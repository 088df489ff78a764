import type { StringColumn } from "../columns/column";
import type { SparseBlock } from "../matrix/matrix";
import type { SparseStep } from "./step";

/** A column for each category of the training rows. A missing cell is a category too; an unseen one has no column. */
export type OneHot = { kind: "one-hot"; categories: (string | null)[] };

const lookups = new WeakMap<OneHot, Map<string | null, number>>();

export const oneHotStep: SparseStep<OneHot> = {
  block: (state, column, from, to) => oneHotBlock(state, (column as StringColumn).values.slice(from, to)),
  names: ({ categories }, { name }) => categories.map((c) => (c === null ? `${name} is missing` : `${name} = ${c}`)),
  describe: () => "one-hot",
};

export function fitOneHot(cells: readonly (string | null)[]): OneHot {
  return { kind: "one-hot", categories: [...new Set(cells)] };
}

function oneHotBlock(state: OneHot, cells: readonly (string | null)[]): SparseBlock {
  if (!lookups.has(state)) lookups.set(state, new Map(state.categories.map((category, column) => [category, column])));
  const columns = lookups.get(state)!;
  const starts = new Int32Array(cells.length + 1);
  const indices: number[] = [];
  for (let row = 0; row < cells.length; row++) {
    const column = columns.get(cells[row]);
    if (column !== undefined) indices.push(column);
    starts[row + 1] = indices.length;
  }
  const values = new Float32Array(indices.length).fill(1);
  return { columns: columns.size, starts, indices: new Int32Array(indices), values };
}
