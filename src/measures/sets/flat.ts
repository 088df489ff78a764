import { formula, meanOverRows } from "../statistic";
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
    const [hits, misses, extras] = [found, missed, extra].map((lists) => lists.itemCounts(size, counts));
    return meanOverRows(size, (node) => f1(hits[node], misses[node], extras[node])).over();
  },
}));

export function f1(found: number, missed: number, extra: number): number {
  return (2 * found) / (2 * found + missed + extra);
}
