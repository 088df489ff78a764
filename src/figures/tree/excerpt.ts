import { checkNumber } from "../../basics/checks";
import { counted } from "../../basics/wording";
import type { Graph } from "../../hierarchy/graph";
import { page } from "../style/page";

/** Past this a figure is slow to draw and too tall to read. */
const MOST_NODES = 1000;
/** The rows that fit on a sheet of paper, with a caption. */
export const SHEET_ROWS = 36;

/** One node of an excerpt. In a DAG it stands under its deepest parent. */
export interface Branch {
  node: number;
  parent: Branch | undefined;
  children: Branch[];
  /** 0 for the excerpt's top nodes. */
  level: number;
  /** How many of the node's children the excerpt leaves out. */
  hiddenChildren: number;
}

/** The part of a hierarchy that a figure draws, as a forest. */
export interface Excerpt {
  tops: Branch[];
  /** Each is followed by its subtree. */
  branches: Branch[];
  /** The DAG's other edges between these nodes, as [parent, child]. */
  crossLinks: [Branch, Branch][];
}

/** Takes the wanted nodes in turn, each with a path to it from the top (or from `under`), until `limit` are taken. */
export function excerptOf(graph: Graph, wanted: Iterable<number>, limit: number, under?: number): Excerpt {
  const scope = under === undefined ? undefined : new Set(graph.withDescendants([under]));
  const homeOf = (node: number): number | undefined =>
    Array.from(graph.parents.at(node))
      .filter((parent) => scope?.has(parent) ?? true)
      .sort((a, b) => graph.depths[b] - graph.depths[a])[0];

  const taken = new Set<number>();
  for (const node of wanted) {
    if (taken.size >= limit) break;
    const path: number[] = [];
    for (let at: number | undefined = node; at !== undefined && !taken.has(at); at = homeOf(at)) path.push(at);
    if (taken.size === 0 || taken.size + path.length <= limit) for (const step of path) taken.add(step);
  }

  const byNode = new Map<number | undefined, Branch>();
  const tops: Branch[] = [];
  for (const node of Int32Array.from(taken).sort()) {
    const parent = byNode.get(homeOf(node));
    const hiddenChildren = graph.children.at(node).filter((child) => !taken.has(child)).length;
    const branch = { node, parent, children: [], level: parent ? parent.level + 1 : 0, hiddenChildren };
    (parent?.children ?? tops).push(branch);
    byNode.set(node, branch);
  }
  const branches = tops.flatMap(subtree);
  const crossLinks = branches.flatMap((child) =>
    Array.from(graph.parents.at(child.node), (parent) => byNode.get(parent))
      .filter((parent): parent is Branch => parent !== undefined && parent !== child.parent)
      .map((parent): [Branch, Branch] => [parent, child]),
  );
  return { tops, branches, crossLinks };
}

/** Just these nodes, with no edges. */
export function listOf(nodes: readonly number[]): Excerpt {
  const branches = nodes.map((node) => ({ node, parent: undefined, children: [], level: 0, hiddenChildren: 0 }));
  return { tops: branches, branches, crossLinks: [] };
}

export function subtree(branch: Branch): Branch[] {
  return [branch, ...branch.children.flatMap(subtree)];
}

export function leafCount(branch: Branch): number {
  return branch.children.reduce((sum, child) => sum + leafCount(child), 0) || 1;
}

/**
 * Each branch's place across a drawing: the leaves at 0, 1, 2…, and a parent midway between its outer children.
 * `gap` sets the top nodes' subtrees apart.
 */
export function slotsOf(tops: readonly Branch[], gap: number = 0): Map<Branch, number> {
  const slots = new Map<Branch, number>();
  let next = 0;
  const place = (branch: Branch): number => {
    const below = branch.children.map(place);
    const slot = below.length === 0 ? next++ : (below[0] + below[below.length - 1]) / 2;
    slots.set(branch, slot);
    return slot;
  };
  tops.forEach((top, i) => {
    if (i > 0 && leafCount(top) + leafCount(tops[i - 1]) > 2) next += gap;
    place(top);
  });
  return slots;
}

/** The user's `limit`. By default all of `total` nodes if they are at most `whole`, and otherwise `part` of them, but on paper at most `onPaper`. */
export function nodeLimit(
  limit: number | undefined,
  total: number,
  whole: number,
  part: number,
  onPaper: number = SHEET_ROWS,
): number {
  const most = page().isPaper ? onPaper : Infinity;
  if (limit === undefined) return total <= Math.min(whole, most) ? total : Math.min(part, most);
  return checkNumber("limit", limit, { min: 1, max: MOST_NODES, whole: true });
}

/** "Showing 80 of 4,125 nodes: those with the most rows.", or nothing if all are shown. */
export function leftOutNote(shown: number, total: number, which: string): string {
  return shown < total ? `Showing ${shown} of ${counted(total, "node")}: ${which}.` : "";
}

/** The first of each list, then the second of each, and so on: a fair order of priority among kinds of node. */
export function inTurn(...lists: ArrayLike<number>[]): number[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, i) => lists.flatMap((list) => (i < list.length ? [list[i]] : []))).flat();
}
