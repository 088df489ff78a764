import type { DataFrame, Series } from "danfojs-node";
import { inspect } from "node:util";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import { counted } from "../../basics/wording";
import escapeHtml from "escape-html";

const MOST_ROWS = 20;
const ROWS_WHEN_CUT = 10;
const MOST_COLUMNS = 12;
const LONGEST_CELL = 80;
const GAP = "…";

/** A danfo frame or series as a table. A long or wide one shows its two ends, and its size. */
export class FrameDisplay extends Displayable {
  /** The headings, then the rows. The first column is the index. */
  private readonly grid: string[][];
  private readonly numeric: boolean[];
  private readonly size: string;

  constructor(frame: DataFrame | Series) {
    super();
    const values: unknown[] = frame.values;
    const names = frame.$isSeries ? frame.columns.slice(0, 1) : frame.columns;
    const rows = ends(values.length, values.length > MOST_ROWS ? ROWS_WHEN_CUT : MOST_ROWS);
    const columns = ends(names.length, MOST_COLUMNS);
    const cell = (row: number, column: number): unknown =>
      frame.$isSeries ? values[row] : (values[row] as unknown[])[column];
    const line = (first: string, textOf: (column: number) => string): string[] => [
      first,
      ...columns.map((column) => (column === null ? GAP : textOf(column))),
    ];
    this.grid = [
      line("", (column) => cellText(names[column])),
      ...rows.map((row) =>
        row === null ? line(GAP, () => GAP) : line(cellText(frame.index[row]), (column) => cellText(cell(row, column))),
      ),
    ];
    const isNumeric = (column: number | null): boolean =>
      column !== null && rows.every((row) => row === null || typeof (cell(row, column) ?? 0) === "number");
    this.numeric = [false, ...columns.map(isNumeric)];
    this.size = counted(values.length, "row") + (frame.$isSeries ? "" : ` × ${counted(names.length, "column")}`);
  }

  override toString(): string {
    const widths = this.numeric.map((_, column) => Math.max(...this.grid.map((line) => line[column].length)));
    const padded = (text: string, column: number): string =>
      this.numeric[column] ? text.padStart(widths[column]) : text.padEnd(widths[column]);
    return [...this.grid.map((line) => line.map(padded).join("  ").trimEnd()), this.size].join("\n");
  }

  override richForms(): MimeBundle {
    const [head, ...body] = this.grid.map((line, row) => {
      const cells = line.map((text, column) => {
        const tag = row === 0 || column === 0 ? "th" : "td";
        return `<${tag} style="text-align:${this.numeric[column] ? "right" : "left"}">${escapeHtml(text)}</${tag}>`;
      });
      return `<tr>${cells.join("")}</tr>`;
    });
    const table = `<table style="white-space:nowrap"><thead>${head}</thead><tbody>${body.join("")}</tbody></table>`;
    // The classes keep Jupyter from reading a cell such as "$5 to $10" as mathematics.
    return {
      "text/html": `<div class="tex2jax_ignore mathjax_ignore">${table}<p><small>${this.size}</small></p></div>`,
    };
  }
}

/** The positions to show out of `count`: all, or the first and last few with null between them. */
function ends(count: number, most: number): (number | null)[] {
  const run = (first: number, length: number): number[] => Array.from({ length }, (_, i) => first + i);
  return count <= most ? run(0, count) : [...run(0, most / 2), null, ...run(count - most / 2, most / 2)];
}

function cellText(value: unknown): string {
  if (value == null || Number.isNaN(value)) return "–";
  if (typeof value === "number") return String(Math.abs(value) < 100 ? +value.toPrecision(5) : +value.toFixed(3));
  const whole = typeof value === "string" ? value : inspect(value, { breakLength: Infinity, compact: true });
  const text = whole.replace(/\p{Cc}+/gu, " ");
  return text.length > LONGEST_CELL ? text.slice(0, LONGEST_CELL - 1) + GAP : text;
}
