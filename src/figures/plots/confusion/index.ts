import { checkReport, type Report } from "../../../analysis/evaluation/report";
import { checkNumber, checkOptions } from "../../../basics/checks";
import { isolated } from "../../../basics/direction";
import { sum } from "../../../basics/numbers";
import { counted, grouped, quoted } from "../../../basics/wording";
import type { NodeRef } from "../../../hierarchy/hierarchy";
import { Table } from "../../../tables/table";
import type { Figure } from "../../figure";
import { HARM } from "../../style/colours";
import { compose } from "../../style/compose";
import { heatMap, mostColumns, type HeatCell } from "../../style/heat-map";
import { captionOf } from "../../style/names";
import { briefNumber, hoverText, mentioned } from "../../style/text";
import { cellShape } from "../../style/traces";
import { confusionCounts, NO_CHILD, OUTSIDE, type ConfusionRow } from "./counts";

export interface ConfusionPlotOptions {
  /** The most children to draw. 20 by default. */
  limit?: number;
}

/** Stands for all the children that are not drawn. */
const OTHERS = -3;
const RIGHT_ANSWER = "#cfe3f3";

/** Which of a node's children are taken for which. Without a node, the top nodes. */
export function confusion(report: Report, node?: NodeRef, options: ConfusionPlotOptions = {}): Figure {
  checkReport("plot.confusion", report);
  checkOptions("plot.confusion", options, ["limit"]);
  const usualLimit = mostColumns(20, node === undefined ? 2 : 3);
  const limit = checkNumber("limit", options.limit ?? usualLimit, { min: 1, max: 60, whole: true });
  const { hierarchy, cases } = report;
  const parent = node === undefined ? undefined : hierarchy.indexOf(node);
  const children = judgedChildren(report, parent);
  const matrix = confusionCounts(cases, parent, children);
  const rowOf = (key: number): ConfusionRow => matrix.get(key) as ConfusionRow;
  const shown = mostConfused(matrix, children, limit);
  const hidden = children.filter((child) => !shown.includes(child));
  const count = (from: number, to: number): number =>
    from === OUTSIDE && to === OUTSIDE
      ? 0
      : sum((to === OTHERS ? hidden : [to]).map((key) => rowOf(from).counts.get(key) ?? 0));

  const rows = [
    ...shown,
    ...[NO_CHILD, OUTSIDE].filter((from) => shown.some((to) => count(from, to) > 0) || count(from, NO_CHILD) > 0),
  ];
  const columns = [...shown, ...[NO_CHILD, OUTSIDE, OTHERS].filter((to) => rows.some((from) => count(from, to) > 0))];
  const where = parent === undefined ? undefined : mentioned(captionOf(hierarchy, parent));
  // Where ids are paths, siblings are told apart by their names, which are shorter.
  const namesTell = new Set(shown.map((child) => hierarchy.names[child])).size === shown.length;
  const isPath = (child: number): boolean =>
    hierarchy.nodes[child] !== hierarchy.names[child] && hierarchy.nodes[child].endsWith(hierarchy.names[child]);
  const standIns = {
    [NO_CHILD]: "(none)",
    [OUTSIDE]: "(elsewhere)",
    [OTHERS]: `(${grouped(hidden.length)} others)`,
  } as Record<number, string>;
  const name = (key: number): string =>
    standIns[key] ?? (namesTell && isPath(key) ? isolated(hierarchy.names[key]) : captionOf(hierarchy, key));
  const cell = (from: number, to: number): HeatCell => {
    const [times, of] = [count(from, to), rowOf(from).rows];
    const detail = from === OUTSIDE && to === OUTSIDE ? "not counted" : `${grouped(times)} of ${counted(of, "row")}`;
    const hover = hoverText(detail, `true: ${name(from)}`, `predicted: ${name(to)}`);
    const value = times === 0 || from === to ? null : Math.min(1, times / of);
    return { value, label: times === 0 ? "" : briefNumber(times), hover };
  };
  const cells = rows.map((from) => columns.map((to) => cell(from, to)));
  const map = heatMap({
    rows: { title: "True", names: rows.map(name) },
    columns: { title: "Predicted", names: columns.map(name) },
    cells,
    // The right answers stay off the scale, on which they would leave every mistake equally pale.
    colourKey: {
      title: "Mistakes, as a share of the true rows",
      ramp: HARM,
      range: [0, Math.max(0.1, ...cells.flat().map(({ value }) => value ?? 0))],
    },
  });
  const diagonal = rows.flatMap((key, y) =>
    key !== OUTSIDE && columns.includes(key) ? [cellShape(columns.indexOf(key), y, RIGHT_ANSWER)] : [],
  );
  const has = (key: number): boolean => rows.includes(key) || columns.includes(key);
  const isMultiple = cases.size < sum([...matrix.values()].map(({ counts }) => sum([...counts.values()])));
  return compose({
    ...map,
    layout: { ...map.layout, shapes: diagonal },
    title: `Confusion among ${where === undefined ? "the top nodes" : `the children of ${where}`}`,
    notes: [
      "Cells count rows: the blue ones are right, and an empty one has none.",
      has(NO_CHILD)
        ? `“None” is ${where === undefined ? "" : `under ${where}, but `}under no ${isMultiple ? "further " : ""}${where === undefined ? "top node" : "child"}.`
        : "",
      has(OUTSIDE) ? `“Elsewhere” is not under ${where}.` : "",
      isMultiple ? "A row with several labels pairs each node that it missed with each that it gave wrongly." : "",
      hidden.length > 0
        ? `Showing ${shown.length} of ${counted(children.length, "node")}: those in the most mistakes.`
        : "",
    ],
    text: new Table(
      rows
        .flatMap((from) =>
          columns.map((to) => ({ true: name(from), predicted: name(to), rows: from === to ? 0 : count(from, to) })),
        )
        .filter((pair) => pair.rows > 0),
      { columns: ["true", "predicted", "rows"], title: "The mistakes" },
    ).sort("rows", { descending: true }),
  });
}

/** An ignored child gives its place to its own children, as the three roots of the Gene Ontology usually must. */
function judgedChildren({ hierarchy, cases }: Report, parent: number | undefined): number[] {
  const { graph } = hierarchy;
  const judged = (nodes: Int32Array): number[] =>
    Array.from(nodes).flatMap((node) => (cases.isIgnored[node] ? judged(graph.children.at(node)) : [node]));
  const children = [...new Set(judged(parent === undefined ? graph.top : graph.children.at(parent)))];
  if (children.length > 0 || parent === undefined) return children;
  throw new Error(
    `${quoted(hierarchy.nodes[parent])} has no children to confuse. Give its parent, or no node for the top nodes.`,
  );
}

function mostConfused(matrix: Map<number, ConfusionRow>, children: number[], limit: number): number[] {
  const mistakes = new Map<number, number>();
  for (const [from, { counts }] of matrix) {
    for (const [to, times] of counts)
      if (from !== to) for (const key of [from, to]) mistakes.set(key, (mistakes.get(key) ?? 0) + times);
  }
  const ranked = children.toSorted((a, b) => (mistakes.get(b) ?? 0) - (mistakes.get(a) ?? 0));
  return ranked.slice(0, limit).sort((a, b) => a - b);
}
