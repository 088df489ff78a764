import type { IndexLists } from "../../basics/index-lists";
import type { Work } from "../../basics/work";
import { listsInSteps } from "../../hierarchy/lists-in-steps";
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

export function* outcomes(cases: Cases): Work<Outcomes> {
  const { truth, predicted } = yield* cases.onceInSteps(givenSets);
  return {
    found: yield* intersections(truth, predicted),
    missed: yield* sifted(truth, predicted, false),
    extra: yield* sifted(predicted, truth, false),
  };
}

export function intersections(first: IndexLists, second: IndexLists): Work<IndexLists> {
  return sifted(first, second, true);
}

/** Row by row, the items of `lists` that are in `others`, or those that are not. Both ascend. */
function sifted(lists: IndexLists, others: IndexLists, keepShared: boolean): Work<IndexLists> {
  return listsInSteps(lists.count, (row) => {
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
