import { checkNumber, checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import type { Row } from "../basics/row";
import { nearestHint } from "../basics/spelling";
import { quoted } from "../basics/wording";
import { checkTable } from "./checks";
import { isMissing, plainText, valueAt, type Phrase, type TableColumn } from "./column";
import { DISPLAYED, gridOf, type Grid, type Limits } from "./grid";
import { recordsOf, type Records } from "./records";
import { toText } from "./text";

export interface TableOptions<R = Row> {
  /** In order. By default every key of the rows, in order of first mention. */
  columns?: readonly (string | TableColumn<R>)[];
  title?: Phrase;
  /** A line below the table. */
  note?: Phrase;
  /** @internal The LaTeX label of a table of results for a paper, which is laid out to fit a column. */
  label?: string;
  /** @internal What readers see in place of the rows, such as a column for each policy. It gets the rows that `filter` and `sort` leave. */
  shownAs?: (rows: R[]) => Table;
}

/**
 * Rows of named values. Readers get them rounded, as text, HTML, Markdown or LaTeX; programs get them as they are,
 * as CSV, a workbook or a frame. `null` is a missing value.
 */
export class Table<R = Row> extends Displayable {
  /** The rows as plain objects, unrounded. */
  readonly rows: R[];
  /** The names of the columns, in order. */
  readonly columns: readonly string[];
  readonly #options: TableOptions<R> & { columns: readonly TableColumn<R>[] };

  constructor(rows: readonly R[], options: TableOptions<R> = {}) {
    super();
    checkTable(rows, options);
    const columns = (options.columns ?? keysOf(rows as Row[])).map((c) => (typeof c === "string" ? { name: c } : c));
    this.rows = [...rows];
    this.columns = columns.map(({ name }) => name);
    this.#options = { ...options, columns };
  }

  /** The rows for which `keep` is true. */
  filter(keep: (row: R) => boolean): Table<R> {
    if (typeof keep !== "function") {
      throw new Error(`filter needs a function, such as (row) => row.support > 10, but got ${quoted(keep)}.`);
    }
    return new Table(this.rows.filter(keep), this.#options);
  }

  /** Stable, with missing values last either way. Digits in text sort as numbers: 1.2 comes before 1.10. */
  sort(column: string, options: { descending?: boolean } = {}): Table<R> {
    checkOptions("sort", options, ["descending"]);
    this.#column(column);
    const sign = options.descending ? -1 : 1;
    const collator = new Intl.Collator("en", { numeric: true });
    const sorted = this.rows.toSorted((first, second) => {
      const [a, b] = [valueAt(first as Row, column), valueAt(second as Row, column)];
      if (isMissing(a) || isMissing(b)) return Number(isMissing(a)) - Number(isMissing(b));
      if (typeof a === "number" && typeof b === "number") return a === b ? 0 : sign * (a - b);
      return sign * collator.compare(plainText(a), plainText(b));
    });
    return new Table(sorted, this.#options);
  }

  /** The first rows. */
  head(count: number = 10): Table<R> {
    return new Table(this.rows.slice(0, checkNumber("The count", count, { whole: true, min: 0 })), this.#options);
  }

  /** Shows and exports only these columns, in this order. */
  select(columns: readonly string[]): Table<R> {
    if (!Array.isArray(columns)) throw new Error(`select needs an array of column names, but got ${quoted(columns)}.`);
    const { title, note } = this.#options;
    return new Table(this.rows, { title, note, columns: columns.map((name) => this.#column(name)) });
  }

  /** A long table is cut, with a count of the rest. */
  override toString(): string {
    return toText(this.grid(DISPLAYED));
  }

  /** A key of the rows counts too, even if the table does not show it. */
  #column(name: string): TableColumn<R> {
    if (this.columns.includes(name)) return this.#options.columns[this.columns.indexOf(name)];
    if (this.rows.some((row) => Object.hasOwn(row as Row, name))) return { name };
    throw new Error(`The table has no column ${quoted(name)}.${nearestHint(String(name), this.columns)}`);
  }

  /** @internal */
  records(): Records {
    return recordsOf(this.rows as Row[], this.columns);
  }

  /** @internal */
  grid(limits: Limits): Grid {
    const { columns, title, note, label, shownAs } = this.#options;
    if (!shownAs) return gridOf({ rows: this.rows, columns, title, note, label }, limits);
    const shown = shownAs(this.rows);
    return gridOf({ title, note, label, ...shown.#options, rows: shown.rows }, limits);
  }
}

function keysOf(rows: readonly Row[]): string[] {
  const keys = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) keys.add(key);
  return [...keys];
}
