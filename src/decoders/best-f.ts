import { checkOptions } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";
import { rowDecoder, leavesOf, checkProbabilities, type Decoder } from "./decoder";

/**
 * The node that maximises (the sum of its and its ancestors' scores) / (their number + the sum of all scores).
 * That is a ratio of expectations, which stands in for the expected hierarchical F.
 */
export function bestF(options: { leavesOnly?: boolean } = {}): Decoder {
  checkOptions("decoders.bestF", options, ["leavesOnly"]);
  const { leavesOnly = false } = options;
  const words = `taking the ${leavesOnly ? "leaf" : "node"} with the best expected hierarchical F`;
  return rowDecoder(words, (graph, all) => {
    checkProbabilities("decoders.bestF", all);
    const candidates = leavesOnly ? leavesOf(graph) : upTo(graph.size);
    const sumUpwards = upwardSummer(graph);
    const [counts, sums] = [new Float64Array(graph.size), new Float64Array(graph.size)];
    sumUpwards(new Float64Array(graph.size).fill(1), counts);
    let fewer: ReturnType<typeof listedChooser> | undefined;
    return (scores, listed) => {
      const choice = listed && graph.isTree && (fewer ??= listedChooser(graph, leavesOnly))(scores, listed);
      if (choice) return choice;
      const total = sumUpwards(scores, sums);
      let [best, top] = [-1, -Infinity];
      for (let k = 0; k < candidates.length; k++) {
        const node = candidates[k];
        const halfF = sums[node] / (counts[node] + total);
        if (halfF > top) [best, top] = [node, halfF];
      }
      return [best];
    };
  });
}

/**
 * The same choice in a tree, from the nodes that score. Going down through nodes that score 0 only lowers the ratio, so
 * the best leaf is the nearest one below some listed node. It gives nothing for a row without scores.
 */
function listedChooser(
  graph: Graph,
  leavesOnly: boolean,
): (scores: Float64Array, listed: Int32Array) => number[] | null {
  const { depths, parents } = graph;
  const answerAt = leavesOnly ? nearestLeaves(graph) : upTo(graph.size);
  return (scores, listed) => {
    const sumUpTo = (node: number): number =>
      scores[node] + (depths[node] === 1 ? 0 : sumUpTo(parents.items[parents.starts[node]]));
    const total = listed.reduce((sum, node) => sum + scores[node], 0);
    let [best, top] = [-1, 0];
    for (const above of listed) {
      const node = answerAt[above];
      const halfF = sumUpTo(node) / (depths[node] + total);
      if (halfF > top || (halfF === top && node < best)) [best, top] = [node, halfF];
    }
    return best < 0 ? null : [best];
  };
}

/** For each node of a tree, the least deep leaf at or below it. Of equals, the earliest. */
export function nearestLeaves({ size, depths, children: { starts, items } }: Graph): Int32Array {
  const nearest = upTo(size);
  for (let node = size - 1; node >= 0; node--) {
    for (let k = starts[node]; k < starts[node + 1]; k++) {
      const [leaf, best] = [nearest[items[k]], nearest[node]];
      if (best === node || (depths[leaf] - depths[best] || leaf - best) < 0) nearest[node] = leaf;
    }
  }
  return nearest;
}

/** Fills `sums` with the sum over each node and its ancestors, and returns the sum of all the values. */
type UpwardSummer = (values: Float64Array, sums: Float64Array) => number;

/** A model decodes block after block over one graph, and in a DAG a summer takes a walk for each node to make. */
const summers = new WeakMap<Graph, UpwardSummer>();

/** A node's sum builds on its first parent's. In a DAG it adds the ancestors that this parent lacks, once each. */
function upwardSummer(graph: Graph): UpwardSummer {
  const known = summers.get(graph);
  if (known) return known;
  const firstParent = upTo(graph.size).map((node) => graph.parents.at(node)[0] ?? -1);
  const { starts, items } = IndexLists.build(graph.size, (node) => {
    if (graph.parents.lengthOf(node) < 2) return [];
    const covered = new Set(graph.withAncestors([firstParent[node]]));
    return graph.ancestorsOf([node]).filter((ancestor) => !covered.has(ancestor));
  });
  const summer: UpwardSummer = (values, sums) => {
    let total = 0;
    for (let node = 0; node < values.length; node++) {
      let sum = values[node] + (firstParent[node] < 0 ? 0 : sums[firstParent[node]]);
      for (let k = starts[node]; k < starts[node + 1]; k++) sum += values[items[k]];
      sums[node] = sum;
      total += values[node];
    }
    return total;
  };
  summers.set(graph, summer);
  return summer;
}
