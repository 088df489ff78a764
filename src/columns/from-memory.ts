import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import { checkTableSize } from "./limits";
import { Source, type SourceColumn } from "./source";
import { columnsWithStrayWords } from "./typed-columns";

/** What hierlab reads of a danfo frame. `loc`, `query` and the like declare a class other than `DataFrame`. */
export interface AnyFrame {
  columns: string[];
  values: unknown[];
  dtypes: string[];
  ndim: number;
}

const rowPlace = (row: number): string => `Row ${row}`;

export function sourceOf(table: AnyFrame | readonly Row[]): Source {
  if (Array.isArray(table)) return sourceOfRows(table);
  if (isFrame(table)) return sourceOfFrame(table);
  const hint = typeof table === "string" ? " To read a file, use readDataset() or readFrame()." : "";
  throw new Error(`The data must be a DataFrame or an array of rows, but is ${quoted(table)}.${hint}`);
}

/** Cells are matched by key, and a key that a row lacks is a missing cell. */
export function sourceOfRows(rows: readonly Row[], place: (row: number) => string = rowPlace): Source {
  checkTableSize(rows.length, 0);
  const names = new Set<string>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw new Error(`${place(i)}: A row must be an object with a key for each column, but is ${quoted(row)}.`);
    }
    for (const name of Object.keys(row)) names.add(name);
  }
  checkTableSize(rows.length, names.size);
  const columns = Array.from(names, (name) => ({
    name,
    cells: () => rows.map((row) => (Object.hasOwn(row, name) ? row[name] : null)),
  }));
  return new Source({ size: rows.length, columns, place });
}

/** By its shape: the user's frame may come from another copy of danfo, and ours may not be loaded. */
function isFrame(value: unknown): value is AnyFrame {
  const frame = value as Partial<AnyFrame> | null | undefined;
  return Array.isArray(frame?.columns) && Array.isArray(frame.values) && frame.ndim === 2;
}

function sourceOfFrame(frame: AnyFrame): Source {
  const rows = frame.values as unknown[][];
  checkTableSize(rows.length, frame.columns.length);
  const columns = frame.columns.map((name, i): SourceColumn => {
    // danfo also calls a column of numbers "string" when one of its first cells is a word or is missing.
    const isText =
      frame.dtypes[i] === "string" &&
      !columnsWithStrayWords.get(frame)?.has(name) &&
      !rows.some((row) => Number.isFinite(row[i]));
    return { name: String(name), cells: () => rows.map((row) => row[i]), declared: isText ? "text" : undefined };
  });
  return new Source({ size: rows.length, columns, place: rowPlace });
}
