import type { Row } from "../basics/row";
import { cellOf, type Column, type Feature } from "../columns/column";
import { sourceOf } from "../columns/from-memory";
import { Source, type SourceColumn } from "../columns/source";
import { asCategories, carriedColumn, numberColumn, textColumn, vectorColumn } from "../columns/typed-columns";
import type { AnyFrame } from "../notebook/host/danfo";
import { Dataset } from "./dataset";

/** Rows to predict. Columns are matched by name, and label columns need not be there. */
export type Examples = Dataset | AnyFrame | readonly Row[] | Source;

const COLUMN_TYPES = { numeric: "number", categorical: "string", text: "string", vector: "vector" } as const;

/** One column for each feature, in order and of the feature's type. A vector column with no vector has width 0. */
export function featureColumns(examples: Examples, features: readonly Feature[]): { size: number; columns: Column[] } {
  const source = sourceOfExamples(examples);
  const columns = features.map(({ name, role }): Column => {
    const found = findColumn(examples, source, name);
    if (found.typed?.type === COLUMN_TYPES[role] && (role !== "categorical" || found.role === role)) {
      return { ...found.typed, name };
    }
    const column = { ...found, name };
    if (role === "numeric") return numberColumn(source, column);
    if (role === "vector") return vectorColumn(source, column);
    return role === "text" ? textColumn(column) : asCategories(textColumn(column));
  });
  return { size: source.size, columns };
}

/** The named columns, or all of them, to show beside predictions. Text stays as it was written. */
export function inputColumns(examples: Examples, names?: readonly string[]): Column[] {
  const source = sourceOfExamples(examples);
  const chosen: readonly KnownColumn[] =
    names?.map((name) => findColumn(examples, source, name)) ?? source.parts.columns;
  return chosen.map((column) => {
    if (column.typed) return column.typed;
    const hasText = Array.from(column.cells()).some((cell) => typeof cell === "string");
    return hasText ? textColumn(column) : carriedColumn(column);
  });
}

/** A data set's columns are typed already. */
type KnownColumn = SourceColumn & { typed?: Column; role?: Feature["role"] };

function findColumn(examples: Examples, source: Source, name: string): KnownColumn {
  // An empty array has no keys, and so lacks no column.
  return Array.isArray(examples) && examples.length === 0 ? { name, cells: () => [] } : source.column(name);
}

function sourceOfExamples(examples: Examples): Source {
  if (examples instanceof Source) return examples;
  if (!(examples instanceof Dataset)) return sourceOf(examples);
  const { size, parts } = examples;
  const roles = new Map(parts.features.map(({ name, role }) => [name, role]));
  const columns = parts.columns.map((typed): KnownColumn => ({
    name: typed.name,
    cells: () => Array.from({ length: size }, (_, row) => cellOf(typed, row)),
    typed,
    role: roles.get(typed.name),
  }));
  return new Source({ size, columns, place: (row) => `Row ${row}` });
}
