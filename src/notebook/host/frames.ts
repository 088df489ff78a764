import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { danfo, type DataFrame } from "./danfo";

export interface FrameColumn {
  name: string;
  /** Null, undefined and NaN are missing. */
  cells: ArrayLike<unknown>;
}

/** danfo makes each column a property of the frame. These would hide properties that it cannot work without. */
const RESERVED = new Set([
  ...["index", "columns", "shape", "values", "dtypes", "ctypes", "config", "axis", "ndim", "tensor", "getColumnData"],
  ...["column", "loc", "iloc", "copy", "print", "then", "toJSON"],
  ...Object.getOwnPropertyNames(Object.prototype),
]);

/** A frame that holds the cells as they are: text stays text. A missing number is NaN, as danfo takes null for 0. */
export function buildFrame(columns: readonly FrameColumn[]): DataFrame {
  const dtypes = columns.map(({ cells }) => dtypeOf(Array.from(cells)));
  const rows = Array.from({ length: columns[0]?.cells.length ?? 0 }, (_, row) =>
    columns.map(({ cells }, i) => cells[row] ?? (dtypes[i] === "float32" ? NaN : null)),
  );
  return new (danfo().DataFrame)(rows, { columns: holdableNames(columns.map(({ name }) => name)), dtypes });
}

function dtypeOf(cells: unknown[]): string {
  if (cells.every((cell) => typeof cell === "number" && cell === (cell | 0))) return "int32";
  if (cells.every((cell) => cell == null || typeof cell === "number")) return "float32";
  return cells.every((cell) => typeof cell === "boolean") ? "boolean" : "string";
}

function holdableNames(names: readonly string[]): string[] {
  const [given, used] = [new Set(names), new Set<string>()];
  const isReserved = (name: string): boolean =>
    RESERVED.has(name) || (name.startsWith("$") && name in new (danfo().DataFrame)());
  const changes: string[] = [];
  for (const name of names) {
    let held = name;
    while (isReserved(held) || used.has(held) || (held !== name && given.has(held))) held += "_";
    if (held !== name) changes.push(`${quoted(name)} is ${quoted(held)}`);
    used.add(held);
  }
  if (changes.length > 0) warn(`danfo cannot hold every column's name, so in this frame ${listed(changes)}.`);
  return [...used];
}
