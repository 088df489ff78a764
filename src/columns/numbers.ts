import { warn } from "../basics/warn";
import { quoted } from "../basics/wording";
import { isMissingNumber, otherMark, parseNumber, parsePlain, type DecimalMark } from "./number-text";
import type { Batch, Source, SourceColumn } from "./source";

/** A column's cells, read as numbers under one decimal mark. */
export interface NumberScan {
  mark: DecimalMark;
  /** NaN for a missing number and for a word. */
  values: Float64Array;
  numbers: number;
  /** The rows that hold neither a finite number nor a missing one. */
  words: number[];
  /** How many of them are numbers under the other mark. */
  otherMarkWords: number;
  /** The rows whose text a number would spoil: it has a leading zero, or too many digits. */
  codes: number[];
  /** Whether some cell, such as "0.5", is a number under this mark alone. */
  provesMark: boolean;
  /** The first row, such as "1,234", that has another value under the other mark; or −1. */
  doubtfulRow: number;
}

type Scannable = Pick<SourceColumn, "cells" | "batches" | "decimal">;

/** Under the column's own mark, or else the one that leaves fewer words. */
export function scanNumbers(column: Scannable, size: number): NumberScan {
  const batches = batchesOf(column);
  if (column.decimal) return scanWith(batches(), size, column.decimal);
  // A scan under the wrong mark is slow, so the first cells choose which to try first.
  const [opening = []] = batches();
  const trial = (mark: DecimalMark): number => scanWith([opening], 20, mark).words.length;
  const mayHaveComma = typeof opening !== "string" || opening.includes(",");
  const first = scanWith(batches(), size, mayHaveComma && trial(",") < trial(".") ? "," : ".");
  if (first.otherMarkWords === 0) return first;
  const second = scanWith(batches(), size, otherMark(first.mark));
  return second.words.length < first.words.length ? second : first;
}

function batchesOf({ batches, cells }: Scannable): () => Iterable<Batch> {
  if (batches) return batches;
  const whole = [cells()];
  return () => whole;
}

/** The scan's values, once it is settled whether a cell such as "1,234" holds a thousand or a fraction. */
export function settledValues(source: Source, column: SourceColumn, scan: NumberScan): Float64Array {
  if (column.decimal || scan.provesMark || scan.doubtfulRow < 0) return scan.values;
  const cells = column.cells();
  const mark = markOfOtherColumns(source) ?? markByDelimiter(doubtAt(source, column, scan.doubtfulRow));
  return mark === scan.mark ? scan.values : scanWith([cells], source.size, mark).values;
}

/** A cell that has another value under each decimal mark. */
export type Doubt = { text: string; place: string; column: string; delimiter?: string };

export function doubtAt({ parts }: Source, { name, cells }: SourceColumn, row: number): Doubt {
  return { text: String(cells()[row]).trim(), place: parts.place(row), column: name, delimiter: parts.delimiter };
}

/** For a table in which no cell shows the mark. */
export function markByDelimiter({ text, place, column, delimiter }: Doubt): DecimalMark {
  const looksPlain = !text.includes(",");
  if (looksPlain && delimiter !== ";") return ".";
  const doubt =
    `${place}: ${quoted(text)} in the column ${quoted(column)} ` +
    `could be ${parseNumber(text, ".")} or ${parseNumber(text, ",")}.`;
  if (looksPlain || (delimiter !== "," && delimiter !== ";")) {
    throw new Error(
      `${doubt} Give the decimal mark, as \`decimal: "."\` or \`decimal: ","\`, or write the number in one of those two ways.`,
    );
  }
  const mark = delimiter === "," ? "." : ",";
  warn(`${doubt} It is read as ${parseNumber(text, mark)}. For the other, give \`decimal: "${otherMark(mark)}"\`.`);
  return mark;
}

const provenMarks = new WeakMap<Source, DecimalMark | undefined>();

function markOfOtherColumns(source: Source): DecimalMark | undefined {
  if (!provenMarks.has(source)) {
    const marks = new Set<DecimalMark>();
    for (const column of source.parts.columns) {
      if (column.declared || column.decimal) continue;
      const scan = scanNumbers(column, source.size);
      if (scan.provesMark && scan.words.length + scan.codes.length === 0) marks.add(scan.mark);
    }
    provenMarks.set(source, marks.size === 1 ? [...marks][0] : undefined);
  }
  return provenMarks.get(source);
}

/** Of the first `size` cells. */
function scanWith(batches: Iterable<Batch>, size: number, mark: DecimalMark): NumberScan {
  const values = new Float64Array(size).fill(NaN);
  const scan: NumberScan = {
    mark,
    values,
    numbers: 0,
    words: [],
    otherMarkWords: 0,
    codes: [],
    provesMark: false,
    doubtfulRow: -1,
  };
  let row = 0;
  for (const cells of batches) {
    if (typeof cells === "string") row = scanTexts(scan, cells, row);
    else for (let i = 0; i < cells.length && row < size; i++) scanCell(scan, cells[i], row++);
  }
  return scan;
}

/** Returns the next row. A plain number that can tell nothing new about its column is read in place. */
function scanTexts(scan: NumberScan, texts: string, row: number): number {
  for (let start = 0; start <= texts.length && row < scan.values.length; row++) {
    const found = texts.indexOf("\0", start);
    const end = found < 0 ? texts.length : found;
    const value = scan.provesMark && !hasLeadingZero(texts, start) ? parsePlain(texts, scan.mark, start, end) : NaN;
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) {
      scan.values[row] = value;
      scan.numbers++;
    } else scanCell(scan, texts.slice(start, end), row);
    start = end + 1;
  }
  return row;
}

function hasLeadingZero(text: string, at: number): boolean {
  return text[at] === "0" && text[at + 1] >= "0" && text[at + 1] <= "9";
}

function scanCell(scan: NumberScan, cell: unknown, row: number): void {
  if (cell == null || Number.isNaN(cell)) return;
  const text = typeof cell === "string" ? cell.trim() : typeof cell === "bigint" ? String(cell) : null;
  const value = text !== null ? parseNumber(text, scan.mark) : typeof cell === "number" ? cell : NaN;
  if (!Number.isFinite(value)) {
    if (text !== null && isMissingNumber(text)) return;
    scan.words.push(row);
    if (text !== null && Number.isFinite(parseNumber(text, otherMark(scan.mark)))) scan.otherMarkWords++;
    return;
  }
  scan.values[row] = value;
  scan.numbers++;
  if (text === null) return;
  if (hasLeadingZero(text, 0) || (value > Number.MAX_SAFE_INTEGER && /^\d+$/.test(text))) scan.codes.push(row);
  if (scan.provesMark || !(text.includes(".") || text.includes(","))) return;
  if (Number.isNaN(parseNumber(text, otherMark(scan.mark)))) scan.provesMark = true;
  else if (scan.doubtfulRow < 0) scan.doubtfulRow = row;
}
