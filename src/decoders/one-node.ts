// The decoders that pick one node by its score alone.
import { refuseOptions } from "../basics/checks";
import type { IndexLists } from "../basics/index-lists";
import type { Graph } from "../hierarchy/graph";
import type { ScoreEntries, Scores } from "../hierarchy/scores";
import { rowDecoder, stoppingWhen, highest, leavesOf, type Decoder } from "./decoder";

/** Follows the best child from the root to a leaf. */
export function topDown(): Decoder {
  refuseOptions("decoders.topDown", arguments[0]);
  return rowDecoder("following the best child from the root to a leaf", (graph) => (scores) => {
    let node = highest(scores, graph.top);
    while (!graph.isLeaf(node)) node = highest(scores, graph.children.at(node));
    return [node];
  });
}

/** The leaf with the highest score. Unlike `topDown`, it recovers from a wrong first step. */
export function bestPath(): Decoder {
  refuseOptions("decoders.bestPath", arguments[0]);
  const decoder = rowDecoder("taking the leaf with the highest score", (graph) => {
    const leaves = leavesOf(graph);
    return (scores) => [highest(scores, leaves)];
  });
  return stoppingWhen(
    decoder,
    (graph) =>
      ({ scores, known, highestOpen }) =>
        known.some((node) => scores[node] > highestOpen && graph.isLeaf(node)),
  );
}

/**
 * The node at which the row most probably ends, which is `top1Code` in a model's predictions. It gives the best exact
 * accuracy where labels may stop at inner nodes. With a model's scores, it keeps to the nodes where a training row ended.
 */
export function likeliest(): Decoder {
  refuseOptions("decoders.likeliest", arguments[0]);
  const decoder = rowDecoder("taking the node at which the row most probably ends", (graph, all) => {
    const ends = endsOfScores.get(all) ?? { several: false };
    const isEnd = (node: number): boolean => ends.stops?.[node] !== 0;
    return (values, nodes) => [likeliestEnds(graph, ends, { nodes, values }, isEnd, 1)[0].node];
  });
  return stoppingWhen(decoder, () => (row) => row.hasLikeliest(1));
}

/** How some labelled rows end. A model's `Wiring` is one, and explains the members. */
export type Ends = { stops?: ArrayLike<number>; several: boolean; apart?: Float32Array };

const endsOfScores = new WeakMap<Scores, Ends>();

/** Lets `likeliest` decode a model's scores as the model ranks them. */
export function withEnds(scores: Scores, ends: Ends): Scores {
  endsOfScores.set(scores, ends);
  return scores;
}

/**
 * For each node, the rows that go on to any of its children, over the sum of those that go on to each. It is 1 where
 * no row lies under two of them. `specific` has each row's most specific nodes, and `passing` each node's rows.
 */
export function sharesApart(
  graph: Graph,
  specific: IndexLists,
  isIgnored?: Uint8Array,
  passing: Int32Array = rowsUnder(graph, specific),
): Float32Array {
  const [ending, toEach] = [new Int32Array(graph.size), new Int32Array(graph.size)];
  const { starts, items } = graph.parents;
  const counted = (node: number): number => (isIgnored?.[node] ? 0 : passing[node]);
  for (let k = 0; k < specific.items.length; k++) ending[specific.items[k]]++;
  for (let node = 0; node < graph.size; node++)
    for (let k = starts[node]; k < starts[node + 1]; k++) toEach[items[k]] += counted(node);
  return new Float32Array(graph.size).map((_, node) =>
    toEach[node] === 0 ? 1 : (counted(node) - ending[node]) / toEach[node],
  );
}

function rowsUnder(graph: Graph, specific: IndexLists): Int32Array {
  const rows = new Int32Array(graph.size);
  for (let row = 0; row < specific.count; row++) for (const node of graph.withAncestors(specific.at(row))) rows[node]++;
  return rows;
}

/** The chance that a path ends at an inner node is what its children leave. It is never more than the node's score. */
export function chanceOfEnding(
  graph: Graph,
  { several, apart }: Ends,
  scores: Float64Array,
  isIgnored?: Uint8Array,
): (node: number) => number {
  // Where children may overlap by an unknown share, only the best one is sure to count.
  const usual = graph.isTree && !several ? 1 : 0;
  const { starts, items } = graph.children;
  return (node) => {
    let [best, total] = [0, 0];
    for (let k = starts[node]; k < starts[node + 1]; k++) {
      if (isIgnored?.[items[k]]) continue;
      best = Math.max(best, scores[items[k]]);
      total += scores[items[k]];
    }
    return best === 0 ? scores[node] : Math.max(0, scores[node] - Math.max(best, total * (apart?.[node] ?? usual)));
  };
}

export interface Ranked {
  node: number;
  chance: number;
}

/** The `count` likeliest ends, best first, without sorting them all. Ties go to the earlier node. */
export function likeliestEnds(
  graph: Graph,
  ends: Ends,
  { nodes: listed, values }: ScoreEntries,
  isEnd: (node: number) => boolean,
  count: number,
): Ranked[] {
  const [best, chanceOf, { size }] = [[] as Ranked[], chanceOfEnding(graph, ends, values), graph];
  const consider = (node: number, chance: number): void => {
    if (best.length === count && chance <= best[count - 1].chance) return;
    best.splice(best.findLastIndex((other) => other.chance >= chance) + 1, 0, { node, chance });
    if (best.length > count) best.pop();
  };
  if (count === 0) return best;
  if (!listed) {
    for (let node = 0, least = -Infinity; node < size; node++) {
      if (values[node] <= least || !isEnd(node)) continue;
      consider(node, chanceOf(node));
      if (best.length === count) least = best[count - 1].chance;
    }
    return best;
  }
  for (const node of listed) if (isEnd(node) && chanceOf(node) > 0) consider(node, chanceOf(node));
  // Every other end has no chance, so the earliest make up the number.
  for (let node = 0; node < size && best.length < count; node++)
    if (isEnd(node) && !(chanceOf(node) > 0)) consider(node, 0);
  return best;
}
