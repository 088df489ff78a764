import { sum } from "../../basics/numbers";
import { closedSets, type Cases, type Derivation } from "../cases";
import { eachRow, formula, meanOverRows, type Formula, type RowCounts } from "../statistic";
import { intersections } from "./outcomes";

/** |Y ∩ Z|, |Y| and |Z| for each row, after both sets have been extended up the hierarchy. */
export interface Overlaps {
  shared: Float64Array;
  truth: Float64Array;
  predicted: Float64Array;
}

/** What |Y ∩ Z| is divided by, given |Y| and |Z|. */
type Denominator = (truth: number, predicted: number) => number;

export const precision: Denominator = (_, predicted) => predicted;
export const recall: Denominator = (truth) => truth;
export const fMeasure: Denominator = (truth, predicted) => (truth + predicted) / 2;

export function ancestorOverlaps(cases: Cases): Overlaps {
  const { truth, predicted } = cases.once(closedSets);
  const shared = intersections(truth, predicted);
  return {
    shared: eachRow(cases.size, (row) => shared.lengthOf(row)),
    truth: eachRow(cases.size, (row) => truth.lengthOf(row)),
    predicted: eachRow(cases.size, (row) => predicted.lengthOf(row)),
  };
}

/** 0/0 counts as 0, but as 1 if both sets are empty. */
export function overlapMeasure(overlaps: Derivation<Overlaps>, whole: Denominator): Formula {
  const share = (both: number, y: number, z: number): number => (y + z === 0 ? 1 : both && both / whole(y, z));
  return formula(overlaps, ({ shared, truth, predicted }, { size, settings }) => {
    const bySamples = meanOverRows(size, (row) => share(shared[row], truth[row], predicted[row]));
    const micro = (counts?: RowCounts): number =>
      share(sum(shared, counts), sum(truth, counts), sum(predicted, counts));
    return settings.average === "samples" ? bySamples : { over: micro, byRow: bySamples.byRow };
  });
}
