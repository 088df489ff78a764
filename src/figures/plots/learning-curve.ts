import { checkNumber, checkOptions } from "../../basics/checks";
import { quoted } from "../../basics/wording";
import { Table } from "../../tables/table";
import type { Figure } from "../figure";
import { AXES_ROOM, valueAxis } from "../style/axes";
import { SERIES, SYMBOLS } from "../style/colours";
import { chartArea, compose } from "../style/compose";
import { isNarrow, within } from "../style/page";
import { literal, shortened } from "../style/text";

/** One fit: how many labelled rows it had, and how well it did. */
export interface LearningPoint {
  classifier: string;
  rows: number;
  value: number;
}

/** How a measure grows with the labelled rows, with a line for each classifier. `measure` names it: "Accuracy" by default. */
export function learningCurve(points: readonly LearningPoint[], options: { measure?: string } = {}): Figure {
  checkOptions("plot.learningCurve", options, ["measure"]);
  if (!Array.isArray(points) || points.length === 0) {
    throw new Error(`plot.learningCurve needs an array of { classifier, rows, value }, but got ${quoted(points)}.`);
  }
  const measure = String(options.measure ?? "Accuracy");
  const sorted = points
    .map((point, i) => ({
      classifier: String(point?.classifier ?? ""),
      rows: checkNumber(`points[${i}].rows`, point?.rows, { min: 0 }),
      value: checkNumber(`points[${i}].value`, point.value, {}),
    }))
    .sort((a, b) => a.rows - b.rows);
  // The scale is logarithmic, yet must have room for no rows at all.
  const fewest = sorted.find(({ rows }) => rows > 0)?.rows ?? 1;
  const xOf = (rows: number): number => Math.log(rows || fewest / 3);
  const counts = [...new Set(sorted.map(({ rows }) => rows))];
  const gap = (xOf(counts.at(-1)!) - xOf(counts[0])) / (isNarrow() ? 7 : 14);
  const ticks: number[] = [];
  for (const rows of counts) if (ticks.length === 0 || xOf(rows) - xOf(ticks.at(-1)!) >= gap) ticks.push(rows);
  const data = [...new Set(sorted.map(({ classifier }) => classifier))].map((name, i) => {
    const own = sorted.filter(({ classifier }) => classifier === name);
    return {
      type: "scatter",
      mode: "lines+markers",
      name: literal(shortened(name, within(300, 0.72))),
      x: own.map(({ rows }) => xOf(rows)),
      y: own.map(({ value }) => value),
      customdata: own.map(({ rows }) => rows),
      hovertemplate: "%{y:.3f} with %{customdata:,} rows",
      marker: { color: SERIES[i % SERIES.length], symbol: SYMBOLS[i % SYMBOLS.length], size: 8 },
    };
  });
  const ticktext = ticks.map((rows) => rows.toLocaleString("en"));
  return compose({
    title: `${measure} by the number of labelled rows`,
    notes: [],
    ...chartArea(640, 320, AXES_ROOM),
    data,
    layout: {
      xaxis: valueAxis("Labelled rows (logarithmic scale)", { tickvals: ticks.map(xOf), ticktext }),
      yaxis: valueAxis(measure),
    },
    text: new Table(sorted),
  });
}
