import { Hierarchy, labels } from "../../src";
import { seededRandom } from "../../src/basics/random";

/** Seeded makers of small hierarchies and labels, for property tests. */
export function randomCases(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return {
    random,
    below,
    hierarchy({ size = 2 + below(12), dag = false } = {}) {
      const edges = [];
      for (let node = 0; node < size; node++) {
        const isTop = node < 2 || random() < 0.1;
        edges.push([isTop ? null : `n${below(node)}`, `n${node}`]);
        if (dag && !isTop && random() < 0.4) edges.push([`n${below(node)}`, `n${node}`]);
      }
      return Hierarchy.fromEdges(edges);
    },
    labels(hierarchy, { rows = 20, most = 1 } = {}) {
      const row = () => Array.from({ length: 1 + below(most) }, () => hierarchy.nodes[below(hierarchy.nodes.length)]);
      return labels(hierarchy, Array.from({ length: rows }, row));
    },
  };
}
