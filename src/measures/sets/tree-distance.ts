import type { IndexLists } from "../../basics/index-lists";
import type { Work } from "../../basics/work";
import { specificSets, type Cases } from "../cases";
import { meanInSteps, type Statistic } from "../statistic";
import { linker, ROOT } from "./links";

/**
 * The edges between the true and the predicted node. With several labels it is the mean, over the most specific nodes
 * of both sides, of the distance to the nearest on the other side. An empty side stands at the root.
 */
export function* treeDistance(cases: Cases): Work<Statistic> {
  const { truth, predicted } = yield* cases.onceInSteps(specificSets);
  const linksOf = cases.once(linker);
  const orRoot = (sets: IndexLists, row: number): ArrayLike<number> => (sets.lengthOf(row) > 0 ? sets.at(row) : [ROOT]);
  return yield* meanInSteps(cases.size, cases.graph.size, (row) => {
    const [y, z] = [orRoot(truth, row), orRoot(predicted, row)];
    const links = [...linksOf(y, z), ...linksOf(z, y)];
    return links.reduce((total, { distance }) => total + distance, 0) / links.length;
  });
}
