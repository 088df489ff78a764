import { checkScoredReport, type Report } from "../../analysis/evaluation/report";
import { refuseOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { counted, percent } from "../../basics/wording";
import { casesOf, curvesOf } from "../../coding/cases";
import { sharesApart } from "../../decoders/one-node";
import { checkProbabilities } from "../../measures/scores/scored-rows";
import type { AutomationCurve } from "../../model/record";
import { Table } from "../../tables/table";
import { Model } from "../../training/model";
import type { Figure } from "../figure";
import { AXES_ROOM, valueAxis } from "../style/axes";
import { INK, MUTED, PAPER, SERIES } from "../style/colours";
import { chartArea, compose, legendEntry } from "../style/compose";
import { hoverText, numberText } from "../style/text";
import { levelLine, linesTrace, markersTrace } from "../style/traces";

/** The last of the series' colours is that of the full codes. */
const MOST_LEVELS = SERIES.length - 1;
const DASHES = ["solid", "dash", "dot"];
/** The first few answers swing too widely to set the axis by. */
const SETTLED = 0.05;
const TABLED = [0.25, 0.5, 0.75, 1];

/**
 * What accepting more rows costs: precision against the share coded, for full codes and to each level. Give it a model from
 * `autocode`, for its held-back rows and the thresholds that it chose, or any report with scores.
 */
export function automation(source: Model | Report): Figure {
  refuseOptions("plot.automation", arguments[1]);
  const rule = source instanceof Model ? source.state.coding : undefined;
  const curves = rule?.curves ?? reportCurves(source);
  const series = curves
    .map((curve, i) =>
      i === curves.length - 1
        ? { ...curve, name: "full code", line: { color: INK, width: 2.5 } }
        : { ...curve, name: `level ${i + 1}`, line: { color: SERIES[i], width: 1.5, dash: DASHES[i % DASHES.length] } },
    )
    .filter(({ shares }, i) => shares.length > 0 && (i < MOST_LEVELS || i === curves.length - 1));
  const point = (name: string, x: number, y: number, detail: string): { x: number; y: number; hover: string } => ({
    ...{ x, y, hover: hoverText(name, `${percent(x)} coded, ${percent(y)} right`, detail) },
  });
  const lines = series.map(({ name, line, shares, precisions, thresholds }) => {
    const points = shares.map((x, i) => point(name, x, precisions[i], `threshold ${numberText(thresholds[i])}`));
    return {
      ...markersTrace(points, { color: line.color }),
      mode: points.length > 1 ? "lines" : "markers",
      line,
      name,
    };
  });
  const chosen = series.flatMap(({ name, line, coded, right }) =>
    right === null ? [] : [{ ...point(name, coded, right, "as chosen"), color: line.color }],
  );
  const settled = series.flatMap(({ shares, precisions }) => precisions.filter((_, i) => shares[i] >= SETTLED));
  const lowest = Math.min(0.98, rule?.precision ?? 1, ...settled);
  const axis = (title: string, range: number[]): Row => valueAxis(title, { range, tickformat: ".1~%" });
  return compose({
    title: "Precision against the share coded",
    notes: [
      `Of ${rule ? counted(rule.heldBack.rows, "held-back row") : counted((source as Report).size, "row")}, the surest are coded first.`,
      rule ? "Unknown rows are never coded, and a threshold stops short of the target, to allow for chance." : "",
      series.some(({ shares }) => shares.at(-1)! < 0.95 * series.at(-1)!.shares.at(-1)!)
        ? "A level ends early where not all codes are so deep."
        : "",
      curves.length - 1 > MOST_LEVELS ? `Showing the first ${MOST_LEVELS} levels.` : "",
    ],
    ...chartArea(700, 400, { ...AXES_ROOM, left: 60 }),
    data: [
      ...lines,
      ...(rule ? [targetLine(rule.precision)] : []),
      markersTrace(chosen, { size: 11, color: chosen.map(({ color }) => color), line: { color: PAPER, width: 1.5 } }),
      ...(chosen.length > 0 ? [legendEntry("as chosen", { color: MUTED, size: 10 })] : []),
    ],
    layout: {
      xaxis: axis("Share of the rows that are coded", [0, 1.02]),
      yaxis: axis("Share of those that are right", [lowest - 0.06 * (1 - lowest), 1 + 0.04 * (1 - lowest)]),
    },
    text: new Table(
      series.map(({ name, shares, precisions }) => {
        const rightAt = (share: number): number | null =>
          precisions[shares.findIndex((x) => x >= share - 1e-9)] ?? null;
        return { level: name, ...Object.fromEntries(TABLED.map((x) => [`right at ${percent(x)}`, rightAt(x)])) };
      }),
    ),
  });
}

function targetLine(y: number): Row {
  return { ...linesTrace([levelLine(0, 1.02, y)], { color: MUTED, dash: "dash" }), name: `target, ${percent(y)}` };
}

function reportCurves(report: Model | Report): AutomationCurve[] {
  if (report instanceof Model) {
    throw new Error("plot.automation needs a model from autocode(), or a report such as evaluate(model, test).");
  }
  checkScoredReport("plot.automation", report);
  checkProbabilities(report.cases);
  const { truth: labels, scores } = report.cases;
  const truth = { labels, weights: null, groups: null };
  const ends = { several: labels.hasSeveral, apart: sharesApart(labels.hierarchy.graph, labels.specific) };
  const cases = casesOf(scores!.hierarchy, ends, [scores!], truth);
  return curvesOf(cases, scores!.hierarchy.graph.height, cases.length);
}
