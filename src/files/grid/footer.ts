import { isNumberText, type DecimalMark } from "../../columns/number-text";
import { scanNumbers } from "../../columns/numbers";
import { extentOf } from "./header";
import type { PackedColumns } from "./packed-columns";

const MOST_NOTES = 30;
/** The notes and the row of totals. */
export const MOST_FOOTER_ROWS = MOST_NOTES + 1;
/** A row of totals shows in these first columns. Adding up the rest of a very wide file would only take time. */
const SUMMED_COLUMNS = 1000;
const NOTE = /^((data )?(sources?|notes?|quelle)\s*:|©|```)/i;
const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt):?\s*$/i;

/** Watches the rows go by, to tell afterwards whether the last ones are notes or totals, and no data. */
export class Footer {
  /** The rows since the last full one. They fill the table's first column alone. */
  #lone: { text: string; followsGap: boolean }[] = [];
  #loneRowsAreData = false;
  #lastFullRow: readonly string[] = [];
  /** Each column's sum and decimal mark, over the blocks that are gone. */
  readonly #earlier: { sum: number; decimal?: DecimalMark }[] = [];

  constructor(private readonly firstColumn: number) {}

  see(cells: readonly string[], followsGap: boolean): void {
    if (extentOf(cells) > this.firstColumn + 1) this.#lastFullRow = cells;
    else if (this.#lone.push({ text: cells.join("").trim(), followsGap }) <= MOST_NOTES) return;
    if (this.#lone.length > 0) [this.#lone, this.#loneRowsAreData] = [[], true];
  }

  /** Adds up a block of rows that will no longer be there when the table ends. */
  seeBlock(packed: PackedColumns): void {
    for (let i = 0; i < Math.min(packed.width, SUMMED_COLUMNS); i++) {
      const earlier = (this.#earlier[i] ??= { sum: 0 });
      const { values, mark, provesMark } = scanNumbers({ ...packed.column(i), ...earlier }, packed.lines.length);
      earlier.sum += sumOf(values);
      if (provesMark) earlier.decimal = mark;
    }
  }

  /** How many of the last rows are notes: a sentence after an empty row, or starting like "Source:". */
  get notes(): number {
    if (this.#lastFullRow.length === 0) return 0;
    const first = this.#lone.findIndex(
      ({ text, followsGap }, i) =>
        NOTE.test(text) || (i === 0 && followsGap && !this.#loneRowsAreData && /\S\s+\S+\s+\S/.test(text)),
    );
    return first < 0 ? 0 : this.#lone.length - first;
  }

  /** Once the notes are gone: whether the last row calls itself a total, and does hold the sum of a column. */
  endsInTotals(packed: PackedColumns): boolean {
    const last = this.#lastFullRow;
    if (
      (packed.lines.length < 3 && this.#earlier.length === 0) ||
      this.#lone.length > this.notes ||
      !last.some((cell) => TOTAL.test(cell))
    )
      return false;
    return last.slice(0, SUMMED_COLUMNS).some((cell, i) => {
      if (!isNumberText(cell.trim())) return false;
      const { values } = scanNumbers({ ...packed.column(i), ...this.#earlier[i] }, packed.lines.length);
      const total = values[values.length - 1];
      const sum = (this.#earlier[i]?.sum ?? 0) + sumOf(values.subarray(0, -1));
      return Math.abs(sum - total) < 1e-3 * Math.abs(total);
    });
  }
}

function sumOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + (value || 0), 0);
}
