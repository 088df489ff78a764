import escapeHtml from "escape-html";
import { hasRightToLeft, isolated } from "../../basics/direction";
import { sum } from "../../basics/numbers";
import { counted, grouped } from "../../basics/wording";
import { jsonElement, NO_TYPESETTING, scriptElement, webPage } from "../../platform/web-page";
import { phraseText, writePhrase, type Formula, type Phrase } from "../column";
import { DISPLAYED, type Grid } from "../grid";

/** A cell as short as "221 / 1,719" or "exclusive-siblings" reads badly on two lines. */
const LONGEST_UNBROKEN = 18;
/** A longer word, such as an address, may be broken anywhere. */
const LONGEST_WORD = 30;

/** A displayed table carries this many rows at most, and fewer where they would pass this many characters. */
export const MOST_BROWSED = 5000;
const MOST_CHARACTERS = 1_000_000;

/** In pixels: the text of an A4 page, and a wide digit and a cell's padding in the style below. */
const [PRINTED_WIDTH, CHARACTER, PADDING] = [700, 8.6, 18];

/** For every page that holds tables. */
export const TABLE_STYLE = `
table { border-collapse: collapse; border-block: 1.5px solid; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 8px; vertical-align: baseline; }
thead th { border-bottom: 1px solid; }
tbody tr:nth-child(even) { background: #8881; }
/* On a phone a table of up to four columns wraps to fit. A wider one pans. */
@media screen and (max-width: 600px) {
  .hierlab-table table:not(:has(th:nth-child(5))) {
    width: 100%;
    & :is(th, td) { max-width: 24vw; min-width: 0 !important; padding-inline: 4px; white-space: normal !important; overflow-wrap: break-word !important; }
  }
}
@media print {
  .hierlab-table > div { overflow: visible !important; }
  .hierlab-table table { zoom: var(--print-zoom, 1); }
  .table-controls :is(input, button) { display: none; }
  tr { break-inside: avoid; }
}`;

const PAGE_STYLE = `:root { color-scheme: light dark; }
body { margin: min(2em, 3vw); font: 14px/1.4 system-ui, sans-serif; }
@media print { body { margin: 0; } }${TABLE_STYLE}`;

/** `extra` is HTML to put last. */
export function toHTML(grid: Grid, extra: string[] = []): string {
  const { title, columns, rows, notes } = grid;
  const row = (tag: string, cells: Phrase[], r: number = -1): string => {
    const written = cells.map((cell, c) => {
      const text = phraseText(cell);
      const breaking = longestWord(text) > LONGEST_WORD ? `;overflow-wrap:anywhere;min-width:${LONGEST_WORD}ch` : "";
      const wrapping = text.length <= LONGEST_UNBROKEN ? ";white-space:nowrap" : breaking;
      const content = columns[c].best?.[r] ? `<b>${html(cell)}</b>` : html(cell);
      return `<${tag} style="text-align:${columns[c].numeric ? "right" : "left"}${wrapping}">${content}</${tag}>`;
    });
    return `<tr>${written.join("")}</tr>`;
  };
  const headings = columns.map(({ heading }) => heading);
  const zoom = printZoom(grid);
  return [
    `<div class="hierlab-table ${NO_TYPESETTING}">`,
    ...(title ? [`<p style="margin:0.4em 0"><strong>${html(title)}</strong></p>`] : []),
    // It takes the focus, so that the keyboard can scroll a wide table.
    `<div style="overflow-x:auto" tabindex="0"><table style="margin:0.4em 0${zoom < 1 ? `;--print-zoom:${zoom.toFixed(2)}` : ""}">`,
    `<thead>${row("th", headings)}</thead>`,
    "<tbody>",
    ...rows.map((cells, r) => row("td", cells, r)),
    "</tbody>",
    "</table></div>",
    ...extra,
    ...notes.map((note) => noteHtml(note)),
    "</div>",
  ].join("\n");
}

/**
 * The first rows as a table, and a script that sorts, searches and pages through all those of the grid.
 * `wayOn` says how to get the rows beyond those.
 */
export function toBrowsableHTML(grid: Grid, wayOn: string): string {
  const { size } = grid;
  if (grid.rows.length < 2) return toHTML(grid);
  const shown = grid.rows.slice(0, DISPLAYED.rows);
  let characters = 0;
  const later = grid.rows
    .slice(shown.length)
    .map((cells) => cells.map((cell) => (typeof cell === "string" ? cell : writePhrase(cell, isolated, phraseText))))
    .filter((cells) => (characters += sum(cells.map(({ length }) => length + 3))) <= MOST_CHARACTERS);
  const carried = shown.length + later.length;
  const rest = `… and ${counted(size - shown.length, "more row")} (${grouped(size)} in all)`;
  const cap = `Only the first ${grouped(carried)} of ${counted(size, "row")} are sorted and searched here. ${wayOn}`;
  const extra = [
    size > shown.length && noteHtml(rest, "later-rows"),
    size > carried && noteHtml(cap),
    jsonElement(later),
  ].filter((part) => part !== false);
  return `<div>${toHTML({ ...grid, rows: shown }, extra)}${scriptElement("table")}</div>`;
}

/** A whole document, which needs no network. */
export function toHTMLPage(grid: Grid): string {
  const title = escapeHtml(phraseText(grid.title ?? "Table"));
  return webPage({ title, style: PAGE_STYLE, body: `<main>${toHTML(grid)}</main>` });
}

function noteHtml(note: Phrase, kind: string = "note"): string {
  return `<p class="${kind}" style="margin:0.4em 0;font-size:90%">${html(note)}</p>`;
}

function longestWord(text: string): number {
  return text.split(" ").reduce((most, word) => Math.max(most, word.length), 0);
}

/** What brings the table, with every long cell wrapped, within a printed page. */
function printZoom({ columns, rows }: Grid): number {
  const narrowest = (cell: Phrase): number => {
    const text = phraseText(cell);
    return text.length <= LONGEST_UNBROKEN ? text.length : Math.min(longestWord(text), LONGEST_WORD);
  };
  // Headings are bold.
  const widths = columns.map(({ heading }, c) =>
    rows.reduce((most, row) => Math.max(most, narrowest(row[c])), 1.1 * narrowest(heading)),
  );
  return PRINTED_WIDTH / sum(widths.map((characters) => characters * CHARACTER + PADDING));
}

function html(phrase: Phrase): string {
  return writePhrase(
    phrase,
    (text) => (hasRightToLeft(text) ? `<bdi>${escapeHtml(text)}</bdi>` : escapeHtml(text)),
    mathML,
  );
}

/** A viewer that strips the MathML tags would show this LaTeX source beside the formula. */
const SOURCE = /<annotation[^]*<\/annotation>/;
/** MathML stretches an arrow to the height of its line, which TeX does only when asked. */
const FIXED_OPERATOR = /<mo(?![^>]*(?:fence|stretchy)=)(?=[ >])/g;

/** Browsers draw MathML with no script, style sheet or font of ours. */
function mathML({ latex }: Formula): string {
  const katex: typeof import("katex") = require("katex");
  const markup = katex.renderToString(latex, { output: "mathml", throwOnError: false, strict: false });
  return markup.replace(SOURCE, "").replace(FIXED_OPERATOR, '<mo stretchy="false"');
}
