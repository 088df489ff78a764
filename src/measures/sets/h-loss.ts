import { IndexLists } from "../../basics/index-lists";
import type { Graph } from "../../hierarchy/graph";
import type { Cases } from "../cases";
import { eachRow, formula, meanOf } from "../statistic";
import { outcomes } from "./outcomes";

/** Cesa-Bianchi et al. (2006). A mistake below another mistake is free. */
export const hLoss = formula((cases) => {
  const [charged, costs] = [cases.once(chargedNodes), cases.once(nodeCosts)];
  return eachRow(cases.size, (row) => charged.at(row).reduce((loss, node) => loss + costs[node], 0));
}, meanOf);

/** Each row's nodes in Y △ Z that have no ancestor in Y △ Z. */
export function chargedNodes(cases: Cases): IndexLists {
  const { missed, extra } = cases.once(outcomes);
  const topmost = topmostFinder(cases.graph);
  return IndexLists.build(cases.size, (row) => topmost([...missed.at(row), ...extra.at(row)]));
}

/** Each row's missed nodes that have no missed ancestor. The other misses were blocked. */
export function firstMisses(cases: Cases): IndexLists {
  const { missed } = cases.once(outcomes);
  const topmost = topmostFinder(cases.graph);
  return IndexLists.build(cases.size, (row) => topmost([...missed.at(row)]));
}

export function nodeCosts({ graph, settings }: Cases): Float64Array {
  const costs = new Float64Array(graph.size);
  if (settings.costs === "unit") return costs.fill(1);
  for (const node of graph.top) costs[node] = 1 / graph.top.length;
  for (let node = 0; node < graph.size; node++) {
    for (const child of graph.children.at(node)) costs[child] += costs[node] / graph.children.lengthOf(node);
  }
  return costs;
}

/** Finds those of some nodes that are not below another of them. Parents alone cannot tell, as a set may have gaps. */
function topmostFinder(graph: Graph): (nodes: number[]) => number[] {
  const { starts, items } = graph.parents;
  const isAtOrBelow = new Uint8Array(graph.size);
  return (nodes) => {
    if (nodes.length < 2) return nodes;
    const topmost: number[] = [];
    const closed = graph.withAncestors(nodes);
    for (const node of nodes) isAtOrBelow[node] = 1;
    for (const node of closed) {
      let isBelow = 0;
      for (let k = starts[node]; k < starts[node + 1]; k++) isBelow |= isAtOrBelow[items[k]];
      if (isBelow) isAtOrBelow[node] = 1;
      else if (isAtOrBelow[node]) topmost.push(node);
    }
    for (const node of closed) isAtOrBelow[node] = 0;
    return topmost;
  };
}
