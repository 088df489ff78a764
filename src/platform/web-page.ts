import { readFileSync } from "node:fs";
import { packagePath } from "./package";

/** Jupyter typesets whatever stands between two dollar signs in an output, unless these classes tell it not to. */
export const NO_TYPESETTING = "tex2jax_ignore mathjax_ignore";

/** A whole document. The title and the body are HTML. */
export function webPage({ title, style, body }: { title: string; style: string; body: string }): string {
  return `<!doctype html>
<html lang="en" data-hierlab-page>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
${body}
</body>
</html>
`;
}

/** Data for a script. With no "<" left in it, nothing in the JSON can end its element. */
export function jsonElement(value: unknown): string {
  return `<script type="application/json">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
}

const scripts = new Map<string, string>();

/** One of the scripts that the build makes for browsers. */
export function scriptElement(name: "explorer" | "table"): string {
  if (!scripts.has(name)) scripts.set(name, readFileSync(packagePath("dist", "browser", `${name}.js`), "utf8").trim());
  return `<script>${scripts.get(name)}</script>`;
}
