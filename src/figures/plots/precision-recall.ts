import type { NodeMeasures } from "../../analysis/evaluation/breakdown";
import { checkScoredReport, type Report } from "../../analysis/evaluation/report";
import { checkOptions } from "../../basics/checks";
import { sum } from "../../basics/numbers";
import type { Row } from "../../basics/row";
import { counted, listed } from "../../basics/wording";
import type { NodeRef } from "../../hierarchy/hierarchy";
import { tallyPools } from "../../measures/scores/pooled";
import type { ScoreTally } from "../../measures/scores/score-tally";
import { orNull } from "../../measures/statistic";
import { Table } from "../../tables/table";
import type { Figure } from "../figure";
import { AXES_ROOM, UNIT_RANGE, valueAxis } from "../style/axes";
import { INK, PAPER, SERIES, SYMBOLS } from "../style/colours";
import { chartArea, compose, legendEntry } from "../style/compose";
import { captionOf } from "../style/names";
import { hoverText, numberText, shortened } from "../style/text";
import { markersTrace } from "../style/traces";

export interface PrecisionRecallOptions {
  /** A curve for each of these nodes, at most six, in place of one for each level. */
  nodes?: readonly NodeRef[];
}

interface Curve extends Pick<NodeMeasures, "precision" | "recall"> {
  name: string;
  tally: ScoreTally;
}

const [MOST_CURVES, MOST_POINTS] = [6, 200];

/** Precision against recall as the threshold falls: over all (row, node) pairs and by level, or for chosen nodes. */
export function precisionRecall(report: Report, options: PrecisionRecallOptions = {}): Figure {
  checkScoredReport("plot.precisionRecall", report);
  checkOptions("plot.precisionRecall", options, ["nodes"]);
  const byNode = options.nodes !== undefined;
  const curves = byNode ? nodeCurves(report, options.nodes) : levelCurves(report);
  const [drawn, empty] = [
    curves.filter(({ recall }) => recall !== null),
    curves.filter(({ recall }) => recall === null),
  ];
  const area = ({ tally }: Curve): number | null => orNull(tally.areas().averagePrecision);
  const levels = report.levels.rows.length;
  return compose({
    title: "Precision against recall",
    notes: [
      byNode ? "" : "Each curve ranks its (row, node) pairs in one list.",
      "AP is average precision. A large marker shows the predictions as they were decoded.",
      !byNode && levels > MOST_CURVES
        ? `Of ${counted(levels, "level")}, the first ${MOST_CURVES} have a curve of their own.`
        : "",
      empty.length > 0 ? `No true rows, and so no curve: ${listed(empty.map(({ name }) => name))}.` : "",
    ],
    ...chartArea(640, 440, AXES_ROOM),
    data: drawn.flatMap((curve, i) => {
      const look = byNode ? i : (i + SERIES.length - 1) % SERIES.length;
      return curveTraces(curve, `${shortened(curve.name, 130)}, AP ${area(curve)?.toFixed(3)}`, look);
    }),
    layout: {
      xaxis: valueAxis("Recall", { range: [...UNIT_RANGE] }),
      yaxis: valueAxis("Precision", { range: [...UNIT_RANGE] }),
    },
    text: new Table(
      curves.map((curve) => ({
        curve: curve.name,
        averagePrecision: area(curve),
        precision: curve.precision,
        recall: curve.recall,
      })),
    ),
  });
}

function levelCurves({ cases, levels }: Report): Curve[] {
  const { depths, height, size } = cases.graph;
  const total = (of: (row: NodeMeasures) => number): number => sum(levels.rows.map(of));
  const found = total(({ recall, support }) => (recall ?? 0) * support);
  const all = {
    name: "all nodes",
    tally: tallyPools(cases, new Int32Array(size), 1)[0],
    precision: orNull(found / total(({ predicted }) => predicted)),
    recall: orNull(found / total(({ support }) => support)),
  };
  if (levels.rows.length === 1) return [all];
  const tallies = tallyPools(cases, depths, height + 1);
  return [
    all,
    ...levels.rows
      .slice(0, MOST_CURVES)
      .map((row) => ({ ...row, name: `level ${row.level}`, tally: tallies[row.level] })),
  ];
}

function nodeCurves({ cases, hierarchy, nodes }: Report, chosen: readonly NodeRef[] | undefined): Curve[] {
  if (!Array.isArray(chosen) || chosen.length === 0 || chosen.length > MOST_CURVES) {
    throw new Error(`nodes must list from 1 to ${MOST_CURVES} nodes: more curves cannot be told apart.`);
  }
  const indices = [...new Set(chosen.map((node) => hierarchy.indexOf(node)))];
  const poolOf = Int32Array.from(hierarchy.nodes, (_, node) => indices.indexOf(node) + 1);
  const tallies = tallyPools(cases, poolOf, indices.length + 1);
  return indices.map((index, i) => {
    const row = nodes.rows.find(({ node }) => node === hierarchy.nodes[index]);
    if (!row)
      throw new Error(`The report ignores "${hierarchy.nodes[index]}", so it has no curve. Leave it out of nodes.`);
    return { ...row, name: captionOf(hierarchy, index), tally: tallies[i + 1] };
  });
}

function curveTraces({ name, tally, precision, recall }: Curve, label: string, look: number): Row[] {
  const color = SERIES[look];
  const step = (point: { recall: number } | undefined): number => Math.floor((point?.recall ?? -1) * MOST_POINTS);
  const kept = tally.curve().filter((point, i, all) => step(point) > step(all[i - 1]));
  const points = [{ ...kept[0], recall: 0 }, ...kept];
  const values = (point: { precision: number | null; recall: number | null }): string =>
    `precision ${numberText(point.precision)}, recall ${numberText(point.recall)}`;
  const line = {
    type: "scatter",
    mode: "lines",
    x: points.map((point) => point.recall),
    y: points.map((point) => point.precision),
    // Steps, as average precision counts them: a straight line between two points would flatter the model.
    line: { color, width: color === INK ? 2.5 : 1.5, shape: "vh" },
    hovertext: [kept[0], ...kept].map((point) =>
      hoverText(name, `at a score of ${numberText(point.threshold)} or more`, values(point)),
    ),
    hoverinfo: "text",
  };
  const decoded =
    precision === null || recall === null
      ? []
      : [{ x: recall, y: precision, hover: hoverText(`${name}, as decoded`, values({ precision, recall })) }];
  const marker = { color, symbol: SYMBOLS[look], size: 12, line: { color: PAPER, width: 1 } };
  const legendgroup = String(look);
  return [
    { ...line, legendgroup },
    { ...markersTrace(decoded, marker), legendgroup, zorder: 1 },
    { ...legendEntry(label, marker), mode: "lines+markers", line: line.line, legendgroup },
  ];
}
