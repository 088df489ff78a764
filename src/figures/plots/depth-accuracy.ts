import { checkReport, type Report } from "../../analysis/evaluation/report";
import { refuseOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { counted, grouped } from "../../basics/wording";
import { threshold } from "../../decoders/threshold";
import type { Labels } from "../../hierarchy/labels";
import { closedSets, specificSets, type Cases } from "../../measures/cases";
import { canMeasure, measureNamed } from "../../measures/catalogue";
import { Table } from "../../tables/table";
import type { Figure } from "../figure";
import { AXES_ROOM, valueAxis } from "../style/axes";
import { BLUE, MUTED, ORANGE, PAPER, RED } from "../style/colours";
import { chartArea, compose } from "../style/compose";
import { FONT_SIZE } from "../style/font";
import { isNarrow } from "../style/page";
import { alongLine, areaOf, pointLabels } from "../style/point-labels";
import { briefNumber, hoverText, numberText } from "../style/text";
import { markersTrace, type Point } from "../style/traces";

const THRESHOLDS = [0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];
const [WIDTH, PANEL_GAP, HEIGHT, STACK_GAP] = [816, 76, 340, 68];

/** What depth costs: how often the answers of each depth are right and, given probabilities, what a threshold would trade. */
export function depthAccuracy(report: Report): Figure {
  refuseOptions("plot.depthAccuracy", arguments[1]);
  checkReport("plot.depthAccuracy", report);
  const depths = answersByDepth(report.cases);
  const deepest = depths.at(-1)?.depth ?? 1;
  // A bare count on a bar of shares reads as a percentage, but narrow bars have no room for more.
  const counts = depths.map(({ answers }) => (deepest <= (isNarrow() ? 7 : 10) ? "n=" : "") + briefNumber(answers));
  const bars = {
    ...{ type: "bar", x: depths.map(({ depth }) => depth), y: depths.map(({ shareRight }) => shareRight), width: 0.75 },
    marker: { color: BLUE },
    text: counts,
    textposition: "outside",
    textfont: { size: FONT_SIZE.small, color: MUTED },
    constraintext: "none",
    cliponaxis: false,
    hoverinfo: "text",
    hovertext: depths.map(({ depth, answers, shareRight }) =>
      hoverText(`Depth ${depth}`, counted(answers, "answer"), `share right ${numberText(shareRight)}`),
    ),
  };
  const area = chartArea(WIDTH, HEIGHT, { ...AXES_ROOM, top: 8 });
  const panelWidth = isNarrow() ? area.width : (area.width - PANEL_GAP) / 2;
  const trade = canMeasure(report.cases, measureNamed("calibrationError"))
    ? tradeOffPanel(report, panelWidth, area.height)
    : undefined;
  const isStacked = trade !== undefined && isNarrow();
  const height = isStacked ? 2 * area.height + STACK_GAP : area.height;
  const [across, down] = [trade ? panelWidth / area.width : 1, area.height / height];
  const [first, second] = isStacked ? ["Above", "Below"] : ["Left", "Right"];
  const depthTicks = { range: [0.4, deepest + 0.6], dtick: Math.ceil(deepest / 15), showgrid: false };
  const { predicted } = report.cases.once(specificSets);
  const silent = predicted.starts.filter((start, row) => start === predicted.starts[row + 1]).length;
  return compose({
    title: "Depth of answer against accuracy",
    notes: [
      `${trade ? `${first}: an` : "An"} answer is a most specific predicted node, and is right if it is true of its row. The numbers count answers.`,
      silent > 0 ? `${grouped(silent)} of ${counted(report.size, "row")} got none.` : "",
      trade
        ? `${second}: a higher threshold answers less deeply and errs less. A row with no answer has depth 0 and no wrong node.`
        : "",
    ],
    ...area,
    height,
    data: [bars, ...(trade?.data ?? [])],
    layout: {
      xaxis: valueAxis("Depth of the answer", { ...depthTicks, domain: [0, across] }),
      yaxis: valueAxis("Share of answers that are right", {
        range: [0, 1.03],
        ...(isStacked && { domain: [1 - down, 1] }),
      }),
      ...(trade && {
        xaxis2: { ...trade.x, domain: [1 - across, 1] },
        yaxis2: { ...trade.y, ...(isStacked && { domain: [0, down] }) },
      }),
    },
    text: [new Table(depths), ...(trade ? [trade.table] : [])].join("\n\n"),
  });
}

function answersByDepth(cases: Cases): { depth: number; answers: number; shareRight: number }[] {
  const [{ predicted }, { truth }] = [cases.once(specificSets), cases.once(closedSets)];
  const totals = Array.from({ length: cases.graph.height + 1 }, (_, depth) => ({ depth, answers: 0, right: 0 }));
  for (let row = 0; row < cases.size; row++) {
    for (const node of predicted.at(row)) {
      totals[cases.graph.depths[node]].answers++;
      if (truth.at(row).includes(node)) totals[cases.graph.depths[node]].right++;
    }
  }
  return totals.flatMap(({ depth, answers, right }) =>
    answers > 0 ? [{ depth, answers, shareRight: right / answers }] : [],
  );
}

/** x is the mean depth of a row's deepest node, and y the share of rows with no wrong node. */
function tradeOf(cases: Cases, predicted: Labels): Point {
  const [given, { truth }] = [cases.withoutIgnored(predicted.closed), cases.once(closedSets)];
  let [depths, right] = [0, 0];
  for (let row = 0; row < cases.size; row++) {
    const trueNodes = truth.at(row);
    depths += given.at(row).reduce((deepest, node) => Math.max(deepest, cases.graph.depths[node]), 0);
    if (given.at(row).every((node) => trueNodes.includes(node))) right++;
  }
  return { x: depths / cases.size, y: right / cases.size };
}

function tradeOffPanel(
  { cases, predicted, scores }: Report,
  width: number,
  height: number,
): { data: Row[]; x: Row; y: Row; table: Table } {
  const pointOf = (name: string, labels: Labels): Point & { name: string; hover: string } => {
    const { x, y } = tradeOf(cases, labels);
    return {
      x,
      y,
      name,
      hover: hoverText(name, `mean depth ${numberText(x)}`, `rows with no wrong node: ${numberText(y)}`),
    };
  };
  const curve = THRESHOLDS.map((t) => ({ ...pointOf(`threshold ${t}`, threshold(t)(scores!)), text: briefNumber(t) }));
  const own = pointOf("as decoded", predicted);
  const points = [own, ...curve];
  const xRange = [-0.04, 1.15].map((share) => share * Math.max(1, ...points.map(({ x }) => x)));
  const lowest = Math.min(0.9, ...points.map(({ y }) => y));
  const yRange = [lowest - 0.08 * (1 - lowest), 1 + 0.05 * (1 - lowest)];
  const data = [
    {
      ...markersTrace(curve, { size: 7 }),
      mode: "lines+markers",
      line: { color: ORANGE, width: 2 },
      name: "thresholds",
    },
    {
      ...markersTrace([own], { symbol: "star", size: 14, color: RED, line: { color: PAPER, width: 1 } }),
      name: own.name,
    },
    pointLabels(curve, [own, ...alongLine(curve)], areaOf(width, height, xRange, yRange)),
  ];
  return {
    data: data.map((trace) => ({ ...trace, xaxis: "x2", yaxis: "y2" })),
    x: valueAxis("Mean depth of answer", { range: xRange, anchor: "y2" }),
    y: valueAxis("Share of rows with no wrong node", { range: yRange, anchor: "x2" }),
    table: new Table<Row>(points.map(({ name, x, y }) => ({ decoder: name, meanDepth: x, noWrongNode: y }))),
  };
}
