import escapeHtml from "escape-html";
import { stripVTControlCharacters } from "node:util";
import { EXPLORER_CLASS } from "../../explorer/markup";
import { figureHtml } from "../../figures/render/page";
import { joined, type Output, type Text } from "../document";
import { markdownHtml } from "./markdown";

const PLOTLY = "application/vnd.plotly.v1+json";

export function drawsWithPlotly(output: Output): boolean {
  if (output.output_type !== "display_data") return false;
  return PLOTLY in output.data || joined((output.data["text/html"] ?? "") as Text).includes(`class="${EXPLORER_CLASS}`);
}

export function outputHtml(output: Output, folder: string): string {
  if (output.output_type === "stream") return preformatted(output.text, output.name);
  if (output.output_type === "error") return preformatted(output.traceback.join("\n"), "error");

  const text = (type: string): string => joined((output.data[type] ?? "") as Text);
  const image = (type: string, base64: string): string =>
    `<img alt="${escapeHtml(text("text/plain"))}" src="data:${type};base64,${escapeHtml(base64)}">`;
  const vector = (type: string): string => (text(type) ? image(type, Buffer.from(text(type)).toString("base64")) : "");
  const bitmap = (type: string): string => image(type, text(type));
  const markdown = (type: string): string => markdownHtml(text(type), folder);
  const best: Record<string, (type: string) => string> = {
    [PLOTLY]: (type) =>
      figureHtml(
        typeof output.data[type] === "string" ? JSON.parse(text(type)) : output.data[type],
        vector("image/svg+xml"),
      ),
    "text/html": text,
    "text/markdown": markdown,
    "text/latex": markdown,
    "image/svg+xml": vector,
    "image/png": bitmap,
    "image/jpeg": bitmap,
    "image/gif": bitmap,
    "text/plain": (type) => preformatted(text(type), "stdout"),
  };
  const type = Object.keys(best).find((known) => known in output.data);
  if (type === undefined) return preformatted(`[${Object.keys(output.data).join(", ")}]`, "stdout");
  return `<div class="output">${best[type](type)}</div>`;
}

function preformatted(text: string, kind: string): string {
  return `<pre class="${kind}">${escapeHtml(stripVTControlCharacters(text).trimEnd())}</pre>`;
}
