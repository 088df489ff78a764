import type { Row } from "../../basics/row";
import { grouped } from "../../basics/wording";
import { GRID, INK, LINE, MUTED } from "./colours";
import { FONT_SIZE, textWidth } from "./font";
import { isNarrow, within } from "./page";
import { literal, shortened, wrapped } from "./text";

/** Room for the ticks and the name of a numeric axis on the left and another at the bottom. */
export const AXES_ROOM = { left: 48, bottom: 40 };
/** From 0 to 1, with room for a whole marker at either end. */
export const UNIT_RANGE: readonly number[] = [-0.03, 1.03];
const LONGEST_NAME = 260;
const [USUAL_COLUMN, WIDEST_COLUMN, MOST_LINES] = [44, 144, 4];

/** A numeric axis. `more` is any of Plotly's axis settings. */
export function valueAxis(title: string, more: Row = {}): Row {
  return {
    type: "linear",
    title: { text: literal(title), font: { size: FONT_SIZE.body } },
    tickfont: { size: FONT_SIZE.label, color: MUTED },
    gridcolor: GRID,
    linecolor: LINE,
    zeroline: false,
    ticks: "",
    ticklabeloverflow: "allow",
    ticklabelstandoff: 3,
    ...more,
  };
}

/** A logarithmic axis for counts from `least` to `most`, with ticks that read as counts. */
export function countAxis(title: string, least: number, most: number): Row {
  const steps = most / least > 300 ? [1] : [1, 2, 5];
  const tickvals = Array.from({ length: 10 }, (_, power) => steps.map((step) => step * 10 ** power)).flat();
  const range = [Math.log10(least / 1.6), Math.log10(most * 1.6)];
  return valueAxis(title, { type: "log", range, tickvals, ticktext: tickvals.map(grouped) });
}

/**
 * Names at positions 0, 1, 2…, from the top down, and the room that they need. Plot against those positions:
 * Plotly's own category axes merge equal names, and take names such as "1.10" for numbers.
 */
export function nameAxis(names: readonly string[], longest: number = LONGEST_NAME): { axis: Row; room: number } {
  const shown = names.map((name) => shortened(name, within(longest, 0.45)));
  const axis = {
    type: "linear",
    range: [names.length - 0.5, -0.5],
    showgrid: false,
    zeroline: false,
    ticks: "",
    fixedrange: true,
    ...{ tickvals: names.map((_, i) => i), ticktext: shown.map(literal), ticklabeloverflow: "allow" },
    ...{ tickfont: { size: FONT_SIZE.label, color: INK }, ticklabelstandoff: 5 },
  };
  return { axis, room: Math.max(0, ...shown.map((name) => textWidth(name))) + 10 };
}

export function leastColumn(): number {
  return isNarrow() ? 22 : 26;
}

/**
 * The same from left to right, and the `step` between columns, which may have `fitting` pixels each. Names lie level,
 * on a few lines, if all can do so whole. Otherwise they stand upright.
 */
export function columnAxis(names: readonly string[], fitting: number): { axis: Row; room: number; step: number } {
  const upTo = (most: number): number => Math.max(leastColumn(), Math.min(fitting, most));
  const upright = nameAxis(names, within(170, 0.33));
  const axis = { ...upright.axis, range: [-0.5, names.length - 0.5] };
  const blocks = names.map((name) => wrapped(name, upTo(WIDEST_COLUMN) - 8, FONT_SIZE.label));
  if (blocks.some((lines, i) => lines.length > MOST_LINES || lines.join(" ") !== names[i])) {
    return { axis: { ...axis, tickangle: -90 }, room: upright.room, step: upTo(USUAL_COLUMN) };
  }
  return {
    axis: { ...axis, tickangle: 0, ticktext: blocks.map((lines) => lines.map(literal).join("<br>")) },
    room: 8 + 14 * Math.max(...blocks.map((lines) => lines.length)),
    step: Math.max(upTo(USUAL_COLUMN), ...blocks.flat().map((line) => textWidth(line) + 8)),
  };
}

/** Hidden axes whose unit is the pixel, from the top left corner: for diagrams that are laid out here. */
export function pixelAxes(width: number, height: number): Row {
  const hidden = { type: "linear", visible: false, fixedrange: true };
  return { xaxis: { ...hidden, range: [0, width] }, yaxis: { ...hidden, range: [height, 0] } };
}
