// The decoders that pick one node by its score alone.
import { refuseOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";
import type { Scores } from "../hierarchy/scores";
import { rowDecoder, highest, leavesOf, type Decoder } from "./decoder";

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
  return rowDecoder("taking the leaf with the highest score", (graph) => {
    const leaves = leavesOf(graph);
    return (scores) => [highest(scores, leaves)];
  });
}

/**
 * The node at which the row most probably ends, which is `top1Code` in a model's predictions. It gives the best exact
 * accuracy where labels may stop at inner nodes. With a model's scores, it keeps to the nodes where a training row ended.
 */
export function likeliest(): Decoder {
  refuseOptions("decoders.likeliest", arguments[0]);
  return rowDecoder("taking the node at which the row most probably ends", (graph, all) => {
    const { stops, several = false } = endsOfScores.get(all) ?? {};
    const ends = upTo(graph.size).filter((node) => !stops || stops[node] === 1);
    const chances = new Float64Array(graph.size);
    return (scores) => {
      const chanceOf = chanceOfEnding(graph, several, scores);
      for (const node of ends) chances[node] = chanceOf(node);
      return [highest(chances, ends)];
    };
  });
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
  const onward = (node: number): number =>
    graph.children.at(node).reduce((so, child) => (exclusive ? so + scores[child] : Math.max(so, scores[child])), 0);
  return (node) => (graph.isLeaf(node) ? scores[node] : Math.max(0, scores[node] - onward(node)));
}
