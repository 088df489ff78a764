export const INK = "#1f2933";
export const MUTED = "#66717e";
export const LINE = "#b4bcc6";
export const GRID = "#e9ecf0";
export const BAND = "#f5f7f9";
export const PAPER = "#ffffff";

/** Okabe and Ito's palette, which readers with any common colour blindness can tell apart. */
export const BLUE = "#0072b2";
export const ORANGE = "#e69f00";
const GREEN = "#009e73";
export const RED = "#d55e00";
export const PURPLE = "#cc79a7";
export const SERIES = [BLUE, ORANGE, GREEN, RED, PURPLE, "#56b4e9", INK];
/** To go with `SERIES`, so that colour is never the only cue. */
export const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x"];

/** Evenly spaced colours, from the low end of a range to the high. These are from ColorBrewer's colour-blind safe sets. */
export type Ramp = readonly string[];
export const BAD_TO_GOOD: Ramp = ["#b2182b", "#f46d43", "#fdae61", "#fee090", "#abd9e9", "#74add1", "#3465a8"];
export const GOOD_TO_BAD: Ramp = [...BAD_TO_GOOD].reverse();
export const AMOUNT: Ramp = ["#e3eef9", "#9ecae1", "#4292c6", "#08519c"];
export const HARM: Ramp = ["#feedde", "#fdae6b", "#f16913", "#a63603"];

export interface ColourScale {
  ramp: Ramp;
  range: readonly [number, number];
}

/** An undefined value is the colour of the paper, which no ramp holds. */
export function colourOf(value: number | null, { ramp, range: [low, high] }: ColourScale): string {
  if (value === null) return PAPER;
  const position = Math.min(1, Math.max(0, (value - low) / (high - low || 1))) * (ramp.length - 1);
  const stop = Math.min(Math.floor(position), ramp.length - 2);
  const [from, to] = [channels(ramp[stop]), channels(ramp[stop + 1])];
  const mixed = from.map((channel, i) => Math.round(channel + (to[i] - channel) * (position - stop)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour of text that reads best on this fill. */
export function inkOn(fill: string): string {
  const [red, green, blue] = channels(fill);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 148 ? INK : PAPER;
}

/** A ramp as Plotly's `colorscale`. */
export function plotlyScale(ramp: Ramp): [number, string][] {
  return ramp.map((colour, i) => [i / (ramp.length - 1), colour]);
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}
