import escapeHtml from "escape-html";
import { basename, dirname } from "node:path";
import { plotlyScripts } from "../../figures/render/page";
import { webPage } from "../../platform/web-page";
import { joined, type Cell } from "../document";
import type { Execution } from "../execute";
import { highlighted } from "./highlight";
import { markdownHtml } from "./markdown";
import { mathematicsStyle } from "./mathematics";
import { drawsWithPlotly, outputHtml } from "./outputs";
import { PAGE_STYLE } from "./style";

const STOPPED = `<p class="stopped">This run stopped at <a href="#failed">a cell that failed</a>. Later cells did not run.</p>`;

/** An executed notebook as one HTML file that needs no network. `path` is where its source is. */
export function notebookPage({ notebook, failure }: Execution, path: string): string {
  const body = notebook.cells.map((cell) => cellHtml(cell, dirname(path), cell === failure?.cell)).join("\n");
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
  const outputs = (cell.outputs ?? []).map((output) => outputHtml(output, folder));
  return `<section class="cell"${failed ? ' id="failed"' : ""}>${highlighted(source)}${outputs.join("\n")}</section>`;
}
