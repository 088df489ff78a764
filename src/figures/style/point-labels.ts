import type { Row } from "../../basics/row";
import { FONT_SIZE, textWidth } from "./font";
import { literal, shortened } from "./text";
import { textTrace, type Point } from "./traces";

/** A plotting area: its size in pixels, and where in it a value falls. */
export interface Area {
  width: number;
  height: number;
  toPixels: (point: Point) => Point;
}

type Box = [left: number, top: number, right: number, bottom: number];

const [CLEARANCE, HALF_HEIGHT, LONGEST] = [6, 6, 150];

/** An area over Plotly's axis ranges. With `logX`, as in Plotly, the x range is of logarithms. */
export function areaOf(
  width: number,
  height: number,
  xRange: readonly number[],
  yRange: readonly number[],
  logX = false,
): Area {
  const along = (value: number, [from, to]: readonly number[]): number => (value - from) / (to - from);
  const toPixels = ({ x, y }: Point): Point => ({
    x: width * along(logX ? Math.log10(x) : x, xRange),
    y: height * (1 - along(y, yRange)),
  });
  return { width, height, toPixels };
}

/** Points all along a line, as obstacles. */
export function alongLine(line: readonly Point[]): Point[] {
  return line.flatMap((from, i) => {
    const to = line[i + 1] ?? from;
    return Array.from({ length: 20 }, (_, step) => ({
      x: from.x + ((to.x - from.x) * step) / 20,
      y: from.y + ((to.y - from.y) * step) / 20,
    }));
  });
}

/** Labels points in turn, each on a side where it covers no other label and no obstacle. Those with none go without. */
export function pointLabels(
  wanted: readonly (Point & { text: string })[],
  obstacles: readonly Point[],
  area: Area,
): Row {
  const taken = obstacles.map(area.toPixels).map(({ x, y }): Box => [x - 2, y - 2, x + 2, y + 2]);
  const isFree = ([left, top, right, bottom]: Box): boolean =>
    left >= 0 &&
    right <= area.width &&
    bottom <= area.height &&
    taken.every((box) => left >= box[2] || right <= box[0] || top >= box[3] || bottom <= box[1]);

  const placed = wanted.flatMap((point) => {
    const text = shortened(point.text, LONGEST, FONT_SIZE.small);
    const [{ x, y }, width] = [area.toPixels(point), textWidth(text, FONT_SIZE.small)];
    const sides: [string, Box][] = [
      ["middle right", [x + CLEARANCE, y - HALF_HEIGHT, x + CLEARANCE + width, y + HALF_HEIGHT]],
      ["middle left", [x - CLEARANCE - width, y - HALF_HEIGHT, x - CLEARANCE, y + HALF_HEIGHT]],
      ["top center", [x - width / 2, y - CLEARANCE - 2 * HALF_HEIGHT, x + width / 2, y - CLEARANCE]],
      ["bottom center", [x - width / 2, y + CLEARANCE, x + width / 2, y + CLEARANCE + 2 * HALF_HEIGHT]],
    ];
    const side = sides.find(([, box]) => isFree(box));
    if (side) taken.push(side[1]);
    return side ? [{ ...point, text: literal(text), position: side[0] }] : [];
  });
  // Plotly sets text off from a point only by the size of the point's marker.
  const spacer = { mode: "markers+text", marker: { size: 8, opacity: 0 } };
  return {
    ...textTrace(placed, "start", FONT_SIZE.small),
    ...spacer,
    textposition: placed.map(({ position }) => position),
  };
}
