import { visitRows, type Work } from "../../../basics/work";
import type { Matrix } from "../../../matrix/matrix";
import type { FeatureMap } from "./state";

/** Pulls in the tails of the standardised dense columns, so that one wild value does not decide a distance. */
export function* squash(matrix: Matrix): Work<Matrix> {
  const { columns, values: given } = matrix.dense;
  const values = new Float32Array(given.length);
  yield* visitRows(matrix.rows, columns, (row) => {
    for (let at = row * columns; at < (row + 1) * columns; at++) values[at] = Math.asinh(given[at]);
  });
  return { ...matrix, dense: { columns, values } };
}

export function* scale({ rows, dense, sparse }: Matrix, { denseScales, sparseScale }: FeatureMap): Work<Matrix> {
  const values = new Float32Array(dense.values.length);
  const entries = new Float32Array(sparse.values.length);
  yield* visitRows(rows, dense.columns, (row) => {
    for (let j = 0, at = row * dense.columns; j < dense.columns; j++, at++)
      values[at] = dense.values[at] * denseScales[j];
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) entries[k] = sparse.values[k] * sparseScale;
  });
  return { rows, dense: { ...dense, values }, sparse: { ...sparse, values: entries } };
}
