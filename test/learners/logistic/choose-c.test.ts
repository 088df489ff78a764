import { expect, test } from "vitest";
import { logistic } from "../../../src/learners";
import { holdBack } from "../../../src/learners/hold-back";
import { trialOf } from "../../../src/learners/logistic/choose-c/path";
import { tracePath } from "../../../src/learners/logistic/choose-c/path";
import { carryOn, fitWith, matrixOf, randomProblem } from "../problems";

const chosen = async (problem) => (await fitWith(logistic(), problem)).fitted.prepared;
const none = new Int32Array(0);

test.each(["sigmoid", "softmax"])(
  "under %s, noise gets a strong penalty and clean classes a weak one",
  async (link) => {
    const at = async (noise) => (await chosen(randomProblem(1, { link, rows: 600, dense: 30, noise }))).C;
    expect(await at(1000)).toBeLessThanOrEqual(0.03);
    expect(await at(0)).toBeGreaterThanOrEqual(1);
  },
);

test.each(["sigmoid", "softmax"])(
  "under %s, the path gives the held rows' Brier score after a fit on the rest",
  async (link) => {
    const { training, task } = randomProblem(2, {
      link,
      rows: 300,
      sparse: 20,
      classes: 5,
      weighted: true,
      unused: true,
    });
    const held = holdBack(training);
    const kept = (rows) => rows.filter((row) => !held[row]);
    const outputs = task.outputs.map(({ positive, unused }) => ({ positive: kept(positive), unused: kept(unused) }));
    const path = [0.01, 0.1];
    const traced = await tracePath({ path, held, balanced: false }, training, task, carryOn);
    for (const [i, C] of path.entries()) {
      const { probabilities } = await fitWith(logistic({ C }), {
        training,
        task: { link, outputs, rows: kept(task.rows) },
      });
      let loss = 0;
      task.outputs.forEach(({ positive, unused }, k) => {
        for (const row of task.rows.filter((row) => held[row] && !unused.includes(row))) {
          const p = probabilities[row * outputs.length + k];
          loss += training.weights[row] * (p - Number(positive.includes(row))) ** 2 * (link === "softmax" ? 1 : 2);
        }
      });
      expect(traced[i] / loss).toBeCloseTo(1, 1.5);
    }
  },
);

test("about a fifth of the rows are held back, in whole groups", () => {
  const groups = Int32Array.from({ length: 500 }, (_, row) => 1000 + ((row * row) % 97));
  const held = holdBack({ ...randomProblem(1, { rows: 500 }).training, groups });
  groups.forEach((group, row) => expect(held[row]).toBe(held[groups.indexOf(group)]));
  expect(held.reduce((count, flag) => count + flag) / 500).toBeCloseTo(0.2, 1);
});

test("copies of a row cannot vouch for each other once they are a group", async () => {
  const noise = randomProblem(3, { rows: 60, dense: 60, classes: 2, noise: 1000 });
  const rows = Int32Array.from({ length: 600 }, (_, row) => row);
  const { values } = noise.training.matrix.dense;
  const matrix = matrixOf(Array.from(rows, (row) => [...values.subarray((row % 60) * 60, ((row % 60) + 1) * 60)]));
  const positive = rows.filter((row) => noise.task.outputs[0].positive.includes(row % 60));
  const task = { rows, link: "sigmoid", outputs: [{ positive, unused: none }] };
  const withGroups = async (groups) => (await chosen({ training: { matrix, weights: null, groups }, task })).C;
  expect(await withGroups(null)).toBeGreaterThanOrEqual(1);
  expect(await withGroups(rows.map((row) => row % 60))).toBeLessThanOrEqual(0.03);
});

test("one far-out row with the wrong label does not hold C down", async () => {
  const { training, task } = randomProblem(1, { rows: 600, dense: 30, classes: 2, noise: 0 });
  const clean = (await chosen({ training, task })).C;
  const row = holdBack(training).indexOf(1);
  const { values } = training.matrix.dense;
  for (let k = 30 * row; k < 30 * (row + 1); k++) values[k] *= -20;
  expect((await chosen({ training, task })).C).toBe(clean);
});

test("a few large groups are too little evidence to stray far from the first guess", async () => {
  const { training, task } = randomProblem(1, { rows: 600, dense: 30, noise: 1000 });
  const groups = Int32Array.from({ length: 600 }, (_, row) => row % 5);
  expect((await chosen({ training: { ...training, groups }, task })).C).toBe(1);
});

test("a softmax class whose rows are all held back is left out of the trial, with its rows", () => {
  const outputs = [[0, 1], [2], [3, 4]].map((rows) => ({ positive: Int32Array.from(rows), unused: none }));
  const trial = trialOf({ rows: Int32Array.of(0, 1, 2, 3, 4), link: "softmax", outputs }, Uint8Array.of(1, 0, 1, 0, 0));
  expect(trial).toEqual({
    fitted: 3,
    task: { rows: Int32Array.of(1, 3, 4, 0), link: "softmax", outputs: [outputs[0], outputs[2]] },
  });
});

test("where nothing can be held back, C is the first guess and is not called chosen", async () => {
  const task = { rows: Int32Array.of(0, 1), link: "sigmoid", outputs: [{ positive: Int32Array.of(0), unused: none }] };
  const training = {
    matrix: matrixOf(
      [[], []],
      [
        [1, 0],
        [0, 1],
      ],
    ),
    weights: null,
    groups: null,
  };
  expect(await chosen({ training, task })).toEqual({ C: 30, chosen: false, balanced: false });
  const problem = randomProblem(1, { dense: 30 });
  expect(await chosen({ ...problem, training: { ...problem.training, groups: new Int32Array(80) } })).toMatchObject({
    C: 1,
    chosen: false,
  });
});

test("on ten rows, C stays within a tenfold of the first guess", async () => {
  for (let seed = 0; seed < 20; seed++) {
    const { C } = await chosen(randomProblem(seed, { rows: 10, dense: 30, classes: 2 }));
    expect(Math.abs(Math.log10(C))).toBeLessThanOrEqual(1);
  }
});

test("a hundred times the weights give a hundredth of the C", async () => {
  const { training, task } = randomProblem(4, { rows: 300, weighted: true });
  const heavy = { ...training, weights: training.weights.map((weight) => 100 * weight) };
  expect((await chosen({ training: heavy, task })).C * 100).toBeCloseTo((await chosen({ training, task })).C, 9);
});

test("the description states C and where it came from", async () => {
  const describe = async (options) => {
    const { steps, fitted } = await fitWith(logistic(options), randomProblem(1));
    return steps.describe(fitted);
  };
  expect(await describe({ C: 2 })).toBe("L2-regularised logistic regression with C = 2");
  expect(await describe({ classWeight: "balanced" })).toMatch(
    /balanced class weights and C = [\d.]+ \(chosen on held-back/,
  );
});
