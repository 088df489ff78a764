import type { Row } from "../../basics/row";
import { columnAxis, leastColumn, nameAxis } from "./axes";
import { BAND, colourOf, inkOn, plotlyScale, type ColourScale } from "./colours";
import type { Composition } from "./compose";
import { FONT_SIZE } from "./font";
import { page } from "./page";
import { literal } from "./text";
import { textTrace } from "./traces";

export interface HeatCell {
  /** Sets the colour. An undefined value leaves the cell blank. */
  value: number | null;
  /** Plain text to print in the cell. */
  label: string;
  /** From `hoverText`. */
  hover: string;
}

export interface HeatMap {
  rows: { title: string; names: readonly string[] };
  columns: { title: string; names: readonly string[] };
  /** Row after row. */
  cells: readonly (readonly HeatCell[])[];
  colourKey: ColourScale & { title: string };
}

const [TITLE_ROOM, ROOMY_COLUMN, LEAST_NAME] = [24, 70, 100];

/** How many columns to draw by default: `usual`, or on paper as many as fit beside `others` more. */
export function mostColumns(usual: number, others: number = 0): number {
  const fitting = Math.floor((page().width - TITLE_ROOM - LEAST_NAME - 10) / leastColumn()) - others;
  return page().isPaper ? Math.min(usual, fitting) : usual;
}

/** A matrix with its column names on top, sized to the page. Spread it into `compose`. */
export function heatMap({ rows, columns, cells, colourKey }: HeatMap): Omit<Composition, "title" | "notes" | "text"> {
  const beside = (column: number): number => page().width - TITLE_ROOM - column * (columns.names.length + 1);
  // Long names get the room that few columns leave.
  const y = nameAxis(
    rows.names,
    page().isPaper
      ? Math.max(LEAST_NAME, beside(leastColumn()) + leastColumn() - 10)
      : Math.max(260, beside(ROOMY_COLUMN)),
  );
  const left = y.room + TITLE_ROOM;
  const fitting = Math.floor((page().width - left) / columns.names.length);
  const x = columnAxis(columns.names, fitting);

  const trace = {
    ...{ type: "heatmap", z: cells.map((row) => row.map(({ value }) => value)), xgap: 2, ygap: 2, showscale: false },
    ...{ zmin: colourKey.range[0], zmax: colourKey.range[1], colorscale: plotlyScale(colourKey.ramp) },
    ...{ hovertext: cells.map((row) => row.map(({ hover }) => hover)), hoverinfo: "text" },
  };
  const labels = cells.flatMap((row, y) =>
    row.map(({ value, label }, x) => ({ x, y, text: literal(label), colour: inkOn(colourOf(value, colourKey)) })),
  );
  const printed = labels.filter(({ text }) => text !== "");
  // Plotly's own axis titles keep clear of the names only where it may move the margins.
  const axisTitle = (text: string, position: Row): Row => {
    return { text: literal(text), xref: "paper", yref: "paper", showarrow: false, ...position };
  };
  const annotations = [
    axisTitle(columns.title, { x: 0.5, y: 1, xanchor: "center", yanchor: "bottom", yshift: x.room }),
    axisTitle(rows.title, { x: 0, y: 0.5, xanchor: "right", yanchor: "middle", xshift: -y.room - 4, textangle: -90 }),
  ];
  return {
    width: x.step * columns.names.length,
    height: rows.names.length * (rows.names.length <= 12 && !page().isPaper ? 32 : rows.names.length <= 30 ? 22 : 17),
    room: { left, top: x.room + TITLE_ROOM - 6 },
    data: [trace, textTrace(printed, "centre", FONT_SIZE.small)],
    layout: { xaxis: { ...x.axis, side: "top" }, yaxis: y.axis, annotations, plot_bgcolor: BAND },
    colourKey,
  };
}
