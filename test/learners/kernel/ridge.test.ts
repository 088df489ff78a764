import { Matrix as Dense, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { fullRow } from "../../../src/matrix/matrix";
import { fitRidge } from "../../../src/learners/kernel/ridge/fit";
import { LEAST_RIDGE } from "../../../src/learners/kernel/ridge/ridge";
import { upTo } from "../../../src/basics/numbers";
import { seededRandom } from "../../../src/basics/random";

const PENALTY = 0.3;
const noPause = () => {};

/** A task over most of the rows of a matrix with both kinds of column. */
function randomProblem({ rows, dense = 3, sparse = 6, outputs = 3, weighted = false, unusedShare = 0 }) {
  const random = seededRandom(rows);
  const entries = Array.from({ length: rows }, () => [...upTo(sparse)].filter(() => random() < 0.3));
  const starts = new Int32Array(rows + 1);
  entries.forEach((columns, row) => (starts[row + 1] = starts[row] + columns.length));
  const indices = Int32Array.from(entries.flat());
  const matrix = {
    rows,
    dense: { columns: dense, values: Float32Array.from({ length: rows * dense }, () => 2 * random() - 1) },
    sparse: { columns: sparse, starts, indices, values: Float32Array.from(indices, random) },
  };
  const weights = weighted ? Float64Array.from({ length: rows }, () => 0.2 + 3 * random()) : null;
  const taskRows = upTo(rows).filter((row) => row % 7 !== 3);
  const randomOutput = () => {
    const positive = taskRows.filter((row) => row === 0 || (row > 1 && random() < 0.3));
    return { positive, unused: taskRows.filter((row) => row > 1 && !positive.includes(row) && random() < unusedShare) };
  };
  const task = { rows: taskRows, link: "sigmoid", outputs: Array.from({ length: outputs }, randomOutput) };
  return { training: { matrix, weights, groups: null }, task };
}

function kernel(matrix, rows, columns) {
  const [left, right] = [rows, columns].map((some) => Array.from(some, (row) => fullRow(matrix, row)));
  const similarity = (a, b) => 1 / (1 + a.reduce((sum, value, j) => sum + (value - b[j]) ** 2, 0));
  return new Dense(left.map((a) => right.map((b) => similarity(a, b))));
}

/** The slow twin: one output, solved in doubles with its unused rows removed. Gives the shift of every row. */
function expectedShifts({ matrix, weights }, task, { positive, unused }, landmarks) {
  const rows = [...task.rows].filter((row) => !unused.includes(row));
  const w = rows.map((row) => weights?.[row] ?? 1);
  const labels = rows.map((row) => Number(positive.includes(row)));
  const rate = labels.reduce((sum, y, i) => sum + y * w[i], 0) / w.reduce((a, b) => a + b);
  const targets = Dense.columnVector(labels.map((y) => y - rate));
  const centres = landmarks ?? rows;
  const among = kernel(matrix, centres, centres);
  let coefficients;
  if (landmarks) {
    const toRows = kernel(matrix, landmarks, rows);
    const weighted = toRows.clone().mulRowVector(w);
    const norm = among.add(Dense.eye(landmarks.length).mul(LEAST_RIDGE)).mul(PENALTY);
    coefficients = solve(weighted.mmul(toRows.transpose()).add(norm), weighted.mmul(targets));
  } else {
    coefficients = solve(among.add(Dense.diag(w.map((weight) => PENALTY / weight))), targets);
  }
  return { rate, shifts: kernel(matrix, upTo(matrix.rows), centres).mmul(coefficients).to1DArray() };
}

describe.each([
  ["the exact solver", 1000],
  ["the solver on landmarks", 130],
  ["the solver on a few landmarks", 5],
])("%s", (_, landmarks) => {
  test.each([
    ["two rows", { rows: 2 }],
    ["one tile", { rows: 41 }],
    ["several tiles", { rows: 290, outputs: 2 }],
    ["dense columns alone", { rows: 170, sparse: 0, outputs: 1 }],
    ["sparse columns alone", { rows: 170, dense: 0, outputs: 1 }],
    ["weights", { rows: 170, weighted: true, outputs: 2 }],
    ["weights and unused rows", { rows: 170, weighted: true, unusedShare: 0.5 }],
    ["more outputs than are solved for at once", { rows: 15, outputs: 125, unusedShare: 0.2 }],
  ])("agrees with the normal equations on %s", async (_, shape) => {
    const { training, task } = randomProblem(shape);
    const part = await fitRidge({ penalty: PENALTY, mostRows: landmarks, landmarks }, training, task, noPause);
    expect(part.centres).toHaveLength(Math.min(landmarks, task.rows.length));
    expect([...part.unconverged]).toEqual([]);
    const coefficients = Dense.from1DArray(part.centres.length, task.outputs.length, part.coefficients);
    const shifts = kernel(training.matrix, upTo(shape.rows), part.centres).mmul(coefficients);
    task.outputs.forEach((output, j) => {
      const expected = expectedShifts(training, task, output, part.landmarks ? part.centres : null);
      expect(part.rates[j]).toBeCloseTo(expected.rate, 12);
      const errors = shifts.getColumn(j).map((shift, row) => Math.abs(shift - expected.shifts[row]));
      expect(Math.max(...errors)).toBeLessThan(shape.unusedShare ? 3e-3 : 1e-4);
    });
  });
});

test.each([1000, 130])("identical rows and next to no penalty still give their rate, with %i centres", async (most) => {
  const { training, task } = randomProblem({ rows: 400, sparse: 0, outputs: 1 });
  training.matrix.dense.values.fill(0.7);
  const part = await fitRidge({ penalty: 1e-12, mostRows: most, landmarks: most }, training, task, noPause);
  expect(Math.abs(part.coefficients.reduce((a, b) => a + b))).toBeLessThan(0.02);
});
