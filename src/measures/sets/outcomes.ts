import { IndexLists } from "../../basics/index-lists";
import { givenSets, type Cases } from "../cases";

/** Each row's nodes, by how the prediction did on them. */
export interface Outcomes {
  /** Y ∩ Z */
  found: IndexLists;
  /** Y \ Z */
  missed: IndexLists;
  /** Z \ Y */
  extra: IndexLists;
}

export function outcomes(cases: Cases): Outcomes {
  const { truth, predicted } = cases.once(givenSets);
  return {
    found: intersections(truth, predicted),
    missed: sifted(truth, predicted, false),
    extra: sifted(predicted, truth, false),
  };
}

export function intersections(first: IndexLists, second: IndexLists): IndexLists {
  return sifted(first, second, true);
}

/** Row by row, the items of `lists` that are in `others`, or those that are not. Both ascend. */
function sifted(lists: IndexLists, others: IndexLists, keepShared: boolean): IndexLists {
  return IndexLists.build(lists.count, (row) => {
    const kept: number[] = [];
    const end = others.starts[row + 1];
    for (let k = lists.starts[row], other = others.starts[row]; k < lists.starts[row + 1]; k++) {
      const item = lists.items[k];
      while (other < end && others.items[other] < item) other++;
      if ((other < end && others.items[other] === item) === keepShared) kept.push(item);
    }
    return kept;
  });
}
