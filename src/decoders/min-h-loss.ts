import { checkChoice, checkOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import { quoted } from "../basics/wording";
import type { Graph } from "../hierarchy/graph";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { rowDecoder, checkProbabilities, type Decoder } from "./decoder";

/**
 * The set with the least expected H-loss (Cesa-Bianchi et al. 2006), for trees. With cost c and probability p given
 * its parent, a node left out loses c·p, and one taken loses c·(1 − p) + p·(the least losses of its children).
 */
export function minHLoss(options: { costs?: "unit" | "siblings" | (string & {}) } = {}): Decoder {
  checkOptions("decoders.minHLoss", options, ["costs"]);
  const costing = checkChoice("costs", options.costs ?? "unit", ["unit", "siblings"]);
  const words = `taking the set with the least expected H-loss, with ${costing === "unit" ? "unit" : "sibling"} costs`;
  return rowDecoder(words, (graph, all) => {
    checkTree(all.hierarchy);
    checkProbabilities("decoders.minHLoss", all);
    const { size } = graph;
    // The root is the entry after the last node.
    const parentOf = upTo(graph.size).map((node) => graph.parents.at(node)[0] ?? size);
    const costs = costing === "unit" ? new Float64Array(size).fill(1) : siblingCosts(graph, parentOf);
    const lossBelow = new Float64Array(size + 1);
    const isTaken = new Uint8Array(size + 1).fill(1);
    return (scores) => {
      lossBelow.fill(0);
      for (let node = size - 1; node >= 0; node--) {
        const parent = parentOf[node];
        const given = parent === size ? 1 : scores[parent];
        const p = given > 0 ? Math.min(1, scores[node] / given) : 0;
        const ifLeft = costs[node] * p;
        const ifTaken = costs[node] * (1 - p) + p * lossBelow[node];
        isTaken[node] = ifTaken < ifLeft ? 1 : 0;
        lossBelow[parent] += Math.min(ifLeft, ifTaken);
      }
      const taken: number[] = [];
      for (let node = 0; node < size; node++) {
        isTaken[node] &= isTaken[parentOf[node]];
        if (isTaken[node]) taken.push(node);
      }
      return taken;
    };
  });
}

function siblingCosts({ size, top, children }: Graph, parentOf: Int32Array): Float64Array {
  const costs = new Float64Array(size);
  parentOf.forEach((parent, node) => {
    costs[node] = parent === size ? 1 / top.length : costs[parent] / children.lengthOf(parent);
  });
  return costs;
}

function checkTree({ graph, nodes }: Hierarchy): void {
  if (graph.isTree) return;
  const shared = nodes.find((_, node) => graph.parents.lengthOf(node) > 1);
  throw new Error(
    `decoders.minHLoss is defined for trees, but ${quoted(shared)} has several parents. In a DAG use threshold or bestF.`,
  );
}
