import type { Row } from "../basics/row";
import { plotlySource } from "../figures/render/plotly-source";
import { titleText } from "../hierarchy/titles";
import { jsonElement, NO_TYPESETTING, scriptElement, webPage } from "../platform/web-page";
import { Table } from "../tables/table";
import { Atlas } from "./atlas";
import type { Snapshot } from "./snapshot";

/** Marks an explorer in a notebook's output. */
export const EXPLORER_CLASS = "hierlab-explorer";

const PAGE_STYLE = `
:root { color-scheme: light dark; --explorer-height: 100dvh; --explorer-frame: 0px; }
body { margin: 0; background: light-dark(#fff, #14181d); font: 14px/1.45 system-ui, sans-serif; }
h1 { position: absolute; margin: 0; clip-path: inset(50%); }`;

/**
 * The summary, which the script replaces. Wherever scripts are removed, as on GitHub, it stays.
 * Plotly is a hundred times the size of the script, so it is left to the page: see view/plotly.ts.
 */
export function explorerHtml(snapshot: Snapshot): string {
  const summary = summaryTables(snapshot).map((table) => table.toHTML());
  const hint = "<p>This is a summary. To explore every node, open the notebook in JupyterLab and trust it.</p>";
  const holder = `<div class="${EXPLORER_CLASS} ${NO_TYPESETTING}">${summary.join("\n")}${hint}${jsonElement(snapshot)}</div>`;
  return `<div>${holder}${scriptElement("explorer")}</div>`;
}

/**
 * Starting Plotly takes longer than all the rest, and most of that is compiling. A browser compiles a script with an
 * address in another thread, and Chromium compiles all of it there if its first line asks for that.
 */
const START_PLOTLY = `{
  const parts = ["//# allFunctionsCalledOnLoad\\n", document.currentScript.previousElementSibling.text];
  const src = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  document.head.append(Object.assign(document.createElement("script"), { src }));
}`;

/** One file that needs no network. */
export function explorerPage(snapshot: Snapshot): string {
  const title = "Where the model fails";
  const plotly = `<script type="text/plain">${plotlySource()}</script><script>${START_PLOTLY}</script>`;
  const body = `${plotly}\n<main><h1>${title}</h1>${explorerHtml(snapshot)}</main>`;
  return webPage({ title, style: PAGE_STYLE, body });
}

/** The gist, for where the view cannot run. */
export function summaryTables(snapshot: Snapshot): Table[] {
  const { titles } = new Atlas(snapshot);
  const name = (node: number): string => titleText(titles[node]);
  const { results, description } = snapshot;
  const [{ costliest, weakest, confusions, values, name: best }] = results;
  const nodes = (listed: number[], title: string): Table =>
    new Table<Row>(
      listed.map((node) => ({
        node: name(node),
        rows: values.support[node],
        F1: values.f1[node],
        "own mistakes": values.ownMistakes[node],
      })),
      {
        title: best ? `${title}, under ${best}` : title,
        columns: ["node", "rows", { name: "F1", digits: 3 }, "own mistakes"],
      },
    );
  const overall = results.map(({ name, overall }) => ({
    ...(name && { classifier: name }),
    ...Object.fromEntries(overall.map(({ title, value }) => [title, value])),
  }));
  const confused = confusions.map(([truth, given, rows]) => ({ node: name(truth), "taken for": name(given), rows }));
  return [
    new Table<Row>(overall, { title: `Explorer of ${description}` }),
    nodes(costliest, "The nodes with the most mistakes of their own"),
    nodes(weakest.nodes, "The nodes with the lowest F1"),
    new Table<Row>(confused, { title: "The commonest confusions" }),
  ].filter(({ rows }) => rows.length > 0);
}
