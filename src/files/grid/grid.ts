import { atPlace } from "../../basics/at-place";
import { warn } from "../../basics/warn";
import { counted, quoted } from "../../basics/wording";
import { isNumberText } from "../../columns/number-text";
import { Source, type SourceColumn } from "../../columns/source";
import type { TableRequest } from "../file-options";
import { fillsBlock } from "../limits";
import { Footer, MOST_FOOTER_ROWS } from "./footer";
import { columnNames, extentOf, filledIn, findHeader, lacksFirstHeading } from "./header";
import { PackedColumns } from "./packed-columns";

const SAMPLED_ROWS = 100;

interface GridRow {
  cells: readonly string[];
  line: number;
  followsGap: boolean;
}

/** The rows that a warning is about: the first one's line, and how many there are. */
type Rows = { first: number; count: number };

/** Adds what the format knows about the column at a position. */
type Describe = (position: number, name: string) => Partial<SourceColumn>;

interface GridOrigin {
  file: string;
  place(line: number): string;
  /** A sheet has none. */
  delimiter?: string;
}

/** Turns rows of text, as a delimited file or a sheet has them, into a table: finds the header and skips what is empty. */
export class Grid {
  readonly #sample: GridRow[] = [];
  /** The last rows, which may turn out to be a footer, and so join no block yet. */
  readonly #tail: GridRow[] = [];
  readonly #shortRows = { first: 0, count: 0 };
  readonly #repeatedHeaders = { first: 0, count: 0 };
  #names: string[] = [];
  /** Whether each column has a heading, or has had a filled cell. */
  #isInUse: boolean[] = [];
  #headings: readonly string[] = [];
  #extent = 0;
  #followsGap = false;
  #footer = new Footer(0);
  #packed: PackedColumns | undefined;

  constructor(
    private readonly origin: GridOrigin,
    private readonly request: TableRequest,
  ) {}

  add(cells: readonly string[], line: number): void {
    const { header } = this.request;
    const row = { cells, line, followsGap: this.#followsGap };
    this.#followsGap = extentOf(cells) === 0;
    if (this.#followsGap || (typeof header === "number" && line < header)) return;
    if (this.#packed) this.#addRow(this.#packed, row);
    else if (this.#sample.push(row) === SAMPLED_ROWS) this.#start();
  }

  get hasBlock(): boolean {
    return this.#packed !== undefined && fillsBlock(this.#packed.lines.length, this.#packed.width);
  }

  /** The rows so far, which the grid then forgets. `finish` gives the last block. */
  takeBlock(): Source {
    const packed = this.#packed as PackedColumns;
    this.#packed = new PackedColumns(packed.width);
    this.#footer.seeBlock(packed);
    return this.#sourceOf(packed);
  }

  finish(describe?: Describe): Source {
    const packed = this.#packed ?? this.#start();
    const warnOf = ({ first, count }: Rows, problem: string): void => {
      if (count > 0)
        warn(`${this.origin.place(first)}${count > 1 ? ` and ${counted(count - 1, "later row")}` : ""}: ${problem}`);
    };
    const notes = this.#tail.splice(this.#tail.length - this.#footer.notes);
    for (const row of this.#tail) this.#pack(packed, row);
    warnOf(this.#shortRows, "The row has fewer cells than the header. Its last cells are read as empty.");
    warnOf(this.#repeatedHeaders, "The row repeats the header, and is skipped.");
    if (this.#footer.endsInTotals(packed)) {
      warnOf({ first: packed.removeLast(), count: 1 }, "The row adds up the others, and is skipped.");
    }
    warnOf(
      { first: notes[0]?.line, count: notes.length },
      "The row is taken as a note below the table, and is skipped.",
    );
    return this.#sourceOf(packed, describe);
  }

  #sourceOf(packed: PackedColumns, describe?: Describe): Source {
    const { place, delimiter } = this.origin;
    const columns = this.#names
      .map((name, i): SourceColumn => ({ name, ...packed.column(i), ...describe?.(i, name) }))
      .filter((_, i) => (this.#isInUse[i] ||= extentOf(packed.column(i).cells()) > 0));
    return new Source({ size: packed.lines.length, columns, delimiter, place: (row) => place(packed.lines[row]) });
  }

  #start(): PackedColumns {
    const { header, wanted } = this.request;
    const rows = this.#sample.map(({ cells }) => cells);
    if (rows.length === 0) throw new Error(`${this.origin.file} is empty${header ? ` from line ${header} on` : ""}.`);
    const at = header === undefined ? findHeader(rows, wanted) : typeof header === "number" ? 0 : -1;
    this.#headings = typeof header === "object" ? header.map(String) : rows[at];
    if (at >= 0 && this.origin.delimiter === "\t" && lacksFirstHeading(this.#headings, rows.slice(at + 1))) {
      warn(`${this.origin.file} has one heading too few. Its first column is taken as row names, as R writes them.`);
      this.#headings = ["", ...this.#headings];
    }
    this.#extent = extentOf(this.#headings);
    this.#footer = new Footer(this.#headings.findIndex((heading) => heading.trim() !== ""));
    if (header === undefined) this.#warnOfDoubtfulHeader(rows, at);
    const packed = (this.#packed = new PackedColumns(this.#headings.length));
    this.#names = columnNames(this.#headings, this.origin.file);
    this.#isInUse = this.#headings.map((heading) => heading.trim() !== "");
    for (const row of this.#sample.splice(at + 1)) this.#addRow(packed, row);
    return packed;
  }

  #warnOfDoubtfulHeader(rows: readonly (readonly string[])[], at: number): void {
    const taken = `${this.origin.place(this.#sample[at].line)} is taken as the header`;
    const recurs = (cell: string, i: number): boolean =>
      rows.slice(at + 1).some((row) => row[i] === cell && row[0] !== rows[at][0]);
    const isLikeData = (cell: string, i: number): boolean => isNumberText(cell.trim()) || recurs(cell, i);
    const mayBeHeader = (cells: readonly string[]): boolean =>
      !cells[0].startsWith("#") &&
      (filledIn(cells) > filledIn(rows[at]) / 2 || (cells.length === 1 && /^\w+$/.test(cells[0])));
    if (this.request.wanted.length === 0 && rows.slice(0, at).some(mayBeHeader)) {
      warn(`${taken}, and what is above it as titles. If that is wrong, give the right line as \`header\`.`);
    } else if (rows[at].some((cell) => isNumberText(cell.trim())) && rows[at].every(isLikeData)) {
      warn(`${taken}, but looks like data. If the file has no header, give the column names as \`header\`.`);
    }
  }

  #addRow(packed: PackedColumns, row: GridRow): void {
    const { cells, line, followsGap } = row;
    const { place, delimiter } = this.origin;
    if (cells.length > packed.width && extentOf(cells) > packed.width) {
      const quoting = delimiter
        ? `Put quotes around a cell that contains ${quoted(delimiter)}, with no space before them, or give`
        : "Give";
      throw new Error(
        `${place(line)}: The row has ${extentOf(cells)} cells, but the header has ${packed.width}. ` +
          `${quoting} the right ${delimiter ? "`delimiter` or " : ""}\`header\`.`,
      );
    }
    if (cells[0] === this.#headings[0] && this.#extent > 1 && this.#headings.every((name, i) => name === cells[i])) {
      if (!cells.every(isNumberText)) return countRow(this.#repeatedHeaders, line);
    }
    this.#footer.see(cells, followsGap);
    if (this.#tail.push(row) > MOST_FOOTER_ROWS) this.#pack(packed, this.#tail.shift() as GridRow);
  }

  #pack(packed: PackedColumns, { cells, line }: GridRow): void {
    if (cells.length < this.#extent) countRow(this.#shortRows, line);
    atPlace(
      () => this.origin.place(line),
      () => packed.add(cells, line),
    );
  }
}

function countRow(rows: Rows, line: number): void {
  if (rows.count++ === 0) rows.first = line;
}
