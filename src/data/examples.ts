import { createHash } from "node:crypto";
import { sum } from "../basics/numbers";
import type { Row } from "../basics/row";
import { cellOf, type Column, type Feature } from "../columns/column";
import { featureColumnsOf, type FeatureColumns } from "../columns/feature-columns";
import { sourceOf, type AnyFrame } from "../columns/from-memory";
import { Source, type SourceColumn } from "../columns/source";
import { carriedColumn, textColumn } from "../columns/typed-columns";
import { Dataset } from "./dataset";

/** Rows to predict. Columns are matched by name, and label columns need not be there. */
export type Examples = Dataset | AnyFrame | readonly Row[] | Source;

export function featureColumns(examples: Examples, features: readonly Feature[]): FeatureColumns {
  return featureColumnsOf(sourceOfExamples(examples), features);
}

/** The named columns, or all of them, to show beside predictions. Text stays as it was written. */
export function inputColumns(examples: Examples, names?: readonly string[]): Column[] {
  const source = sourceOfExamples(examples);
  const chosen = names?.map((name) => source.column(name)) ?? source.parts.columns;
  return chosen.map((column) => {
    if (column.typed) return column.typed;
    const hasText = Array.from(column.cells()).some((cell) => typeof cell === "string");
    return hasText ? textColumn(column) : carriedColumn(column);
  });
}

function sourceOfExamples(examples: Examples): Source {
  if (examples instanceof Source) return examples;
  if (!(examples instanceof Dataset)) return sourceOf(examples);
  const { size, parts } = examples;
  const roles = new Map(parts.features.map(({ name, role }) => [name, role]));
  const columns = parts.columns.map((typed): SourceColumn => ({
    name: typed.name,
    cells: () => Array.from({ length: size }, (_, row) => cellOf(typed, row)),
    typed,
    role: roles.get(typed.name),
  }));
  return new Source({ size, columns, place: (row) => `Row ${row}` });
}

/** A digest of each row's features, since long texts and embeddings are too large to keep as keys. */
export function rowKeys(data: Dataset, features: readonly Feature[]): (row: number) => string {
  const { columns } = featureColumns(data, features);
  const texts = columns.filter((column) => column.type === "string");
  const numeric = columns.filter((column) => column.type !== "string");
  const widths = numeric.map((column) => (column.type === "vector" ? column.width : 1));
  const numbers = new Float64Array(sum(widths));
  return (row) => {
    let at = 0;
    numeric.forEach(({ values }, column) => {
      for (let k = row * widths[column]; k < (row + 1) * widths[column]; k++) {
        // Equal values need equal bytes: there are two zeros, and many NaNs.
        numbers[at++] = Number.isNaN(values[k]) ? Infinity : values[k] + 0;
      }
    });
    const text = JSON.stringify(texts.map(({ values }) => values[row]));
    return createHash("sha256").update(numbers).update(text).digest("base64");
  };
}
