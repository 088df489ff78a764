import { cellOf, type Column } from "../columns/column";
import type { Decoder } from "../decoders/decoder";
import type { FeatureColumns } from "../features/encoder";
import type { Graph } from "../hierarchy/graph";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { decodeBlocks } from "../model/decode";
import type { Scorer } from "../model/scorer";
import { Table } from "../tables/table";
import type { Wiring } from "./plan";

type Cell = string | number | number[] | null;

interface Request {
  decoder: Decoder;
  top: number;
  kept: readonly Column[];
}

export function predictionsTable(scorer: Scorer, input: FeatureColumns, { decoder, top, kept }: Request): Table {
  const { hierarchy } = scorer;
  const { graph } = hierarchy;
  const { wiring } = scorer.state;
  const ends = [...wiring.stops.keys()].filter((node) => wiring.stops[node] === 1);
  const ranks = Math.min(top, ends.length);
  const ours = [
    "code",
    "name",
    ...Array.from({ length: graph.height }, (_, level) => `level${level + 1}`),
    "confidence",
    ...Array.from({ length: ranks }, (_, i) =>
      ["Code", "Name", "Confidence"].map((part) => `top${i + 1}${part}`),
    ).flat(),
  ];
  const columns = [...keptNames(kept, ours), ...ours];

  const rows: Record<string, Cell>[] = [];
  for (const { scores, labels } of decodeBlocks(decoder, scorer.blocks(input))) {
    const answers = labels.specific;
    for (let row = 0; row < scores.size; row++) {
      const best = ranks === 0 ? [] : bestOf(ends, ranks, chanceOfEnding(graph, wiring, scores.row(row)));
      const cells = [
        ...kept.map((column) => cellOf(column, rows.length)),
        ...answerCells(hierarchy, answers.at(row), scores.row(row)),
        ...best.flatMap(({ node, chance }) => [hierarchy.nodes[node], hierarchy.names[node], chance]),
      ];
      rows.push(Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
    }
  }
  return new Table(rows, { columns });
}

/** Our columns keep their names, so that scripts can rely on them. An input column that clashes gives way. */
function keptNames(kept: readonly Column[], ours: readonly string[]): string[] {
  const taken = new Set([...ours, ...kept.map(({ name }) => name)]);
  return kept.map(({ name }) => {
    if (!ours.includes(name)) return name;
    while (taken.has(name)) name += " (input)";
    taken.add(name);
    return name;
  });
}

/** Several labels share a cell, and the confidence is then that of the least sure. */
function answerCells(hierarchy: Hierarchy, answer: Int32Array, scores: Float64Array): Cell[] {
  const { graph, nodes, names } = hierarchy;
  const joined = (texts: readonly string[], chosen: Int32Array): string | null =>
    Array.from(chosen, (node) => texts[node]).join("; ") || null;
  const path = graph.withAncestors(answer);
  const level = (index: number): Int32Array => path.filter((node) => graph.depths[node] === index + 1);
  return [
    joined(nodes, answer),
    joined(names, answer),
    ...Array.from({ length: graph.height }, (_, index) => joined(names, level(index))),
    answer.length === 0 ? null : answer.reduce((least, node) => Math.min(least, scores[node]), 1),
  ];
}

/** The chance that a path ends at an inner node is what its children leave. */
function chanceOfEnding(graph: Graph, { several }: Wiring, scores: Float64Array): (node: number) => number {
  const exclusive = graph.isTree && !several;
  const onward = (node: number): number =>
    graph.children.at(node).reduce((so, child) => (exclusive ? so + scores[child] : Math.max(so, scores[child])), 0);
  return (node) => (graph.isLeaf(node) ? scores[node] : Math.max(0, scores[node] - onward(node)));
}

/** Without sorting them all, since a few are wanted of thousands. Ties go to the earlier node. */
function bestOf(
  nodes: number[],
  count: number,
  chanceOf: (node: number) => number,
): { node: number; chance: number }[] {
  const best: { node: number; chance: number }[] = [];
  for (const node of nodes) {
    const chance = chanceOf(node);
    if (best.length === count && chance <= best[count - 1].chance) continue;
    best.splice(best.findLastIndex((other) => other.chance >= chance) + 1, 0, { node, chance });
    if (best.length > count) best.pop();
  }
  return best;
}
