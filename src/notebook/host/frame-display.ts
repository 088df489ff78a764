import type { DataFrame, Series } from "danfojs-node";
import { inspect } from "node:util";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import { upTo } from "../../basics/numbers";
import { oneLine, counted } from "../../basics/wording";
import { isMissing } from "../../tables/column";
import { MOST_BROWSED, toBrowsableHTML } from "../../tables/formats/html";

const MOST_ROWS = 20;
const ROWS_WHEN_CUT = 10;
const MOST_COLUMNS = 12;
const LONGEST_CELL = 80;
const GAP = "…";

/** A danfo frame or series as a table. As text, a long or wide one shows its two ends, and its size. */
export class FrameDisplay extends Displayable {
  readonly #frame: DataFrame | Series;
  readonly #values: unknown[];
  readonly #names: string[];
  readonly #size: string;

  constructor(frame: DataFrame | Series) {
    super();
    this.#frame = frame;
    this.#values = frame.values;
    this.#names = frame.$isSeries ? frame.columns.slice(0, 1) : frame.columns;
    const width = frame.$isSeries ? "" : ` × ${counted(this.#names.length, "column")}`;
    this.#size = counted(this.#values.length, "row") + width;
  }

  override toString(): string {
    const { length } = this.#values;
    const { columns, rows } = this.#grid(ends(length, length > MOST_ROWS ? ROWS_WHEN_CUT : MOST_ROWS));
    const lines = [columns.map(({ heading }) => heading), ...rows];
    const widths = columns.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
    const padded = (text: string, column: number): string =>
      columns[column].numeric ? text.padStart(widths[column]) : text.padEnd(widths[column]);
    return [...lines.map((line) => line.map(padded).join("  ").trimEnd()), this.#size].join("\n");
  }

  override richForms(): MimeBundle {
    const size = this.#values.length;
    const { columns, rows } = this.#grid([...upTo(Math.min(size, MOST_BROWSED))]);
    columns[0].heading = "#";
    const wayOn = "To get them all, save the frame with danfo().toCSV(frame, { filePath }).";
    return { "text/html": toBrowsableHTML({ columns, rows, size, notes: [this.#size] }, wayOn) };
  }

  /** The first column is the index. Null stands for a gap. */
  #grid(rows: (number | null)[]): { columns: { heading: string; numeric: boolean }[]; rows: string[][] } {
    const { $isSeries, index } = this.#frame;
    const columns = ends(this.#names.length, MOST_COLUMNS);
    const cell = (row: number, column: number): unknown =>
      $isSeries ? this.#values[row] : (this.#values[row] as unknown[])[column];
    const described = columns.map((column) => ({
      heading: column === null ? GAP : cellText(this.#names[column]),
      numeric: column !== null && rows.every((row) => row === null || typeof (cell(row, column) ?? 0) === "number"),
    }));
    return {
      columns: [{ heading: "", numeric: false }, ...described],
      rows: rows.map((row) => [
        row === null ? GAP : cellText(index[row]),
        ...columns.map((column) => (row === null || column === null ? GAP : cellText(cell(row, column)))),
      ]),
    };
  }
}

/** The positions to show out of `count`: all, or the first and last few with null between them. */
function ends(count: number, most: number): (number | null)[] {
  return count <= most ? [...upTo(count)] : [...upTo(most / 2), null, ...upTo(most / 2, count - most / 2)];
}

function cellText(value: unknown): string {
  if (isMissing(value)) return "–";
  if (typeof value === "number") return String(Math.abs(value) < 100 ? +value.toPrecision(5) : +value.toFixed(3));
  const text = oneLine(typeof value === "string" ? value : inspect(value, { breakLength: Infinity, compact: true }));
  return text.length > LONGEST_CELL ? text.slice(0, LONGEST_CELL - 1) + GAP : text;
}
