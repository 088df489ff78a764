import { expect, test } from "vitest";
import { upTo } from "../../../src/basics/numbers";
import { seededRandom } from "../../../src/basics/random";
import { C } from "../../../src/learners/pruned/fit";
import { prunedSteps } from "../../../src/learners/pruned/pruned";
import { fullRow } from "../../../src/matrix/matrix";

const [ROWS, DENSE, SPARSE, OUTPUTS] = [300, 3, 3000, 70];
const random = seededRandom(1);
const entries = Array.from({ length: ROWS }, (_, row) => [
  row % OUTPUTS,
  100 + (row % 11),
  2000 + Math.floor(999 * random()),
]);
const matrix = {
  rows: ROWS,
  dense: { columns: DENSE, values: Float32Array.from({ length: ROWS * DENSE }, () => 2 * random() - 1) },
  sparse: {
    columns: SPARSE,
    starts: upTo(ROWS + 1).map((row) => 3 * row),
    indices: Int32Array.from(entries.flat()),
    values: Float32Array.from({ length: 3 * ROWS }, () => 0.2 + random()),
  },
};
const outputs = Array.from({ length: OUTPUTS }, (_, own) => ({
  positive: upTo(ROWS).filter((row) => row % OUTPUTS === own || row % 29 === own),
  unused: new Int32Array(0),
}));
const training = { matrix, weights: null, groups: null };
const checkpoint = () => {};
const { prepared, tasks } = await prunedSteps.prepare({}, training, [{ rows: upTo(ROWS), link: "sigmoid", outputs }], {
  checkpoint,
});
const parts = await Promise.all(tasks.map((task) => prunedSteps.fit(prepared, training, task, checkpoint)));
const fitted = { kind: "pruned", prepared, parts };
const chances = prunedSteps.form.predict(fitted, matrix);
const logitAt = (row: number, output: number): number => -Math.log(1 / chances[row * OUTPUTS + output] - 1);

/** The same machine for one output, in double precision and to convergence. */
function slowMargins(positive: Int32Array): number[] {
  const x = Array.from(upTo(ROWS), (row) =>
    [...fullRow(matrix, row).map((value, j) => value * prepared.scales[j]), 0.5].flatMap((value, j) =>
      value ? [[j, value]] : [],
    ),
  );
  const [w, duals] = [new Float64Array(DENSE + SPARSE + 1), new Float64Array(ROWS)];
  const margin = (row: number): number => x[row].reduce((sum, [j, value]) => sum + w[j] * value, 0);
  for (let step = 0; step < 100 * ROWS; step++) {
    const row = Math.floor(random() * ROWS);
    const y = positive.includes(row) ? 1 : -1;
    const curvature = x[row].reduce((sum, [, value]) => sum + value ** 2, 0.5 / C);
    const change = Math.max(-duals[row], (1 - y * margin(row) - (duals[row] * 0.5) / C) / curvature);
    duals[row] += change;
    for (const [j, value] of x[row]) w[j] += y * change * value;
  }
  return x.map((_, row) => margin(row));
}

test.each([0, 17, 63, 69])("output %i is close to the exact machine's, and its weights add up to it", (output) => {
  const errors = slowMargins(outputs[output].positive).map((margin, row) => logitAt(row, output) / 3 - margin);
  expect(Math.hypot(...errors) / Math.sqrt(ROWS)).toBeLessThan(0.1);
  const { intercept, columns, weights } = prunedSteps.form.weights(fitted, output);
  for (const row of [0, output, 299]) {
    const values = fullRow(matrix, row);
    expect(columns.reduce((sum, column, k) => sum + weights[k] * values[column], intercept)).toBeCloseTo(
      logitAt(row, output),
      5,
    );
  }
});
