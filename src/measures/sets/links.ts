import { cached } from "../../basics/collections";
import type { IndexLists } from "../../basics/index-lists";
import type { Graph } from "../../hierarchy/graph";
import { specificSets, type Cases } from "../cases";
import { eachRow, formula, meanOf } from "../statistic";

/** The implicit root, as a node index. */
export const ROOT = -1;

/** Every node at or above some starting nodes: its least number of steps from them, and the last steps that give it. */
export type Ascent = Map<number, { steps: number; from: number[] }>;

/** The shortest ways from a node to the other side's nodes: up to a common ancestor, then down. */
export interface Link {
  node: number;
  distance: number;
  /** The lowest common ancestors. There are several only where ways tie. */
  turns: number[];
  up: Ascent;
  down: Ascent;
}

/** Gives a function that links each of some nodes to the nearest of some others, of which there is at least one. */
export function linker({ graph }: Cases): (nodes: ArrayLike<number>, others: ArrayLike<number>) => Link[] {
  const known = new Map<number, Ascent>();
  const ascentOf = (node: number): Ascent => cached(known, node, () => ascend(graph, [node]));
  return (nodes, others) => {
    const down = others.length === 1 ? ascentOf(others[0]) : ascend(graph, others);
    const links: Link[] = [];
    for (let i = 0; i < nodes.length; i++) links.push(link(nodes[i], ascentOf(nodes[i]), down));
    return links;
  };
}

function link(node: number, up: Ascent, down: Ascent): Link {
  let distance = Infinity;
  let turns: number[] = [];
  up.forEach(({ steps }, ancestor) => {
    const length = steps + (down.get(ancestor)?.steps ?? Infinity);
    if (length < distance) [distance, turns] = [length, [ancestor]];
    else if (length === distance) turns.push(ancestor);
  });
  return { node, distance, turns, up, down };
}

function ascend(graph: Graph, starts: ArrayLike<number>): Ascent {
  const ascent: Ascent = new Map();
  for (let i = 0; i < starts.length; i++) ascent.set(starts[i], { steps: 0, from: [] });
  // A map's loop reaches the entries added during it, which makes this a breadth-first search.
  ascent.forEach(({ steps }, node) => {
    if (node === ROOT) return;
    for (const parent of graph.depths[node] === 1 ? [ROOT] : graph.parents.at(node)) {
      const reached = ascent.get(parent);
      if (!reached) ascent.set(parent, { steps: steps + 1, from: [node] });
      else if (reached.steps === steps + 1) reached.from.push(node);
    }
  });
  return ascent;
}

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
