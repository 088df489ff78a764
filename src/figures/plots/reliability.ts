import { checkScoredReport, type Report } from "../../analysis/evaluation/report";
import { refuseOptions } from "../../basics/checks";
import { counted } from "../../basics/wording";
import { forEachTopAnswer } from "../../measures/scores/calibration";
import { checkProbabilities } from "../../measures/scores/scored-rows";
import { Table } from "../../tables/table";
import type { Figure } from "../figure";
import { AXES_ROOM, UNIT_RANGE, valueAxis } from "../style/axes";
import { BLUE, LINE, MUTED, PAPER } from "../style/colours";
import { chartArea, compose, legendEntry } from "../style/compose";
import { FONT_SIZE } from "../style/font";
import { briefNumber, hoverText, numberText } from "../style/text";
import { linesTrace, markersTrace } from "../style/traces";

const BINS = 10;
/** A share of fewer answers than this is mostly noise. */
const FEW = 20;

/** Do the scores mean what they say? It bins the answers as the report's calibration error does. */
export function reliability(report: Report): Figure {
  refuseOptions("plot.reliability", arguments[1]);
  checkScoredReport("plot.reliability", report);
  checkProbabilities(report.cases);
  const totals = Array.from({ length: BINS }, (_, bin) => ({ bin, answers: 0, score: 0, right: 0 }));
  forEachTopAnswer(report.cases, (_, score, right) => {
    const total = totals[Math.min(Math.floor(score * BINS), BINS - 1)];
    total.answers++;
    total.score += score;
    total.right += right;
  });
  const bins = totals
    .filter(({ answers }) => answers > 0)
    .map(({ bin, answers, score, right }) => {
      const [x, y, range] = [score / answers, right / answers, `${bin / BINS} to ${(bin + 1) / BINS}`];
      const hover = hoverText(
        `Scores from ${range}`,
        counted(answers, "answer"),
        `mean score ${numberText(x)}, share right ${numberText(y)}`,
      );
      return { x, y, range, answers, hover, middle: (bin + 0.5) / BINS };
    });
  const curve = markersTrace(bins, {
    size: 9,
    color: bins.map(({ answers }) => (answers < FEW ? PAPER : BLUE)),
    line: { color: BLUE, width: 1.5 },
  });
  const counts = {
    ...{ type: "bar", yaxis: "y2", x: bins.map(({ middle }) => middle), y: bins.map(({ answers }) => answers) },
    width: 0.92 / BINS,
    marker: { color: LINE },
    hovertext: curve.hovertext,
    hoverinfo: "text",
    cliponaxis: false,
    ...{ text: bins.map(({ answers }) => briefNumber(answers)), textposition: "outside", constraintext: "none" },
    textfont: { size: FONT_SIZE.small, color: MUTED },
  };
  return compose({
    title: `Reliability of the scores: calibration error ${numberText(report.summary.calibrationError)}`,
    notes: [
      "An answer is a row's top node at one level. Below the diagonal the model is too sure; above it, too shy.",
      bins.some(({ answers }) => answers < FEW) ? `A hollow point rests on fewer than ${FEW} answers.` : "",
    ],
    ...chartArea(640, 480, AXES_ROOM),
    data: [
      {
        ...linesTrace([[0, 1].map((end) => ({ x: end, y: end }))], { color: MUTED, dash: "dash" }),
        name: "perfectly calibrated",
      },
      { ...curve, mode: "lines+markers", line: { color: BLUE, width: 2 } },
      { ...legendEntry("observed", { color: BLUE, size: 9 }), mode: "lines+markers", line: { color: BLUE } },
      counts,
    ],
    layout: {
      xaxis: valueAxis("Score", { range: [...UNIT_RANGE], anchor: "y2" }),
      yaxis: valueAxis("Share right", { range: [...UNIT_RANGE], domain: [0.22, 1] }),
      yaxis2: valueAxis("Answers", { domain: [0, 0.15], showticklabels: false, showgrid: false, rangemode: "tozero" }),
    },
    text: new Table(bins.map(({ range, answers, x, y }) => ({ scores: range, answers, meanScore: x, shareRight: y }))),
  });
}
