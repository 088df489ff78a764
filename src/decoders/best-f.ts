import { checkOptions } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";
import { rowDecoder, stoppingWhen, leavesOf, checkProbabilities, type Decoder, type Enough } from "./decoder";

const ROUNDING = 1e-9;

/**
 * The node that maximises (the sum of its and its ancestors' scores) / (their number + the sum of all scores).
 * That is a ratio of expectations, which stands in for the expected hierarchical F.
 */
export function bestF(options: { leavesOnly?: boolean } = {}): Decoder {
  checkOptions("decoders.bestF", options, ["leavesOnly"]);
  const { leavesOnly = false } = options;
  const words = `taking the ${leavesOnly ? "leaf" : "node"} with the best expected hierarchical F`;
  const decoder = rowDecoder(words, (graph, all) => {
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
  return stoppingWhen(decoder, (graph) => (graph.isTree ? certainty(graph, leavesOnly) : undefined));
}

/**
 * In a tree, an open node adds at most its own score to the total for each level below it. Of two ratios, one that is
 * higher at both ends of that range is higher throughout, so the best known node is tested against its rivals there.
 */
function certainty(graph: Graph, leavesOnly: boolean): Enough {
  const { size, depths, parents } = graph;
  const parentOf = (node: number): number => (depths[node] === 1 ? size : parents.items[parents.starts[node]]);
  // The root is the entry after the last node.
  const [sums, levelsBelow, nearest] = [new Float64Array(size + 1), new Int32Array(size + 1), nearestLeaves(graph)];
  for (let node = size - 1; node >= 0; node--) {
    levelsBelow[parentOf(node)] = Math.max(levelsBelow[parentOf(node)], levelsBelow[node] + 1);
  }
  const isCandidate = (node: number): boolean => !leavesOnly || levelsBelow[node] === 0;
  return ({ scores, known, open, siblingsShare }) => {
    if (!siblingsShare) return false;
    let least = 0;
    for (const node of known) {
      sums[node] = scores[node] + sums[parentOf(node)];
      least += scores[node];
    }
    const most = open.reduce((total, node) => total + scores[node] * levelsBelow[node], least);
    const ratio = (node: number, steps: number, total: number): number =>
      (sums[node] + steps * scores[node]) / (depths[node] + steps + total);
    let best = -1;
    for (const node of known)
      if (isCandidate(node) && (best < 0 || ratio(node, 0, least) > ratio(best, 0, least))) best = node;
    if (best < 0) return false;
    const [barAtLeast, barAtMost] = [ratio(best, 0, least) - ROUNDING, ratio(best, 0, most) - ROUNDING];
    // A node some steps below an open one does best if every step keeps the whole score.
    const loses = (node: number, steps: number): boolean =>
      ratio(node, steps, least) < barAtLeast && ratio(node, steps, most) < barAtMost;
    return (
      open.every(
        (node) => loses(node, leavesOnly ? depths[nearest[node]] - depths[node] : 1) && loses(node, levelsBelow[node]),
      ) && known.every((node) => node === best || !isCandidate(node) || loses(node, 0))
    );
  };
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
function nearestLeaves({ size, depths, children: { starts, items } }: Graph): Int32Array {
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
