import { sum } from "../basics/numbers";
import { cellOf, type Column } from "../columns/column";
import type { FeatureColumns } from "../columns/feature-columns";
import type { Decoder } from "../decoders/decoder";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { Coder, statusOf } from "../model/coder";
import { decodeBlocks } from "../model/decode";
import { Ranking } from "../model/likeliest";
import type { Scorer } from "../model/scorer";

type Cell = string | number | number[] | null;

/** A list of cells for each row: with thousands of columns, an object for each would take most of the time. */
export interface Predictions {
  names: string[];
  rows: Cell[][];
}

interface Request {
  decoder: Decoder;
  /** Whether the user chose the decoder. If not, a rule from `autocode` gives the answers. */
  isChosen: boolean;
  top: number;
  kept: readonly Column[];
}

export function predictionsOf(scorer: Scorer, input: FeatureColumns, request: Request): Predictions {
  const { decoder, isChosen, top, kept } = request;
  const coder = Coder.of(scorer, input);
  const { hierarchy } = scorer;
  const { graph } = hierarchy;
  const ranks = Math.min(top, sum(scorer.state.wiring.stops));
  const ranking = new Ranking(scorer, { top: ranks, decoder });
  const ours = [
    ...(coder ? ["status"] : []),
    "code",
    "name",
    ...Array.from({ length: graph.height }, (_, level) => `level${level + 1}`),
    "confidence",
    ...Array.from({ length: ranks }, (_, i) =>
      ["Code", "Name", "Confidence"].map((part) => `top${i + 1}${part}`),
    ).flat(),
  ];

  const rows: Cell[][] = [];
  for (const { scores, labels } of decodeBlocks(decoder, ranking.blocks(input))) {
    const answers = labels.specific;
    const read = scores.reader();
    for (let row = 0; row < scores.size; row++) {
      const entries = read(row);
      const best = ranking.likeliest(entries, input, rows.length);
      const verdict = coder?.verdict(rows.length, entries);
      const answer = verdict && !isChosen ? verdict.nodes : answers.at(row);
      rows.push([
        ...kept.map((column) => cellOf(column, rows.length)),
        ...(verdict ? [statusOf(verdict, String(answer) === String(verdict.nodes))] : []),
        ...answerCells(hierarchy, answer, entries.values),
        ...best.flatMap(({ node, chance }) => [hierarchy.nodes[node], hierarchy.names[node], chance]),
      ]);
    }
  }
  coder?.warnOfShares();
  return { names: [...keptNames(kept, ours), ...ours], rows };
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
