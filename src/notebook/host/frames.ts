import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { cellOf } from "../../columns/column";
import { Dataset } from "../../data/dataset";
import { Labels } from "../../hierarchy/labels";
import { Scores } from "../../hierarchy/scores";
import { Table } from "../../tables/table";
import { danfo, type DataFrame } from "./danfo";

// The values know nothing of danfo. Their `toFrame` methods are attached here.

declare module "../../hierarchy/labels" {
  interface Labels {
    /** One column, `label`: each row's most specific ids, joined by "; ". */
    toFrame(): DataFrame;
  }
}
Labels.prototype.toFrame = function (): DataFrame {
  return buildFrame([{ name: "label", cells: this.toArray().map((ids) => ids.join("; ") || null) }]);
};

declare module "../../hierarchy/scores" {
  interface Scores {
    /** One column a node, named by its id. */
    toFrame(): DataFrame;
  }
}
Scores.prototype.toFrame = function (): DataFrame {
  return buildFrame(this.hierarchy.nodes.map((name, node) => ({ name, cells: this.column(node) })));
};

declare module "../../data/dataset" {
  interface Dataset {
    /** Every column, as it was read. */
    toFrame(): DataFrame;
  }
}
Dataset.prototype.toFrame = function (): DataFrame {
  const rows = { length: this.size };
  return buildFrame(
    this.parts.columns.map((column) => ({
      name: column.name,
      cells: Array.from(rows, (_, row) => cellOf(column, row)),
    })),
  );
};

declare module "../../tables/table" {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  interface Table<R> {
    /** Every row, unrounded. */
    toFrame(): DataFrame;
  }
}
Table.prototype.toFrame = function (): DataFrame {
  const { names, rows } = this.records();
  return buildFrame(names.map((name, c) => ({ name, cells: rows.map((row) => row[c]) })));
};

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
