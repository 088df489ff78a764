import { checkReport, type Report } from "../../analysis/evaluation/report";
import { checkOptions } from "../../basics/checks";
import { counted, quoted } from "../../basics/wording";
import type { Figure } from "../figure";
import { AXES_ROOM, valueAxis } from "../style/axes";
import { PAPER, SERIES, SYMBOLS } from "../style/colours";
import { chartArea, compose } from "../style/compose";
import { nodeMeasure, scaleOf, type NodeMeasure } from "../style/node-measures";
import { briefNumber, hoverText, numberText } from "../style/text";

export interface LevelsPlotOptions {
  /** Measures of `report.levels`. F1, precision and recall by default. */
  metrics?: readonly string[];
}

type LevelMeasure = Omit<NodeMeasure, "name"> & { name: NodeMeasure["name"] | "accuracy" };

const [WIDTH, HEIGHT, DETAILED_TICK] = [720, 320, 50];

/** Measures pooled over the nodes of each depth. */
export function levels(report: Report, options: LevelsPlotOptions = {}): Figure {
  checkReport("plot.levels", report);
  checkOptions("plot.levels", options, ["metrics"]);
  const measures = chosenMeasures(options.metrics ?? ["f1", "precision", "recall"]);
  const { rows } = report.levels;
  const lines = measures.map(({ name, title }, i) => ({
    ...{ type: "scatter", mode: "lines+markers", name: title, hoverinfo: "text" },
    // Side by side, so that equal values do not hide one another.
    x: rows.map(({ level }) => level + 0.006 * (rows.length + 1) * (i - (measures.length - 1) / 2)),
    y: rows.map((row) => row[name]),
    line: { color: SERIES[i], width: 2 },
    marker: { symbol: SYMBOLS[i], size: 9, line: { color: PAPER, width: 1 } },
    hovertext: rows.map((row) =>
      hoverText(
        `Level ${row.level}`,
        `${title}: ${numberText(row[name])}`,
        `${counted(row.nodes, "node")}, ${counted(row.support, "true label")}`,
      ),
    ),
  }));
  const values = lines.flatMap(({ y }) => y);
  const top = scaleOf(measures[0], values).range[1];
  const area = chartArea(WIDTH, HEIGHT, { ...AXES_ROOM, bottom: AXES_ROOM.bottom + 14 });
  const detailed = rows.length <= area.width / DETAILED_TICK;
  const ticks = {
    tickvals: rows.map(({ level }) => level),
    ticktext: rows.map(({ level, support }) => `<b>${level}</b><br>n=${briefNumber(support)}`),
  };
  const range = [rows[0].level - 0.5, rows[rows.length - 1].level + 0.5];
  return compose({
    title: `${measures.length === 1 ? measures[0].title : "Measures"} by level`,
    notes: [
      `Each point pools the nodes of one depth${detailed ? "; n is their true labels" : ""}.`,
      values.includes(null) ? "A missing point is undefined, not 0." : "",
    ],
    ...area,
    data: lines,
    layout: {
      xaxis: valueAxis("Level (1 is the top)", { range, showgrid: false, tickangle: 0, ...(detailed && ticks) }),
      yaxis: valueAxis(measures.length === 1 ? measures[0].title : "Value", { range: [-0.03 * top, 1.03 * top] }),
    },
    text: report.levels.select(["level", "nodes", ...measures.map(({ name }) => name)]),
  });
}

function chosenMeasures(metrics: readonly string[]): LevelMeasure[] {
  if (!Array.isArray(metrics) || metrics.length === 0) {
    throw new Error(`metrics must list at least one measure, as in ["f1"], but is ${quoted(metrics)}.`);
  }
  const measures = [...new Set(metrics)].map((name): LevelMeasure =>
    name === "accuracy" ? { ...nodeMeasure("recall"), name, title: "Accuracy" } : nodeMeasure(name),
  );
  const odd = measures.find(({ isShare }) => isShare !== measures[0].isShare);
  if (!odd) return measures;
  throw new Error(`${quoted(measures[0].name)} and ${quoted(odd.name)} cannot share an axis. Plot them one at a time.`);
}
