import { buffer } from "node:stream/consumers";
import type { Row } from "../../basics/row";
import { warn } from "../../basics/warn";
import { listed } from "../../basics/wording";
import { colourOf } from "../style/colours";
import { FONT_FILES } from "../style/font";
import { cellShape } from "../style/traces";
import { toSVG } from "./images";

/** One page of the figure's own shape, `width` points wide, with its text as text in the bundled font. */
export async function toPDF(figure: { data: Row[]; layout: Row }, width: number, title: string): Promise<Uint8Array> {
  const [{ default: PDFDocument }, drawSVG] = [await import("pdfkit" as string), require("svg-to-pdfkit")];
  // The marks that isolate right-to-left names have no glyphs.
  const svg = toSVG(withDrawnCells(figure)).replace(/[\u2066-\u2069]/g, "");
  const [across, down] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg)!.slice(1).map(Number);
  const height = (width * down) / across;
  const [regular, bold] = FONT_FILES.map((file) => require.resolve(file));
  const document = new PDFDocument({
    size: [width, height],
    margin: 0,
    font: regular,
    info: { Title: title, Creator: "hierlab" },
  });
  const bytes = buffer(document);

  const missing = [...new Set(svg.match(/[^\0-\x7f]/gu))].filter(
    (c) => !document._font.font.hasGlyphForCodePoint(c.codePointAt(0)),
  );
  if (missing.length > 0) {
    warn(
      `The PDF's font lacks ${listed(missing)}, so boxes stand in their place. Save as .svg or .png, which use the system's fonts too.`,
    );
  }
  document.scale(width / across);
  drawSVG(document, svg, 0, 0, {
    width: across,
    height: down,
    assumePt: true,
    fontCallback: (_: string, isBold: boolean) => (isBold ? bold : regular),
  });
  document.end();
  return bytes;
}

/** Plotly paints a heat map as a bitmap, so the cells of ours become rectangles. */
function withDrawnCells({ data, layout }: { data: Row[]; layout: Row }): { data: Row[]; layout: Row } {
  const map = data.find(
    ({ type, colorscale }) =>
      type === "heatmap" && Array.isArray(colorscale) && colorscale.every(([, colour]) => /^#\w{6}$/.test(colour)),
  );
  if (!map) return { data, layout };
  const scale = { ramp: map.colorscale.map(([, colour]: string[]) => colour), range: [map.zmin, map.zmax] as const };
  const cells = (map.z as (number | null)[][]).flatMap((row, y) =>
    row.flatMap((value, x) => (value === null ? [] : [cellShape(x, y, colourOf(value, scale))])),
  );
  return {
    data: data.filter((trace) => trace !== map),
    layout: { ...layout, shapes: [...cells, ...(layout.shapes ?? [])] },
  };
}
