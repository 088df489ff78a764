/** NaN is missing. */
export interface NumberColumn {
  name: string;
  type: "number";
  values: Float64Array;
}

/** Null is missing. */
export interface StringColumn {
  name: string;
  type: "string";
  values: (string | null)[];
}

/** `width` numbers for each row, row after row. A missing vector is all NaN. */
export interface VectorColumn {
  name: string;
  type: "vector";
  width: number;
  values: Float32Array;
}

export type Column = NumberColumn | StringColumn | VectorColumn;

/** A column that models learn from. Numeric is a `NumberColumn`; categorical and text are a `StringColumn`. */
export type Feature = { name: string; role: "numeric" | "categorical" | "text" | "vector" };

export function takeColumn(column: Column, rows: Int32Array): Column {
  if (column.type === "string") return { ...column, values: gather(column.values, rows, new Array(rows.length)) };
  if (column.type === "number")
    return { ...column, values: gather(column.values, rows, new Float64Array(rows.length)) };
  const { width } = column;
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, i) => values.set(column.values.subarray(row * width, (row + 1) * width), i * width));
  return { ...column, values };
}

function gather<Values extends Record<number, unknown>>(from: Values, rows: Int32Array, into: Values): Values {
  for (let i = 0; i < rows.length; i++) into[i] = from[rows[i]];
  return into;
}

/** One cell as a user sees it: null where it is missing. */
export function cellOf(column: Column, row: number): string | number | number[] | null {
  if (column.type === "string") return column.values[row];
  if (column.type === "number") return Number.isNaN(column.values[row]) ? null : column.values[row];
  const vector = Array.from(column.values.subarray(row * column.width, (row + 1) * column.width));
  return vector.every(Number.isNaN) ? null : vector;
}
