import escapeHtml from "escape-html";
import type { Row } from "../../basics/row";
import { jsonElement, webPage } from "../../platform/web-page";
import { plotlySource } from "./plotly-source";

/** In pixels, the text of an A4 page. */
const [PRINTED_WIDTH, PRINTED_HEIGHT] = [700, 1000];

/** A figure that is wider than the screen pans, and one that is larger than a printed page shrinks. */
export const FIGURE_STYLE = `
.figure { overflow-x: auto; }
.figure > div { width: fit-content; }
@media print {
  .figure { overflow: visible; break-inside: avoid; }
  .figure > div { zoom: var(--print-zoom); }
}`;

/** Draws each figure of a page. On a touch screen a drag must scroll the page, not zoom the axes. */
const DRAW_FIGURES = `
for (const source of document.querySelectorAll(".figure > script")) {
  const figure = JSON.parse(source.textContent);
  if (matchMedia("(any-pointer: coarse)").matches) figure.layout = { ...figure.layout, dragmode: false };
  const { width = 700, height = 450 } = figure.layout ?? {};
  const holder = source.parentElement.appendChild(document.createElement("div"));
  holder.style.setProperty("--print-zoom", Math.min(1, ${PRINTED_WIDTH} / width, ${PRINTED_HEIGHT} / height));
  Plotly.newPlot(holder, figure);
}`;

/** Plotly itself, and what draws the page's figures with it. They go last. */
export function plotlyScripts(): string {
  return `<script>${plotlySource()}</script>\n<script>${DRAW_FIGURES}</script>`;
}

/** `picture` is HTML to show where scripts do not run. */
export function figureHtml(figure: unknown, picture: string = ""): string {
  return `<div class="figure" tabindex="0">${jsonElement(figure)}<noscript>${picture}</noscript></div>`;
}

/** A page that holds the figure and Plotly itself, so that it works offline. */
export function toPage(title: string, figure: Row): string {
  const style = `body { margin: 0; }\n.figure > div { margin: auto; }${FIGURE_STYLE}`;
  return webPage({ title: escapeHtml(title), style, body: `<main>${figureHtml(figure)}</main>\n${plotlyScripts()}` });
}
