import { extname } from "node:path";
import { refuseOptions } from "../basics/checks";
import { Displayable, type MimeBundle } from "../basics/displayable";
import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import { saveFile } from "../platform/save";
import { toPage } from "./render/page";
import { toPNG } from "./render/png";
import { toSVG } from "./render/svg";

const PLOTLY_CONFIG = { displaylogo: false, modeBarButtonsToRemove: ["select2d", "lasso2d"] };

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

  /** Draws the figure without a browser. */
  toSVG(): string {
    refuseOptions("toSVG", arguments[0]);
    return toSVG({ data: this.data, layout: this.layout });
  }

  /** Goes by the extension: .html (interactive, and works offline), .svg or .png. */
  async save(path: string): Promise<void> {
    refuseOptions("save", arguments[1]);
    const formats: Record<string, () => string | Promise<Uint8Array>> = {
      ".html": () => toPage(this.#text.split("\n")[0], this.#forPlotly()),
      ".svg": () => this.toSVG(),
      ".png": () => toPNG(this.toSVG()),
    };
    const format = typeof path === "string" ? formats[extname(path).toLowerCase()] : undefined;
    if (!format) throw new Error(`Cannot save a figure as ${quoted(path)}. End the path with .html, .svg or .png.`);
    await saveFile(path, await format());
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
