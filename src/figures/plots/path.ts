import { checkReport, type Report } from "../../analysis/evaluation/report";
import { checkNumber, checkOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { counted, grouped } from "../../basics/wording";
import type { Figure } from "../figure";
import { AXES_ROOM, pixelAxes, valueAxis } from "../style/axes";
import { compose } from "../style/compose";
import { outcomeMarks, rowOutcomes } from "../style/outcomes";
import { leastWidth, page } from "../style/page";
import { numberText } from "../style/text";
import { linesTrace, textTrace } from "../style/traces";
import { excerptText, furtherParentsNote, hiddenMarkNote, nodeHover } from "../tree/describe";
import { excerptOf, leftOutNote, nodeLimit } from "../tree/excerpt";
import { outlineEdges, outlineNames, outlinePoints } from "../tree/outline";

export interface PathPlotOptions {
  /** The most nodes to draw. */
  limit?: number;
}

const [ROW_HEIGHT, SCORE_WIDTH, LEAST_SCORE_WIDTH, RIVALS] = [21, 400, 70, 6];

/** One row's true and predicted nodes and their strongest rivals, with their scores. `row` is as in `report.examples`. */
export function path(report: Report, row: number, options: PathPlotOptions = {}): Figure {
  checkReport("plot.path", report);
  checkOptions("plot.path", options, ["limit"]);
  const { hierarchy, cases } = report;
  const index = reportRow(report, row);
  const { truth, predicted, outcome } = rowOutcomes(cases, index);
  const scores = report.scores?.row(index);
  const byScore = (nodes: Iterable<number>): number[] =>
    [...nodes].sort((a, b) => (scores ? scores[b] - scores[a] : a - b));
  const involved = new Set([...truth, ...predicted]);
  const rivals = scores
    ? byScore(cases.judged.filter((node) => !involved.has(node))).slice(0, options.limit ?? RIVALS)
    : [];
  const wanted = [...byScore(involved), ...rivals, ...(involved.size + rivals.length === 0 ? [cases.judged[0]] : [])];
  const excerpt = excerptOf(hierarchy.graph, wanted, nodeLimit(options.limit, Infinity, 0, 50, 30));

  const grid = { x: 8, y: ROW_HEIGHT / 2, indent: 14, rowHeight: ROW_HEIGHT };
  const names = outlineNames(hierarchy, excerpt, { ...grid, x: grid.x + 11 }, (node) => truth.includes(node));
  const detail = (node: number): string => outcome(node).name + (scores ? `, score ${numberText(scores[node])}` : "");
  const points = outlinePoints(excerpt, grid).map((point) => ({
    ...point,
    hover: nodeHover(hierarchy, point.node, detail(point.node)),
  }));
  const scoreWidth = page().isPaper ? Math.max(LEAST_SCORE_WIDTH, page().width - names.end - 16 - 40) : SCORE_WIDTH;
  const left = Math.max(names.end + 16, leastWidth() - scoreWidth - 40);
  const [width, height] = [left + scoreWidth, points.length * ROW_HEIGHT];
  const { xaxis, yaxis } = pixelAxes(left, height);
  const bars =
    scores && scoreBars(points.map((point) => ({ ...point, x: scores[point.node], fill: outcome(point.node).colour })));

  const unseen = involved.size - points.filter(({ node }) => involved.has(node)).length;
  const which =
    unseen > 0
      ? `the highest-scoring of the ${grouped(involved.size)} that are true or predicted`
      : `the true, the predicted${scores ? " and their strongest rivals" : ""}`;
  return compose({
    title: `Row ${row}: ${counted(truth.length, "true node")}, ${grouped(predicted.length)} predicted, ${grouped(truth.filter((node) => predicted.includes(node)).length)} in both`,
    notes: [
      "True nodes are in bold.",
      leftOutNote(points.length, hierarchy.nodes.length, which),
      hiddenMarkNote(excerpt),
      furtherParentsNote(excerpt),
    ],
    width,
    height,
    room: bars && { right: 40, bottom: AXES_ROOM.bottom },
    data: [
      linesTrace(outlineEdges(excerpt, grid)),
      names.trace,
      ...outcomeMarks(points, outcome),
      ...(bars?.data ?? []),
    ],
    layout: {
      xaxis: { ...xaxis, domain: [0, left / width] },
      yaxis,
      ...(bars && { xaxis2: valueAxis("Score", { range: bars.range, domain: [left / width, 1], anchor: "y" }) }),
    },
    text: excerptText(hierarchy, excerpt, detail),
  });
}

function scoreBars(points: { x: number; y: number; fill: string; hover: string }[]): { data: Row[]; range: number[] } {
  const [x, y] = [points.map((point) => point.x), points.map((point) => point.y)];
  const bars = {
    type: "bar",
    orientation: "h",
    x,
    y,
    width: ROW_HEIGHT - 7,
    marker: { color: points.map(({ fill }) => fill) },
  };
  const labels = textTrace(
    points.map((point) => ({ ...point, x: Math.max(0, point.x), text: ` ${point.x.toFixed(3)}` })),
  );
  return {
    data: [{ ...bars, hovertext: points.map(({ hover }) => hover), hoverinfo: "text" }, labels].map((trace) => ({
      ...trace,
      xaxis: "x2",
    })),
    range: [Math.min(0, ...x), Math.max(1, ...x)],
  };
}

/** A report leaves out unlabelled rows, so its rows may be fewer than the data's. */
function reportRow({ origin }: Report, row: number): number {
  const index = origin.rows.indexOf(checkNumber("row", row, { min: 0, max: origin.rows.at(-1), whole: true }));
  if (index >= 0) return index;
  throw new Error(`Row ${row} has no label, so the report left it out. Take a row from report.examples.`);
}
