import escapeHtml from "escape-html";
import { basename, dirname } from "node:path";
import { plotlyScripts } from "../../figures/render/page";
import { webPage } from "../../platform/web-page";
import { hasTag, joined, type Cell } from "../document";
import type { Execution } from "../execute";
import { highlighted } from "./highlight";
import { markdownHtml } from "./markdown";
import { mathematicsStyle } from "./mathematics";
import { drawsWithPlotly, outputHtml } from "./outputs";
import { PAGE_STYLE } from "./style";

const STOPPED = `<p class="stopped">This run stopped at <a href="#failed">a cell that failed</a>. Later cells did not run.</p>`;

/** An executed notebook as one HTML file that needs no network. `path` is where its source is. */
export function notebookPage({ notebook, failure }: Execution, path: string): string {
  const failed = failure?.cell;
  const cells = notebook.cells.filter((cell) => cell === failed || !hasTag(cell, "remove-cell"));
  const folded = cells.filter((cell) => cell.cell_type === "code" && cell !== failed && hasTag(cell, "hide-input"));
  const body = cells.map((cell) => cellHtml(cell, dirname(path), cell === failed)).join("\n") + foldHtml(folded);
  const heading = /<h1[^>]*>(.*?)<\/h1>/.exec(body)?.[1].replace(/<[^>]*>/g, "");
  const needsPlotly = notebook.cells.some((cell) => cell.outputs?.some(drawsWithPlotly));
  const scripts = needsPlotly ? `\n${plotlyScripts()}` : "";
  return webPage({
    title: heading ?? escapeHtml(basename(path, ".ipynb")),
    style: (body.includes('class="katex') ? mathematicsStyle() : "") + PAGE_STYLE,
    body: `<main>\n${failure ? STOPPED : ""}${body}\n</main>${scripts}`,
  });
}

function cellHtml(cell: Cell, folder: string, failed: boolean): string {
  const source = joined(cell.source);
  if (cell.cell_type === "raw" || source.trim() === "") return "";
  if (cell.cell_type === "markdown") {
    return `<section class="markdown">${markdownHtml(source, folder, cell.attachments)}</section>`;
  }
  // The cell that failed is shown whole, whatever its tags say.
  const unless = (tag: string, html: string): string => (hasTag(cell, tag) && !failed ? "" : html);
  const outputs = (cell.outputs ?? []).map((output) => outputHtml(output, folder));
  const html = unless("hide-input", highlighted(source)) + unless("remove-output", outputs.join("\n"));
  return html && `<section class="cell"${failed ? ' id="failed"' : ""}>${html}</section>`;
}

/** All the hidden code in one fold, since a fold for each cell would break up the text. */
function foldHtml(cells: Cell[]): string {
  const code = cells.map(({ source }) => highlighted(joined(source))).join("\n");
  return code && `\n<details class="cell"><summary>The code that made this page</summary>${code}</details>`;
}
