import { checkComparison, type Comparison } from "../../../analysis/comparison/comparison";
import { foldValues } from "../../../analysis/comparison/differences";
import { ALPHA } from "../../../analysis/comparison/intervals";
import { differenceText } from "../../../analysis/comparison/overview";
import { checkNumber, checkOptions } from "../../../basics/checks";
import type { Row } from "../../../basics/row";
import { counted } from "../../../basics/wording";
import { measureNamed } from "../../../measures/catalogue";
import type { MeasureName } from "../../../measures/metrics";
import type { Figure } from "../../figure";
import { AXES_ROOM, nameAxis, valueAxis } from "../../style/axes";
import { BLUE, INK, LINE, MUTED, PAPER, RED } from "../../style/colours";
import { compose, legendEntry } from "../../style/compose";
import { FONT_SIZE, textWidth } from "../../style/font";
import { isNarrow, page } from "../../style/page";
import { hoverText, literal, numberText } from "../../style/text";
import { levelLine, linesTrace, markersTrace } from "../../style/traces";
import { contenders, identicalNote } from "./contenders";

export interface ComparisonPlotOptions {
  /** Any measure of a summary. By default the one that picked the best. */
  measure?: MeasureName | (string & {});
  /** The most classifiers to draw, the best first. 30 by default. */
  limit?: number;
}

const [ROW_HEIGHT, PAPER_ROW_HEIGHT, VALUE_ROOM] = [28, 20, 76];
const VERDICTS = {
  Best: { symbol: "diamond", color: BLUE, size: 12 },
  "Not shown to be worse": { symbol: "circle", color: PAPER, size: 9, line: { color: BLUE, width: 2 } },
  Worse: { symbol: "circle", color: RED, size: 9 },
};

/** Each classifier's value, and its paired difference from the best with a 95% interval. */
export function comparison(compared: Comparison, options: ComparisonPlotOptions = {}): Figure {
  checkComparison("plot.comparison", compared);
  checkOptions("plot.comparison", options, ["measure", "limit"]);
  const measure = measureNamed(options.measure ?? compared.measure);
  const limit = checkNumber("limit", options.limit ?? 30, { min: 1, max: 100, whole: true });
  const table = compared.differences(measure.name);
  const rows = table.rows.slice(0, limit);
  if (rows[0].value === null) throw new Error(`The ${measure.title} is undefined for every classifier. Try another.`);
  const near = contenders(rows);
  const worse = compared.worse(measure.name);
  const verdictOn = (y: number): string =>
    y === 0 ? "Best" : worse.has(rows[y].classifier) ? "Worse" : "Not shown to be worse";
  const isFolded = compared.results[0].folds.length > 1;
  const title = measure.title[0].toUpperCase() + measure.title.slice(1);

  const texts = rows.map((row, y) => differenceText(row, y === 0) ?? "–");
  const hover = (y: number): string =>
    hoverText(rows[y].classifier, `${title}: ${numberText(rows[y].value)}`, `from the best: ${texts[y]}`);
  const folds = near.flatMap(({ classifier }, y) => {
    const result = compared.results.find(({ name }) => name === classifier)!;
    return foldValues(result, measure).map((x, fold) => {
      return { x, y, hover: hoverText(classifier, `fold ${fold + 1}: ${numberText(x)}`) };
    });
  });
  const ends = near.flatMap(({ difference, low, high }) => [difference!, low ?? 0, high ?? 0]);
  // The values span at least the intervals, lest a gap that is within the noise fill the panel.
  const ranges = {
    value: padded([...folds.map(({ x }) => x), ...ends.map((end) => rows[0].value! + end)]),
    difference: padded(ends),
  };
  const isHigher = measure.better === "higher";
  const arrow = { symbol: isHigher ? "triangle-left" : "triangle-right", size: 11 };
  const marks = (column: keyof typeof ranges): Row[] => {
    const points = rows.flatMap((row, y) => (row[column] === null ? [] : [{ x: row[column], y, hover: hover(y) }]));
    const onScale = points.filter(({ y }) => y < near.length);
    const [least, most] = ranges[column];
    const edge = least + (most - least) * (isHigher ? 0.03 : 0.97);
    const offScale = points.slice(near.length).map((point) => ({ ...point, x: edge }));
    return Object.entries(VERDICTS).flatMap(([verdict, marker]) => {
      const [own, far] = [onScale, offScale].map((some) => some.filter(({ y }) => verdictOn(y) === verdict));
      return [markersTrace(own, marker), ...(far.length > 0 ? [markersTrace(far, { ...marker, ...arrow })] : [])];
    });
  };
  const bars = near.flatMap(({ low, high }, y) => (low === null ? [] : [levelLine(low, high!, y)]));

  const names = nameAxis(rows.map(({ classifier }) => classifier));
  // A narrow page has room only for the differences, with the values beside them.
  const hasBoth = !isNarrow();
  const values = rows.map(({ value }) => (value === null ? "–" : value === 0 ? "0" : numberText(value)));
  const right = Math.max(...(hasBoth ? texts : values).map((text) => textWidth(text))) + 16;
  const width = page().width - names.room - right;
  const split = hasBoth ? (width - VALUE_ROOM) / 2 / width : 1;
  const beside = (x: number, column: string[]): Row[] =>
    column.map((text, y) => ({
      ...{ text: literal(text), xref: "paper", x, xanchor: "left", xshift: 8, y },
      ...{ showarrow: false, font: { size: FONT_SIZE.label, color: INK } },
    }));
  const tick = { symbol: "line-ns", size: 13, line: { color: MUTED, width: 1.5 } };
  const legend = Object.entries(VERDICTS).filter(([verdict]) => rows.some((_, y) => verdictOn(y) === verdict));
  const hasFar = rows.slice(near.length).some(({ value }) => value !== null);
  return compose({
    title: `${title} by classifier, the best first`,
    notes: [
      `On ${compared.description}; ${measure.better} is better.`,
      `A line is the 95% interval of the difference: ${compared.intervalMethod}.`,
      `Worse means p < ${ALPHA}${table.rows.length > 2 ? " after Holm's correction, which is stricter than one interval" : ""}.`,
      hasFar ? "A triangle is far off the scale." : "",
      identicalNote(compared),
      rows.length < table.rows.length
        ? `Showing the best ${limit} of ${counted(table.rows.length, "classifier")}.`
        : "",
    ],
    width,
    height: rows.length * (page().isPaper ? PAPER_ROW_HEIGHT : ROW_HEIGHT),
    room: { left: names.room, right, bottom: AXES_ROOM.bottom },
    data: [
      ...(isFolded && hasBoth ? [markersTrace(folds, tick)] : []),
      ...(hasBoth ? marks("value") : []),
      ...[linesTrace(bars, { color: INK, width: 1.5 }), ...marks("difference")].map((trace) => ({
        ...trace,
        xaxis: "x2",
      })),
      ...legend.map(([verdict, marker]) => legendEntry(verdict, marker)),
      ...(hasFar && !page().heading ? [legendEntry("Far off the scale", { ...arrow, color: MUTED })] : []),
      ...(isFolded && hasBoth ? [legendEntry("One fold", tick)] : []),
    ],
    layout: {
      xaxis: valueAxis(isFolded ? `${title}, mean over folds` : title, {
        domain: [0, split],
        range: ranges.value,
        nticks: 6,
        ...(!hasBoth && { visible: false }),
      }),
      xaxis2: valueAxis("Difference from the best", {
        domain: [1 - split, 1],
        range: ranges.difference,
        anchor: "y",
        nticks: page().isPaper ? 4 : 6,
        exponentformat: "none",
        ...{ zeroline: true, zerolinecolor: LINE, zerolinewidth: 2 },
      }),
      yaxis: hasBoth ? names.axis : { ...names.axis, anchor: "x2" },
      annotations: [...beside(split, values), ...(hasBoth ? beside(1, texts) : [])],
    },
    text: table.head(limit),
  });
}

function padded(values: readonly number[]): [number, number] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = (most - least) / 10 || 0.01;
  return [least - room, most + room];
}
