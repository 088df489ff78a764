import { checkOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { counted, grouped } from "../../basics/wording";
import { checkDataset, type Dataset } from "../../data/dataset";
import type { NodeRef } from "../../hierarchy/hierarchy";
import type { Policy } from "../../policies/definitions";
import { exampleCounts as countExamples } from "../../policies/example-counts";
import { resolvePolicies } from "../../policies/resolve";
import type { Figure } from "../figure";
import { pixelAxes } from "../style/axes";
import { GRID, INK } from "../style/colours";
import { compose, legendEntry } from "../style/compose";
import { FONT_SIZE, textWidth } from "../style/font";
import { page } from "../style/page";
import { boxesTrace, textTrace } from "../style/traces";
import { furtherParentsNote, hiddenMarkNote, nodeHover } from "../tree/describe";
import { excerptOf, leftOutNote, listOf, nodeLimit, SHEET_ROWS } from "../tree/excerpt";
import { focusOn } from "../tree/focus";
import { outlineNames } from "../tree/outline";
import { panelHeading } from "./policies/panel";

export interface ExampleCountsPlotOptions {
  /** Draws only these nodes, in this order. */
  nodes?: readonly NodeRef[];
  /** Draws only this node and what lies below it. */
  under?: NodeRef;
  policies?: readonly Policy[];
  /** The most nodes to draw. */
  limit?: number;
}

/** Tints of the policy figure's colours, pale enough to print on. */
const FILLS = { positive: "#7dbde6", negative: "#f8d58c", unused: GRID };
const ALARM = "#b2182b";
const [ROW_HEIGHT, HEADING, PANEL_GAP, LEAST_HEADING] = [17, 40, 8, 58];

/** How many rows each policy gives each node, as positive and as negative examples. */
export function exampleCounts(data: Dataset, options: ExampleCountsPlotOptions = {}): Figure {
  checkDataset("plot.exampleCounts", data);
  checkOptions("plot.exampleCounts", options, ["nodes", "under", "policies", "limit"]);
  const { hierarchy } = data;
  const policies = resolvePolicies(options.policies);
  const focus = focusOn(hierarchy, options.under);
  const chosen = options.nodes === undefined ? undefined : chosenNodes(data, options);
  const total = (chosen ?? focus.nodes).length;
  // On paper the panels have about half the width, and each further band of them takes height from the nodes.
  const likelyBands = Math.ceil(policies.length / Math.floor(page().width / 2 / (LEAST_HEADING + PANEL_GAP)));
  const limit = nodeLimit(options.limit, total, 60, 40, Math.max(8, Math.floor(SHEET_ROWS / likelyBands)));
  const rowsOf = data.labels.closed.itemCounts(hierarchy.nodes.length);
  const bySupport = focus.nodes.toSorted((a, b) => rowsOf[b] - rowsOf[a]);
  const excerpt = chosen ? listOf(chosen.slice(0, limit)) : excerptOf(hierarchy.graph, bySupport, limit, focus.under);
  const shown = excerpt.branches.map(({ node }) => node);
  const table = countExamples(data, { nodes: hierarchy.idsOf(shown), policies });

  const grid = { x: 0, y: HEADING, indent: 9, rowHeight: ROW_HEIGHT };
  const names = outlineNames(hierarchy, excerpt, grid);
  const size = data.labelledRows().length;
  const leastBar = 2 * textWidth(grouped(size), FONT_SIZE.small) + 14;
  // On paper, the panels that do not fit go on below, beside the names again.
  const room = page().isPaper ? page().width - names.end - 12 + PANEL_GAP : Infinity;
  const across = Math.max(
    1,
    Math.min(policies.length, Math.floor(room / (Math.max(leastBar, LEAST_HEADING) + PANEL_GAP))),
  );
  const barWidth = Math.max(
    Math.min(200, page().isPaper ? room / across - PANEL_GAP : 580 / policies.length),
    leastBar,
  );
  const [bands, bandHeight] = [Math.ceil(policies.length / across), HEADING + shown.length * ROW_HEIGHT];
  const leftOf = (panel: number): number => names.end + 12 + (panel % across) * (barWidth + PANEL_GAP);
  const topOf = (panel: number): number => HEADING + Math.floor(panel / across) * bandHeight;
  const cells = table.rows.map((row) => {
    const node = hierarchy.indexOf(row.node);
    const panel = policies.findIndex(({ name }) => name === row.policy);
    const counts = Object.keys(FILLS).map((role) => `${grouped((row as Row)[role])} ${role}`);
    return {
      ...row,
      x: leftOf(panel),
      y: topOf(panel) + shown.indexOf(node) * ROW_HEIGHT,
      hover: nodeHover(hierarchy, node, `${row.policy}: ${counts.join(", ")}`),
    };
  });

  const scale = barWidth / Math.max(1, size);
  const starts = {
    positive: () => 0,
    unused: (cell: Row) => cell.positive,
    negative: (cell: Row) => size - cell.negative,
  };
  const bars = (["positive", "unused", "negative"] as const).map((role) => {
    const boxes = cells
      .filter((cell) => cell[role] > 0)
      .map((cell) => ({
        ...cell,
        x: cell.x + scale * (starts[role](cell) + cell[role] / 2),
        width: scale * cell[role],
      }));
    return boxesTrace(boxes, ROW_HEIGHT - 3, { color: FILLS[role], cornerradius: 0, line: { width: 0 } });
  });
  const count = (rows: number): { text: string; colour: string } =>
    rows === 0 ? { text: "<b>0</b>", colour: ALARM } : { text: grouped(rows), colour: INK };
  const positives = cells.map(({ x, y, positive }) => ({ x: x + 3, y, ...count(positive) }));
  const negatives = cells.map(({ x, y, negative }) => ({ x: x + barWidth - 3, y, ...count(negative) }));
  const [width, height] = [leftOf(across - 1) + barWidth + (page().isPaper ? 0 : PANEL_GAP), bands * bandHeight];
  return compose({
    title: `Training examples by node and policy${focus.where}`,
    notes: [
      `Each bar is all ${counted(size, "labelled row")}, with the positives counted at its left and the negatives at its right.`,
      cells.some(({ positive, negative }) => positive === 0 || negative === 0)
        ? "A red 0 marks a node that the policy alone cannot train."
        : "",
      leftOutNote(
        shown.length,
        total,
        chosen ? "the first; raise “limit” for more" : "those with the most rows; focus with “under”",
      ),
      hiddenMarkNote(excerpt),
      furtherParentsNote(excerpt),
    ],
    width,
    height,
    data: [
      ...Object.entries(FILLS).map(([role, color]) => legendEntry(role, { color, symbol: "square" })),
      ...policies.map(({ name }, i) => panelHeading(name, { x: leftOf(i), y: topOf(i) - 18 }, barWidth)),
      ...Array.from(
        { length: bands },
        (_, band) => outlineNames(hierarchy, excerpt, { ...grid, y: topOf(band * across) }).trace,
      ),
      ...bars,
      textTrace(positives, "start", FONT_SIZE.small),
      textTrace(negatives, "end", FONT_SIZE.small),
    ],
    layout: { ...pixelAxes(width, height), barmode: "overlay" },
    text: table,
  });
}

function chosenNodes({ hierarchy }: Dataset, { nodes, under }: ExampleCountsPlotOptions): number[] {
  if (under !== undefined) throw new Error("plot.exampleCounts takes `nodes` or `under`, but not both.");
  if (!Array.isArray(nodes) || nodes.length === 0)
    throw new Error('nodes must list at least one node, as in ["Wolf"].');
  return [...new Set(nodes.map((node) => hierarchy.indexOf(node)))];
}
