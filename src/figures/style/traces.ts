import type { Row } from "../../basics/row";
import { INK, LINE } from "./colours";
import { FONT_SIZE } from "./font";

export interface Point {
  x: number;
  y: number;
}

/** A level line from one x to another. */
export function levelLine(from: number, to: number, y: number): Point[] {
  return [from, to].map((x) => ({ x, y }));
}

/** Many polylines as one trace. */
export function linesTrace(lines: readonly (readonly Point[])[], line: Row = {}): Row {
  const along = (axis: keyof Point): (number | null)[] =>
    lines.flatMap((points) => [...points.map((point) => point[axis]), null]);
  const style = { color: LINE, width: 1, simplify: false, ...line };
  return { type: "scatter", mode: "lines", x: along("x"), y: along("y"), line: style, hoverinfo: "skip" };
}

/** Text, already escaped, that starts, is centred or ends at each point. */
export function textTrace(
  texts: readonly (Point & { text: string; colour?: string })[],
  align: "start" | "centre" | "end" = "start",
  size: number = FONT_SIZE.label,
): Row {
  return {
    ...{ type: "scatter", mode: "text", ...coordinates(texts), text: texts.map(({ text }) => text) },
    textposition: { start: "middle right", centre: "middle center", end: "middle left" }[align],
    textfont: { size, color: texts.map(({ colour }) => colour ?? INK) },
    ...{ hoverinfo: "skip", cliponaxis: false },
  };
}

export function markersTrace(points: readonly (Point & { hover: string })[], marker: Row): Row {
  const hovertext = points.map(({ hover }) => hover);
  return { type: "scatter", mode: "markers", ...coordinates(points), marker, hovertext, hoverinfo: "text" };
}

/** Rounded boxes, centred on their points. They are Plotly's bars, so the layout needs `barmode: "overlay"`. */
export function boxesTrace(
  boxes: readonly (Point & { width: number; hover: string })[],
  height: number,
  marker: Row,
): Row {
  return {
    ...{ type: "bar", orientation: "h", width: height, marker: { cornerradius: 4, ...marker } },
    base: boxes.map(({ x, width }) => x - width / 2),
    x: boxes.map(({ width }) => width),
    y: boxes.map(({ y }) => y),
    ...{ hovertext: boxes.map(({ hover }) => hover), hoverinfo: "text" },
  };
}

function coordinates(points: readonly Point[]): Row {
  return { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
}

/** A rectangle that fills one cell of a heat map, behind its text. */
export function cellShape(x: number, y: number, fillcolor: string): Row {
  const corners = { x0: x - 0.48, x1: x + 0.48, y0: y - 0.46, y1: y + 0.46 };
  return { type: "rect", ...corners, layer: "below", fillcolor, line: { width: 0 } };
}
