import { phraseText, writePhrase, type Phrase } from "../column";
import { AFTER_ITS_FILE, type Grid } from "../grid";
import { paperTabulars } from "./latex-paper";
import { escapeLatex, standIns, typesetNumber } from "./latex-text";

/** About as many characters as fit on a line of an article. */
const LINE_LENGTH = 72;
/** A column of text that is longer than this wraps, if the table would not fit on the line. */
const SHORTEST_WRAPPED = 20;
const NARROWEST = 10;

/** Needs only the booktabs package. With a title or a note it is a `table` float, and otherwise a bare `tabular`. */
export function toLatex(grid: Grid, fileName: string = ""): string {
  const { title, notes } = grid;
  const name = fileName.replace(/[^\w.-]/gu, (mark) => (mark === " " ? "-" : mark.codePointAt(0)!.toString(16)));
  const label = grid.label === AFTER_ITS_FILE ? name && AFTER_ITS_FILE + name : grid.label;
  const body = grid.label ? paperTabulars(grid) : tabular(grid);
  const float = [
    "\\begin{table}[htbp]",
    "\\centering",
    ...(title ? [`\\caption{${latex(title)}}${label ? `\\label{${label}}` : ""}`, "\\smallskip"] : []),
    ...body,
    ...notes.map((note) => `\\par\\smallskip{\\footnotesize ${latex(note)}\\par}`),
    "\\end{table}",
  ];
  const source = (title || label || notes.length > 0 ? float : body).join("\n");
  return `${standIns(source)}${source}\n`;
}

function tabular(grid: Grid): string[] {
  const { columns, rows } = grid;
  const widths = wrappedWidths(grid);
  const kinds = columns.map(({ numeric }, c) => (widths[c] ? `p{${widths[c]}}` : numeric ? "r" : "l"));
  const cell = (phrase: Phrase, c: number): string => (widths[c] ? "\\raggedright " : "") + latex(phrase);
  // \raggedright redefines \\, so a row that has it must end by the other name.
  const rowEnd = widths.at(-1) ? "\\tabularnewline" : "\\\\";
  const line = (cells: string[]): string => `${cells.join(" & ")} ${rowEnd}`;
  return [
    `\\begin{tabular}{${kinds.join("") || "l"}}`,
    "\\toprule",
    line(columns.map(({ heading }, c) => cell(heading, c))),
    "\\midrule",
    ...rows.map((cells) =>
      line(cells.map((value, c) => (columns[c].numeric ? typesetNumber(latex(value)) : cell(value, c)))),
    ),
    "\\bottomrule",
    "\\end{tabular}",
  ];
}

function latex(phrase: Phrase): string {
  return writePhrase(phrase, escapeLatex, (formula) => `$${formula.latex}$`);
}

/** The long columns of text share what the others leave of the line. Null for a column that keeps its own width. */
function wrappedWidths({ columns, rows }: Grid): (string | null)[] {
  const lengths = columns.map(({ heading }, c) =>
    rows.reduce((most, row) => Math.max(most, phraseText(row[c]).length), phraseText(heading).length),
  );
  const wraps = (c: number): boolean =>
    lengths[c] > SHORTEST_WRAPPED && rows.every((row) => [row[c]].flat().every((part) => typeof part === "string"));
  const total = (wrapping: boolean): number =>
    lengths.reduce((sum, length, c) => sum + (wraps(c) === wrapping ? length : 0), 0);
  const room = LINE_LENGTH - 3 * columns.length - total(false);
  const spare = Math.max(0, room - NARROWEST * lengths.filter((_, c) => wraps(c)).length);
  return lengths.map((length, c) => {
    if (!wraps(c) || total(true) <= room) return null;
    return `${((NARROWEST + (spare * length) / total(true)) / LINE_LENGTH).toFixed(2)}\\linewidth`;
  });
}
