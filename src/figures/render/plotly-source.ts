import { readFileSync } from "node:fs";

/** The browser bundle of plotly.js, as the text of a script. */
export function plotlySource(): string {
  return readFileSync(require.resolve("plotly.js-dist-min"), "utf8");
}
