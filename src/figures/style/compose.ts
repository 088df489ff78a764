import { sum } from "../../basics/numbers";
import type { Row } from "../../basics/row";
import { Figure } from "../figure";
import { INK, LINE, MUTED, PAPER, plotlyScale, type ColourScale } from "./colours";
import { FONT_FAMILY, FONT_SIZE, textWidth } from "./font";
import { isNarrow, leastWidth, page } from "./page";
import { literal, shortened, wrapped } from "./text";

const [PAPER_TITLE_SIZE, KEY_INDENT, LAST_TICK] = [13, 16, 12];
const [TITLE_LINE, NOTE_HEIGHT, LEGEND_ROW, COLOUR_KEY_WIDTH, COLOUR_KEY_HEIGHT] = [16, 16, 20, 220, 38];

export interface Composition {
  /** Plain text, as are the notes and the key's title: they are escaped here. */
  title: string;
  /** Sentences under the title: how to read the figure, and what it leaves out. Empty ones are dropped. */
  notes: readonly string[];
  /** The plotting area, in pixels. */
  width: number;
  height: number;
  /** Room around that area for ticks and axis names. Margins are fixed, so that a browser and the SVG agree. */
  room?: { left?: number; right?: number; top?: number; bottom?: number };
  /** A trace is in the legend if it has a `name`, which like all text in traces must have been through `literal`. */
  data: Row[];
  /** Axes, annotations, shapes and the like. */
  layout: Row;
  colourKey?: ColourScale & { title: string };
  /** What is plotted, for a terminal: a `Table` or lines of text. */
  text: { toString(): string };
}

/** Sets traces in the house style, under a title, notes, and a legend or colour key. */
export function compose(composition: Composition): Figure {
  const { title, room = {}, colourKey, layout } = composition;
  const notes = composition.notes.filter((note) => note !== "");
  const { edge, heading, isPaper } = page();
  const left = edge + (room.left ?? 0);
  const inner = Math.max(leastWidth(), (room.left ?? 0) + composition.width + (room.right ?? 0));
  const width = inner + 2 * edge;

  const data = composition.data.map((trace): Row => ({ showlegend: trace.name !== undefined, ...trace }));
  const titleSize = isPaper ? PAPER_TITLE_SIZE : FONT_SIZE.title;
  // Bold type is about a sixth wider.
  const titleLines = !heading
    ? []
    : isPaper
      ? wrapped(title, inner / 1.18, titleSize).slice(0, 4)
      : [shortened(title, inner, titleSize, true)];
  const noteSize = isPaper ? FONT_SIZE.small : FONT_SIZE.body;
  const noteLines = heading && notes.length > 0 ? wrapped(notes.join(" "), inner - edge, noteSize) : [];
  const notesTop = heading ? edge + TITLE_LINE * titleLines.length + 8 : 0;
  const legendTop = notesTop + (isPaper ? 13 : NOTE_HEIGHT) * noteLines.length + 4;
  const keyTop =
    legendTop + LEGEND_ROW * legendRows(data, left + composition.width) + (colourKey && isNarrow() ? NOTE_HEIGHT : 0);
  const top = keyTop + (colourKey ? COLOUR_KEY_HEIGHT : 0) + 12 + (room.top ?? 0);
  const height = top + composition.height + (room.bottom ?? 0) + Math.max(edge, 8);
  const at = (y: number): Row => ({ xref: "container", yref: "container", x: edge / width, y: 1 - y / height });
  const caption = (text: string, x: number, y: number, color: string): Row => ({
    text,
    ...{ xref: "paper", x: 0, xanchor: "left", xshift: x - left - 2, align: "left" },
    ...{ yref: "paper", y: 1, yanchor: "top", yshift: top - y, showarrow: false, font: { color } },
  });

  const annotations = [...(layout.annotations ?? [])];
  if (noteLines.length > 0) {
    const note = caption(noteLines.map(literal).join("<br>"), edge, notesTop - 2, MUTED);
    annotations.push(isPaper ? { ...note, font: { color: MUTED, size: noteSize } } : note);
  }
  if (colourKey) {
    const [x, y] = isNarrow() ? [edge, keyTop - 10] : [edge + COLOUR_KEY_WIDTH + 20, keyTop + 6];
    annotations.push(caption(literal(colourKey.title), x, y, INK));
    // Plotly takes a colour bar's x as a share of the plotting area, whatever its xref.
    data.push(colourKeyTrace(colourKey, { ...at(keyTop + 10), x: KEY_INDENT / composition.width }));
  }
  return new Figure(
    data,
    {
      width,
      height,
      margin: {
        l: left,
        r: width - left - composition.width,
        t: top,
        b: height - top - composition.height,
        autoexpand: false,
      },
      paper_bgcolor: PAPER,
      plot_bgcolor: PAPER,
      font: { family: FONT_FAMILY, size: FONT_SIZE.body, color: INK },
      title: {
        text: titleLines.map((line) => `<b>${literal(line)}</b>`).join("<br>"),
        // Plotly anchors a title of several lines at its first baseline.
        ...at(edge + (titleLines.length > 1 ? 0.7 * titleSize : 0)),
        xanchor: "left",
        yanchor: "top",
        font: { size: titleSize },
      },
      showlegend: data.some((trace) => trace.showlegend),
      legend: {
        ...{ orientation: "h", traceorder: "normal", bgcolor: "rgba(0,0,0,0)" },
        ...{ x: (edge - 6 - left) / composition.width, xanchor: "left" },
        ...{ y: 1 + (top - legendTop) / composition.height, yanchor: "top" },
      },
      hovermode: "closest",
      hoverlabel: { bgcolor: PAPER, bordercolor: LINE, align: "left", font: { family: FONT_FAMILY, color: INK } },
      ...layout,
      annotations,
    },
    [title, ...notes, String(composition.text)].join("\n"),
  );
}

/** The plotting area of a chart that may have any size, to spread into `compose`. On paper it fills the width. */
export function chartArea(
  width: number,
  height: number,
  room: { left: number; bottom: number; top?: number },
): Pick<Composition, "width" | "height" | "room"> {
  if (!page().isPaper) return { width, height, room };
  const fitted = page().width - room.left - LAST_TICK;
  return {
    width: fitted,
    height: Math.round(height * Math.max(0.55, Math.min(1, fitted / width))),
    room: { ...room, right: LAST_TICK },
  };
}

/** An entry in the legend for marks that other traces draw. */
export function legendEntry(name: string, marker: Row): Row {
  return {
    type: "scatter",
    mode: "markers",
    x: [null],
    y: [null],
    name: literal(name),
    marker: { size: 11, ...marker },
  };
}

/** Plotly sets a legend in one row if that ends within the plotting area, and otherwise in equal columns. */
function legendRows(data: readonly Row[], width: number): number {
  const entries = data.filter((trace) => trace.showlegend).map(({ name }) => textWidth(name, FONT_SIZE.body) + 46);
  if (sum(entries) <= width) return Math.min(1, entries.length);
  return Math.ceil(entries.length / Math.max(1, Math.floor(width / Math.max(...entries))));
}

/** A trace with no points, there only for its colour bar. */
function colourKeyTrace({ ramp, range }: ColourScale, position: Row): Row {
  const colorbar = {
    ...{ ...position, orientation: "h", xanchor: "left", yanchor: "top", xpad: 0, ypad: 0 },
    ...{ lenmode: "pixels", len: COLOUR_KEY_WIDTH, thickness: 10, outlinewidth: 0, nticks: 6, tickangle: 0 },
    ...{ ticklabeloverflow: "allow", tickfont: { size: FONT_SIZE.small, color: MUTED } },
  };
  const marker = { color: [range[0]], cmin: range[0], cmax: range[1], colorscale: plotlyScale(ramp), colorbar };
  return { type: "scatter", mode: "markers", x: [null], y: [null], marker, hoverinfo: "skip", showlegend: false };
}
