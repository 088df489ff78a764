import { expect, test } from "vitest";
import { logisticSteps } from "../../src/learners/logistic/logistic";
import { fullRow } from "../../src/matrix/matrix";
import { restrict } from "../../src/matrix/rows";
import { linearWeights, partOf } from "../../src/model/forms/linear/part";
import { predictLinear } from "../../src/model/forms/linear/predict";
import { largestGap, matrixOf, randomProblem } from "../learners/problems";

const { matrix } = randomProblem(1, { rows: 1500, dense: 3, sparse: 12 }).training;
const part = (link, outputs, columns, unconverged = []) => {
  const solution = (k) => Array.from({ length: 4 + columns.length }, (_, j) => 3 * Math.sin(7 * k + j * j + outputs));
  return partOf(
    link,
    Int32Array.from(columns),
    Array.from({ length: outputs }, (_, k) => solution(k)),
    unconverged,
  );
};
const parts = [
  part("sigmoid", 5, [0, 3, 4], [1]),
  part("softmax", 19, [1, 3, 11]),
  part("shares", 3, [], [0, 2]),
  part("sigmoid", 2, [3]),
];
const fitted = { kind: "logistic", prepared: null, parts };

test("probabilities are each part's link applied to the logits that its weights give", () => {
  const weights = Array.from({ length: 29 }, (_, output) => linearWeights(fitted, output));
  const expected = Array.from({ length: matrix.rows }, (_, row) => {
    const x = fullRow(matrix, row);
    const logits = weights.map((w) =>
      w.columns.reduce((sum, column, j) => sum + x[column] * w.weights[j], w.intercept),
    );
    return parts.flatMap(({ link, intercepts }) => {
      const raw = logits
        .splice(0, intercepts.length)
        .map((z) => (link === "softmax" ? Math.exp(z) : 1 / (1 + Math.exp(-z))));
      const total = link === "sigmoid" ? 1 : raw.reduce((sum, value) => sum + value);
      return raw.map((value) => value / total);
    });
  });
  expect(largestGap(predictLinear(fitted, matrix), expected.flat())).toBeLessThan(1e-5);
});

test("a row gets the very same values alone as in a batch", () => {
  const all = predictLinear(fitted, matrix);
  for (const row of [0, 1, 6, 1023, 1024, 1499]) {
    const { matrix: one, sparseColumns } = restrict(matrix, Int32Array.of(row));
    const sparse = { ...one.sparse, columns: 12, indices: one.sparse.indices.map((j) => sparseColumns[j]) };
    expect(predictLinear(fitted, { ...one, sparse })).toEqual(all.slice(29 * row, 29 * (row + 1)));
  }
});

test("huge logits give probabilities, not NaN", () => {
  const steep = ["sigmoid", "softmax", "shares"].map((link) =>
    partOf(
      link,
      new Int32Array(0),
      [
        [1, 0],
        [2, 0],
      ],
      [],
    ),
  );
  const probabilities = predictLinear({ ...fitted, parts: steep }, matrixOf([[1e20], [-1e20]]));
  expect(largestGap(probabilities, [1, 1, 0, 1, 0.5, 0.5, 0, 0, 1, 0, 0.5, 0.5])).toBeLessThan(1e-6);
});

test("unconverged outputs are numbered across the parts", () => {
  expect(logisticSteps.unconverged(fitted)).toEqual([1, 24, 26]);
});
