import { checkNumber, checkOptions } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import { Graph } from "../hierarchy/graph";
import { checkHierarchy, Hierarchy, type NodeRef } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import { checkDataset, Dataset } from "./dataset";

export interface CutOptions {
  /** Keeps this node, as the only top node, with the nodes and the rows below it. */
  under?: NodeRef;
  /** Keeps this many levels. `under` counts as the first. */
  depth?: number;
  /** Folds every node with fewer rows at or below it into its parents. */
  minRows?: number;
  /** Keeps the nodes that this hierarchy has: the way to cut a test set like its training set. */
  to?: Hierarchy;
}

/** A smaller hierarchy, with the same ids. A label that is cut off moves up to its nearest ancestors that are left. */
export function cut(data: Dataset, options: CutOptions): Dataset;
export function cut(hierarchy: Hierarchy, options: Omit<CutOptions, "minRows">): Hierarchy;
export function cut(whole: Dataset | Hierarchy, options: CutOptions): Dataset | Hierarchy {
  checkOptions("cut", options, ["under", "depth", "minRows", "to"]);
  if (whole instanceof Hierarchy) {
    if (options.minRows !== undefined)
      throw new Error("minRows counts rows, so cut needs a Dataset, not its hierarchy.");
    return cutHierarchy(whole, options);
  }
  checkDataset("cut", whole);
  const hierarchy = cutHierarchy(whole.hierarchy, options, whole.labels);
  const moved = positionsIn(hierarchy, whole.hierarchy);
  const { closed } = whole.labels;
  const kept = IndexLists.build(whole.size, (row) =>
    closed
      .at(row)
      .map((node) => moved[node])
      .filter((node) => node >= 0),
  );
  const data = new Dataset({ ...whole.parts, labels: new Labels(hierarchy, kept) });
  if (options.under !== undefined) return data.take(data.labelledRows());
  const lost = whole.labelledRows().length - data.labelledRows().length;
  if (lost > 0) warn(`The cut leaves ${counted(lost, "row")} without a label, as even the top node above is cut off.`);
  return data;
}

function cutHierarchy(whole: Hierarchy, { under, depth, minRows, to }: CutOptions, labels?: Labels): Hierarchy {
  let part = whole;
  if (under !== undefined) {
    const below = new Set(whole.graph.withDescendants([whole.indexOf(under)]));
    part = restricted(whole, (node) => below.has(node));
  }
  if (depth !== undefined) {
    checkNumber("depth", depth, { whole: true, min: 1 });
    const { depths } = part.graph;
    part = restricted(part, (node) => depths[node] <= depth);
  }
  if (minRows !== undefined && labels) {
    checkNumber("minRows", minRows, { whole: true, min: 1 });
    const rows = labels.closed.itemCounts(whole.nodes.length);
    const inWhole = positionsIn(whole, part);
    part = restricted(part, (node) => rows[inWhole[node]] >= minRows);
  }
  if (to !== undefined) {
    checkHierarchy("The option `to`", to);
    const inOther = positionsIn(to, part);
    part = restricted(part, (node) => inOther[node] >= 0);
  }
  if (part.nodes.length > 0) return part;
  throw new Error(
    `The cut leaves no node. ${to ? "`to` shares no id with it." : `Choose a minRows below ${quoted(minRows)}.`}`,
  );
}

/** For each node of `from`, its index in `target`, or −1. */
function positionsIn(target: Hierarchy, from: Hierarchy): Int32Array {
  return Int32Array.from(from.nodes, (id) => target.indexOfId(id) ?? -1);
}

/** The chosen nodes, in their order, with the edges between them. */
function restricted(
  { nodes, names, graph, aliases, glosses }: Hierarchy,
  isKept: (node: number) => boolean,
): Hierarchy {
  const kept = nodes.map((_, node) => node).filter(isKept);
  const moved = new Int32Array(nodes.length).fill(-1);
  kept.forEach((node, index) => (moved[node] = index));
  const parents = IndexLists.build(kept.length, (i) =>
    graph.parents
      .at(kept[i])
      .map((parent) => moved[parent])
      .filter((parent) => parent >= 0),
  );
  const ids = kept.map((node) => nodes[node]);
  return Hierarchy.of({
    ids,
    names: kept.map((node) => names[node]),
    graph: new Graph(parents),
    aliases: new Map([...aliases].flatMap(([alias, node]) => (moved[node] < 0 ? [] : [[alias, moved[node]]]))),
    glosses: new Map(ids.flatMap((id) => (glosses.has(id) ? [[id, glosses.get(id)!]] : []))),
  });
}
