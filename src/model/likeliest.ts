import type { FeatureColumns } from "../columns/feature-columns";
import type { Graph } from "../hierarchy/graph";
import type { Scorer } from "./scorer";
import type { Wiring } from "./wiring";

export interface Ranked {
  node: number;
  chance: number;
}

/** The nodes at which some training row ended, which are those that can be suggested. */
export function endsOf({ hierarchy: { graph }, state: { wiring } }: Scorer, under?: number): number[] {
  const nodes = under === undefined ? wiring.stops.keys() : graph.withDescendants([under]);
  return [...nodes].filter((node) => wiring.stops[node] === 1);
}

/** For each row, the `count` of the `ends` at which it most probably ends, best first. */
export function* likeliest(scorer: Scorer, input: FeatureColumns, ends: number[], count: number): Generator<Ranked[]> {
  for (const scores of scorer.blocks(input)) {
    for (let row = 0; row < scores.size; row++) yield likeliestOf(scorer, scores.row(row), ends, count);
  }
}

export function likeliestOf(
  { hierarchy, state }: Scorer,
  scores: Float64Array,
  ends: number[],
  count: number,
): Ranked[] {
  return count === 0 ? [] : bestOf(ends, count, chanceOfEnding(hierarchy.graph, state.wiring, scores));
}

/** The chance that a path ends at an inner node is what its children leave. */
function chanceOfEnding(graph: Graph, { several }: Wiring, scores: Float64Array): (node: number) => number {
  const exclusive = graph.isTree && !several;
  const onward = (node: number): number =>
    graph.children.at(node).reduce((so, child) => (exclusive ? so + scores[child] : Math.max(so, scores[child])), 0);
  return (node) => (graph.isLeaf(node) ? scores[node] : Math.max(0, scores[node] - onward(node)));
}

/** Without sorting them all, since a few are wanted of thousands. Ties go to the earlier node. */
function bestOf(nodes: number[], count: number, chanceOf: (node: number) => number): Ranked[] {
  const best: Ranked[] = [];
  for (const node of nodes) {
    const chance = chanceOf(node);
    if (best.length === count && chance <= best[count - 1].chance) continue;
    best.splice(best.findLastIndex((other) => other.chance >= chance) + 1, 0, { node, chance });
    if (best.length > count) best.pop();
  }
  return best;
}
