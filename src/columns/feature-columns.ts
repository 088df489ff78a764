import type { Column, Feature } from "./column";
import type { Source } from "./source";
import { asCategories, numberColumn, textColumn, vectorColumn } from "./typed-columns";

/** One column for each feature, in their order. */
export interface FeatureColumns {
  size: number;
  columns: readonly Column[];
}

const COLUMN_TYPES = { numeric: "number", categorical: "string", text: "string", vector: "vector" } as const;

/** Each column has its feature's type. A vector column with no vector has width 0. */
export function featureColumnsOf(source: Source, features: readonly Feature[]): FeatureColumns {
  const columns = features.map(({ name, role }): Column => {
    const found = source.column(name);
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
