// The decoders that pick one node by its score alone.
import { refuseOptions } from "../basics/checks";
import type { Graph } from "../hierarchy/graph";
import type { Scores } from "../hierarchy/scores";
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
    const { stops, several = false } = endsOfScores.get(all) ?? {};
    const isEnd = (node: number): boolean => !stops || stops[node] === 1;
    return (scores, listed) => [
      likeliestEnds(chanceOfEnding(graph, several, scores), graph.size, listed, isEnd, 1)[0].node,
    ];
  });
  return stoppingWhen(decoder, () => (row) => row.hasLikeliest(1));
}

/** Of the training rows: 1 for each node at which one ended, and whether any had several labels. */
type Ends = { stops: ArrayLike<number>; several: boolean };

const endsOfScores = new WeakMap<Scores, Ends>();

/** Lets `likeliest` decode a model's scores as the model ranks them. */
export function withEnds(scores: Scores, ends: Ends): Scores {
  endsOfScores.set(scores, ends);
  return scores;
}

/** The chance that a path ends at an inner node is what its children leave. */
export function chanceOfEnding(graph: Graph, several: boolean, scores: Float64Array): (node: number) => number {
  const exclusive = graph.isTree && !several;
  const { starts, items } = graph.children;
  return (node) => {
    if (starts[node] === starts[node + 1]) return scores[node];
    let onward = 0;
    for (let k = starts[node]; k < starts[node + 1]; k++) {
      onward = exclusive ? onward + scores[items[k]] : Math.max(onward, scores[items[k]]);
    }
    return Math.max(0, scores[node] - onward);
  };
}

export interface Ranked {
  node: number;
  chance: number;
}

/** The `count` likeliest ends, best first, without sorting them all. Ties go to the earlier node. */
export function likeliestEnds(
  chanceOf: (node: number) => number,
  size: number,
  listed: Int32Array | null,
  isEnd: (node: number) => boolean,
  count: number,
): Ranked[] {
  const best: Ranked[] = [];
  const consider = (node: number, chance: number): void => {
    if (best.length === count && chance <= best[count - 1].chance) return;
    best.splice(best.findLastIndex((other) => other.chance >= chance) + 1, 0, { node, chance });
    if (best.length > count) best.pop();
  };
  if (count === 0) return best;
  if (!listed) {
    for (let node = 0; node < size; node++) if (isEnd(node)) consider(node, chanceOf(node));
    return best;
  }
  for (const node of listed) if (isEnd(node) && chanceOf(node) > 0) consider(node, chanceOf(node));
  // Every other end has no chance, so the earliest make up the number.
  for (let node = 0; node < size && best.length < count; node++)
    if (isEnd(node) && !(chanceOf(node) > 0)) consider(node, 0);
  return best;
}
