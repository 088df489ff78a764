import type { Matrix } from "./matrix";

/* In both functions a vector has a value for each column, and a last one for the intercept's column of ones. */

export function rowDot({ dense, sparse }: Matrix, row: number, vector: Float64Array): number {
  const { columns, values } = dense;
  let sum = vector[columns + sparse.columns];
  for (let j = 0, at = row * columns; j < columns; j++, at++) sum += values[at] * vector[j];
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++)
    sum += sparse.values[k] * vector[columns + sparse.indices[k]];
  return sum;
}

export function addRow({ dense, sparse }: Matrix, row: number, times: number, vector: Float64Array): void {
  const { columns, values } = dense;
  vector[columns + sparse.columns] += times;
  for (let j = 0, at = row * columns; j < columns; j++, at++) vector[j] += times * values[at];
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++)
    vector[columns + sparse.indices[k]] += times * sparse.values[k];
}
