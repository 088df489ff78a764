import type { FeatureColumns } from "../columns/feature-columns";
import { chanceOfEnding } from "../decoders/one-node";
import type { Scorer } from "./scorer";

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
  return count === 0 ? [] : bestOf(ends, count, chanceOfEnding(hierarchy.graph, state.wiring.several, scores));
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
