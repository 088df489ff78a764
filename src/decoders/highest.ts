import { upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";

/** The candidate with the highest value. Candidates ascend, so a tie goes to the earlier node. */
export function highest(values: Float64Array, candidates: Int32Array): number {
  let best = candidates[0];
  let top = values[best];
  for (let k = 1; k < candidates.length; k++) {
    if (values[candidates[k]] > top) top = values[(best = candidates[k])];
  }
  return best;
}

export function leavesOf(graph: Graph): Int32Array {
  return upTo(graph.size).filter((node) => graph.isLeaf(node));
}
