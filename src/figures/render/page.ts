import type { Row } from "../../basics/row";
import { plotlySource } from "./plotly-source";

/** A page that holds the figure and Plotly itself, so that it works offline. */
export function toPage(title: string, figure: Row): string {
  const escapeHTML: typeof import("escape-html") = require("escape-html");
  // With no "<" left in it, nothing in the JSON can end its script element.
  const json = JSON.stringify(figure).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<title>${escapeHTML(title)}</title>
<script>${plotlySource()}</script>
</head>
<body>
<div id="figure" style="width: fit-content; margin: auto"></div>
<script>Plotly.newPlot("figure", ${json});</script>
</body>
</html>
`;
}
