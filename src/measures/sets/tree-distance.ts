import type { IndexLists } from "../../basics/index-lists";
import { specificSets } from "../cases";
import { eachRow, formula, meanOf } from "../statistic";
import { linker, ROOT } from "./links";

/**
 * The edges between the true and the predicted node. With several labels it is the mean, over the most specific nodes
 * of both sides, of the distance to the nearest on the other side. An empty side stands at the root.
 */
export const treeDistance = formula((cases) => {
  const { truth, predicted } = cases.once(specificSets);
  const linksOf = cases.once(linker);
  const orRoot = (sets: IndexLists, row: number): ArrayLike<number> => (sets.lengthOf(row) > 0 ? sets.at(row) : [ROOT]);
  return eachRow(cases.size, (row) => {
    const [y, z] = [orRoot(truth, row), orRoot(predicted, row)];
    const links = [...linksOf(y, z), ...linksOf(z, y)];
    return links.reduce((total, { distance }) => total + distance, 0) / links.length;
  });
}, meanOf);
