import type { IndexLists } from "../../basics/index-lists";
import { formula, meanOverRows, type RowCounts } from "../statistic";
import { outcomes } from "./outcomes";

export const hammingLoss = formula(outcomes, ({ missed, extra }, { size, judged }) =>
  meanOverRows(size, (row) => (missed.lengthOf(row) + extra.lengthOf(row)) / judged.length),
);

export const subsetAccuracy = formula(outcomes, ({ missed, extra }, { size }) =>
  meanOverRows(size, (row) => Number(missed.lengthOf(row) + extra.lengthOf(row) === 0)),
);

/** A node that is neither true nor predicted in any row has no F1 and is left out. scikit-learn counts it as 0. */
export const macroF1 = formula(outcomes, ({ found, missed, extra }, { graph: { size } }) => ({
  over(counts) {
    const [hits, misses, extras] = [found, missed, extra].map((lists) => rowsByNode(lists, size, counts));
    return meanOverRows(size, (node) => f1(hits[node], misses[node], extras[node])).over();
  },
}));

export function f1(found: number, missed: number, extra: number): number {
  return (2 * found) / (2 * found + missed + extra);
}

/** For each node, the number of rows that list it. */
export function rowsByNode({ count, starts, items }: IndexLists, nodeCount: number, counts?: RowCounts): Float64Array {
  const rows = new Float64Array(nodeCount);
  for (let row = 0; row < count; row++) {
    for (let k = starts[row]; k < starts[row + 1]; k++) rows[items[k]] += counts ? counts[row] : 1;
  }
  return rows;
}
