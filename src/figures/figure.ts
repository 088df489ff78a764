import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { checkBoolean, checkNumber, checkOptions, refuseOptions } from "../basics/checks";
import { Displayable, type MimeBundle } from "../basics/displayable";
import type { Row } from "../basics/row";
import { warn } from "../basics/warn";
import { quoted } from "../basics/wording";
import { saveFile } from "../platform/save";
import { toPNG, toSVG } from "./render/images";
import { toPage } from "./render/page";
import { toPDF } from "./render/pdf";
import { FONT_SIZE } from "./style/font";
import { onPage, SCREEN } from "./style/page";

const PLOTLY_CONFIG = { displaylogo: false, modeBarButtonsToRemove: ["select2d", "lasso2d"] };

/** On paper a pixel is this many points, which makes the smallest text 7 pt. */
const POINTS_A_PIXEL = 0.7;
const [POINTS_A_MM, PAPER_EDGE, LEAST_POINTS, SHEET_MM] = [72 / 25.4, 4, 6, 250];

export interface SaveFigureOptions {
  /** In millimetres, such as 85 for one column of two. The figure is laid out afresh, with text of 7 pt or more. */
  width?: number;
  /** False leaves out the title and the notes, for a paper that has its own caption. */
  heading?: boolean;
}

/** A Plotly figure. Change `data` or `layout` as you like before you show or save it. */
export class Figure extends Displayable {
  readonly #text: string;

  /** @internal `text` stands in for the picture where none can be shown. Its first line is the title. */
  constructor(data: Row[], layout: Row, text: string) {
    super();
    this.data = data;
    this.layout = layout;
    this.#text = text;
  }

  /** Plotly's traces. */
  data: Row[];
  /** Plotly's layout. */
  layout: Row;
  /** @internal Makes the figure again, for the current page. */
  remake?: () => Figure;

  /** Draws the figure without a browser. */
  toSVG(): string {
    refuseOptions("toSVG", arguments[0]);
    return toSVG({ data: this.data, layout: this.layout });
  }

  /** Goes by the extension: .html (interactive, and works offline), .pdf, .svg or .png. */
  async save(path: string, options: SaveFigureOptions = {}): Promise<void> {
    checkOptions("save", options, ["width", "heading"]);
    const { width, heading = true } = options;
    if (width !== undefined) checkNumber("width, in millimetres,", width, { min: 70, max: 500 });
    checkBoolean("heading", heading);
    const title = this.#text.split("\n")[0];
    const formats: Record<string, (figure: Figure) => string | Promise<Uint8Array>> = {
      ".html": (figure) => toPage(title, figure.#forPlotly()),
      ".pdf": (figure) =>
        toPDF(figure, width ? width * POINTS_A_MM : (figure.layout.width ?? 700) * POINTS_A_PIXEL, title),
      ".svg": (figure) => (width ? inMillimetres(figure.toSVG(), width) : figure.toSVG()),
      ".png": (figure) => toPNG(figure.toSVG(), width ? 4 : 2),
    };
    const format = typeof path === "string" ? formats[extname(path).toLowerCase()] : undefined;
    if (!format)
      throw new Error(`Cannot save a figure as ${quoted(path)}. End the path with .pdf, .html, .svg or .png.`);
    const figure = this.laidOut(options);
    if (width) warnOfMisfit(path, figure.layout, width);
    const leftOut = heading ? null : /^Showing .*/m.exec(figure.#text);
    if (leftOut) warn(`${path} has no notes, so say this in its caption: ${leftOut[0]}`);
    await saveFile(path, await format(figure));
  }

  /** @internal The figure as it is saved with these options. It keeps what the user changed in this one. */
  laidOut({ width, heading = true }: SaveFigureOptions): Figure {
    if (!this.remake || (width === undefined && heading)) return this;
    const paper = width && {
      width: Math.floor((width * POINTS_A_MM) / POINTS_A_PIXEL) - 2 * PAPER_EDGE,
      edge: PAPER_EDGE,
      isPaper: true,
    };
    const [original, fresh] = [this.remake(), onPage({ ...SCREEN, ...paper, heading }, this.remake)];
    return new Figure(
      withChanges(fresh.data, original.data, this.data),
      withChanges(fresh.layout, original.layout, this.layout),
      fresh.#text,
    );
  }

  override toString(): string {
    return this.#text;
  }

  /** @internal */
  override richForms(): MimeBundle {
    return { "application/vnd.plotly.v1+json": this.#forPlotly(), "image/svg+xml": this.toSVG() };
  }

  #forPlotly(): Row {
    return { data: this.data, layout: this.layout, config: PLOTLY_CONFIG };
  }
}

/** `fresh`, with whatever differs between `original` and `changed`. */
function withChanges<T>(fresh: T, original: T, changed: T): T {
  if (isDeepStrictEqual(original, changed)) return fresh;
  if (![fresh, original, changed].every((part) => typeof part === "object" && part !== null)) return changed;
  const [a, b, c] = [fresh, original, changed] as Row[];
  const entries = Object.keys({ ...a, ...c })
    .map((key) => [key, withChanges(a[key], b[key], c[key])])
    .filter(([, value]) => value !== undefined);
  return (Array.isArray(changed) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as T;
}

function inMillimetres(svg: string, width: number): string {
  return svg.replace(
    / width="([\d.]+)" height="([\d.]+)"/,
    (_, across, down) => ` width="${width}mm" height="${((width * down) / across).toFixed(2)}mm"`,
  );
}

/** A figure that holds too much for the width is shrunk to it. */
function warnOfMisfit(path: string, { width: across, height: down }: Row, width: number): void {
  const [points, height] = [(FONT_SIZE.small * width * POINTS_A_MM) / across, (width * down) / across];
  const fault =
    points < LEAST_POINTS
      ? `has text of only ${points.toFixed(1)} pt`
      : height > Math.max(SHEET_MM, 1.5 * width) && `is ${Math.round(height)} mm tall`;
  if (fault) warn(`${path} ${fault}. Draw less of it, with an option such as limit or under, or give it more width.`);
}
