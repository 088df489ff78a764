import type { StringColumn } from "../columns/column";
import { isMissingNumber } from "../columns/number-text";
import type { SparseBlock } from "../matrix/matrix";
import type { SparseStep } from "./step";
import { folded } from "./terms";

type Category = string | null;

/**
 * A column for each category of the training rows. A missing cell is a category too; an unseen one has no column.
 * Under "one-hot-2", an unseen spelling of a known category gets that category's column.
 */
export type OneHot = { kind: "one-hot" | "one-hot-2"; categories: Category[] };

/** A spelling with fewer rows than this, and a tenth of those of another, is a slip and not a category of its own. */
const FEWEST_FOR_A_TWIN = 5;

const finders = new WeakMap<OneHot, (cell: Category) => readonly number[]>();

export const oneHotStep: SparseStep<OneHot> = {
  block: (state, column, from, to) => oneHotBlock(state, (column as StringColumn).values.slice(from, to)),
  names: ({ categories }, { name }) => categories.map((c) => (c === null ? `${name} is missing` : `${name} = ${c}`)),
  describe: (_, role) => (role === "text" ? "the whole text as one term" : "one-hot"),
};

/** Spellings that are both common stay apart, as the genotypes "Aa" and "aa" must. */
export function fitOneHot(cells: readonly Category[], weights: Float64Array | null): OneHot {
  const counts = new Map<Category, number>();
  cells.forEach((cell, row) => counts.set(cell, (counts.get(cell) ?? 0) + (weights?.[row] ?? 1)));
  const commonest = new Map<Category, number>();
  const keys = Array.from(counts, ([category, count]) => {
    const key = meaningOf(category);
    commonest.set(key, Math.max(count, commonest.get(key) ?? 0));
    return key;
  });
  const kept = [...counts].filter(([, count], i) => count >= FEWEST_FOR_A_TWIN || 10 * count > commonest.get(keys[i])!);
  return { kind: "one-hot-2", categories: kept.map(([category]) => category) };
}

/** What the spellings of one category share. Saved models depend on every detail. */
function meaningOf(category: Category): Category {
  if (category === null) return null;
  const text = folded(category).trim();
  if (/^[+-]?\d+(?:[.,]0{1,2})?$/.test(text)) return text.replace(/^(?:\+|(-))?0*(\d+).*/, "$1$2");
  // Only a date that starts with its year can be read one way.
  const date = /^(\d{4})([-/.])0?(\d\d?)\2(?:0?(\d\d?))(?:[t ]00:00(?::00(?:\.0+)?)?(?:z|\+00:?00)?)?$/.exec(text);
  if (date) return `${date[1]}-${date[3]}-${date[4]}`;
  return text.replace(/\s+/g, " ").replace(/(?<=\p{L})[ _-](?=\p{L})/gu, " ");
}

/** Finds a cell's columns: its own, or else those of every category that means the same. */
function finderOf({ kind, categories }: OneHot): (cell: Category) => readonly number[] {
  const exact = new Map(categories.map((category, column) => [category, [column]]));
  let byMeaning: Map<Category, number[]> | undefined;
  return (cell) => {
    const own = exact.get(cell);
    if (own || kind === "one-hot") return own ?? [];
    byMeaning ??= categories.reduce((map, category, column) => {
      const key = meaningOf(category);
      return map.set(key, [...(map.get(key) ?? []), column]);
    }, new Map<Category, number[]>());
    const key = meaningOf(cell);
    return byMeaning.get(key) ?? (key !== null && isMissingNumber(key) ? exact.get(null) : undefined) ?? [];
  };
}

function oneHotBlock(state: OneHot, cells: readonly Category[]): SparseBlock {
  if (!finders.has(state)) finders.set(state, finderOf(state));
  const find = finders.get(state)!;
  const starts = new Int32Array(cells.length + 1);
  const [indices, values]: number[][] = [[], []];
  for (let row = 0; row < cells.length; row++) {
    const columns = find(cells[row]);
    for (const column of columns) {
      indices.push(column);
      values.push(1 / columns.length);
    }
    starts[row + 1] = indices.length;
  }
  return {
    columns: state.categories.length,
    starts,
    indices: new Int32Array(indices),
    values: new Float32Array(values),
  };
}
