import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { logistic } from "../../../src/learners";
import { predictLinear } from "../../../src/model/forms/linear/predict";
import { fitPlainly } from "./plain/fit";
import { withWorkspace } from "../../../src/matrix/simd/workspace";
import { carryOn, fitWith, largestGap, matrixOf, randomProblem } from "../problems";

async function plainProbabilities({ training, task }, C, balanced = false) {
  const part = await fitPlainly({ C, balanced, chosen: false }, training, task, carryOn);
  return predictLinear({ kind: "logistic", prepared: null, parts: [part] }, training.matrix);
}

const kinds = {
  "dense rows": {},
  "sparse rows": { dense: 0, sparse: 60 },
  "mixed rows": { sparse: 30 },
  "more outputs than a batch holds": { rows: 150, classes: 24, dense: 9 },
  "more columns than rows": { rows: 25, dense: 41 },
  "one column": { dense: 1 },
  "no columns": { dense: 0 },
  "weighted and unused rows, among rows of other tasks": { sparse: 10, weighted: true, unused: true, someRows: true },
  "separable classes": { noise: 0, classes: 2 },
  "constant columns": { reshape: (row) => [0, 7, ...row, -1000] },
  "duplicated columns": { reshape: (row) => [...row, ...row, row[0]] },
  "badly scaled columns": { reshape: ([a, b, c, d, e]) => [a * 300, b / 1000, c + 100, d * 20, e] },
};

describe.each(["sigmoid", "softmax"])("under %s, the fast solver", (link) => {
  test.each(Object.keys(kinds))("agrees with the plain one on %s", async (kind) => {
    for (const [seed, C] of [0.01, 1, 100].entries()) {
      const problem = randomProblem(seed, { link, ...kinds[kind] });
      const { steps, fitted, probabilities } = await fitWith(logistic({ C }), problem);
      expect(largestGap(probabilities, await plainProbabilities(problem, C))).toBeLessThan(5e-4);
      expect(steps.unconverged(fitted)).toEqual([]);
    }
  });

  test("agrees with the plain one however the rows, columns and outputs fall on the kernels' blocks", async () => {
    const upTo = (min, max) => fc.noBias(fc.integer({ min, max }));
    const shapes = fc.record({ rows: upTo(20, 300), dense: upTo(0, 37), sparse: upTo(0, 13), classes: upTo(2, 19) });
    const agrees = fc.asyncProperty(shapes, async (shape) => {
      const problem = randomProblem(shape.rows, { link, ...shape, someRows: true, noise: 3 });
      const { probabilities } = await fitWith(logistic({ C: 0.3 }), problem);
      expect(largestGap(probabilities, await plainProbabilities(problem, 0.3))).toBeLessThan(5e-4);
    });
    await fc.assert(agrees, { seed: 1, numRuns: 30 });
  });

  test.each([undefined, 1])("is not swayed by what an earlier fit left in its memory (C = %s)", async (C) => {
    const problem = randomProblem(5, { link, rows: 301, dense: 7, sparse: 9, classes: 11, someRows: true });
    const fitAfter = async (leftOver) => {
      await withWorkspace(async (space) => {
        const address = space.allocate(1e6);
        space.floats(address, 1e6).fill(leftOver);
      });
      return (await fitWith(logistic({ C, classWeight: "balanced" }), problem)).fitted;
    };
    expect(await fitAfter(NaN)).toEqual(await fitAfter(0));
  });

  test("agrees with the plain one where the rows are many enough to be sampled", async () => {
    const problem = randomProblem(1, { link, rows: 4000, dense: 12, sparse: 8, classes: 5 });
    const { probabilities } = await fitWith(logistic({ C: 1 }), problem);
    expect(largestGap(probabilities, await plainProbabilities(problem, 1))).toBeLessThan(3e-3);
  });

  test.each([1, 2, 3])("is not halted by a few far outliers (seed %d)", async (seed) => {
    const reshape = (row) => row.map((value) => Math.exp(3 * value) / 1000);
    const problem = randomProblem(seed, { link, rows: 5000, dense: 4, classes: 2, reshape });
    const { probabilities } = await fitWith(logistic({ C: 1 }), problem);
    expect(largestGap(probabilities, await plainProbabilities(problem, 1))).toBeLessThan(5e-3);
  });

  test("balances a class that weighs next to nothing", async () => {
    const problem = randomProblem(4, { link, classes: 2 });
    const weights = (problem.training.weights = new Float64Array(80).fill(1));
    for (const row of problem.task.outputs[0].positive) weights[row] = 1e-20;
    const { probabilities } = await fitWith(logistic({ C: 1, classWeight: "balanced" }), problem);
    expect(largestGap(probabilities, await plainProbabilities(problem, 1, true))).toBeLessThan(5e-4);
  });

  test("agrees with the plain one on balanced classes", async () => {
    const problem = randomProblem(2, { link, sparse: 5, classes: 6, weighted: true, unused: true });
    const { probabilities } = await fitWith(logistic({ C: 2, classWeight: "balanced" }), problem);
    expect(largestGap(probabilities, await plainProbabilities(problem, 2, true))).toBeLessThan(5e-4);
    expect(largestGap(probabilities, await plainProbabilities(problem, 2))).toBeGreaterThan(0.05);
  });

  test("gives columns a millionfold apart the fit that they have at one scale", async () => {
    const fitAt = async (reshape) =>
      (await fitWith(logistic({ C: 1e12 }), randomProblem(3, { link, noise: 3, reshape }))).probabilities;
    const spread = await fitAt((row) => row.map((value, j) => value * 1000 ** (j - 1)));
    expect(largestGap(spread, await fitAt((row) => row))).toBeLessThan(5e-4);
  });

  test.each([1e-300, 1e6, 1e300])("gives probabilities on separable classes at C = %d", async (C) => {
    const problem = randomProblem(4, { link, noise: 0, classes: 2, sparse: 10 });
    const { probabilities } = await fitWith(logistic({ C }), problem);
    const { positive } = problem.task.outputs[0];
    for (const row of positive) expect(probabilities[2 * row]).toBeCloseTo(C < 1 ? positive.length / 80 : 1, 2);
  });

  test.each([undefined, "balanced"])(
    "treats a row of weight 2 as the row twice (class weight %s)",
    async (classWeight) => {
      const [x, labels] = [
        [0.5, -1, 2, 0.1, 1.2],
        [0, 1, 0, 1, 1],
      ];
      const fitOn = async (order, weights) => {
        const rows = Int32Array.from(order.keys());
        const outputs = [0, 1].map((k) => ({
          positive: rows.filter((i) => labels[order[i]] === k),
          unused: new Int32Array(0),
        }));
        const training = { matrix: matrixOf(order.map((i) => [x[i]])), weights, groups: null };
        return (await fitWith(logistic({ C: 3, classWeight }), { training, task: { rows, link, outputs } }))
          .probabilities;
      };
      const twice = await fitOn([0, 1, 2, 3, 4, 4], null);
      expect(
        largestGap(await fitOn([0, 1, 2, 3, 4], Float64Array.of(1, 1, 1, 1, 2)), twice.subarray(0, 10)),
      ).toBeLessThan(1e-5);
    },
  );
});

test("an output that runs out of iterations is named, and still gives probabilities", async () => {
  // Nearly separable words with next to no penalty.
  const problem = randomProblem(130, { rows: 150, dense: 0, sparse: 60, classes: 7 });
  const { steps, fitted, probabilities } = await fitWith(logistic({ C: 1e9 }), problem);
  expect(steps.unconverged(fitted).length).toBeGreaterThan(0);
  expect(steps.unconverged(fitted).length).toBeLessThan(problem.task.outputs.length);
  expect(probabilities.every((p) => p >= 0 && p <= 1)).toBe(true);
});

test("fits that take turns in one thread give what they give alone", async () => {
  const problems = [1, 2, 3].map((seed) =>
    randomProblem(seed, { rows: 1500, sparse: 20 * seed, classes: 20, link: seed === 2 ? "softmax" : "sigmoid" }),
  );
  const together = await Promise.all(problems.map((problem) => fitWith(logistic(), problem, async () => {})));
  for (const [i, problem] of problems.entries())
    expect((await fitWith(logistic(), problem)).fitted).toEqual(together[i].fitted);
});

test("a checkpoint that throws stops the fit, and the next fit is unharmed", async () => {
  // With no dense rows to copy, every checkpoint is a pause inside the solver.
  const problem = randomProblem(1, { rows: 4000, dense: 0, sparse: 200, classes: 40, link: "softmax" });
  const before = await fitWith(logistic({ C: 1 }), problem);
  let calls = 0;
  const stop = () => {
    if (++calls === 5) throw new Error("Stopped.");
  };
  await expect(fitWith(logistic({ C: 1 }), problem, stop)).rejects.toThrow("Stopped.");
  expect((await fitWith(logistic({ C: 1 }), problem)).fitted).toEqual(before.fitted);
});

test("rows with no entries, and one with far more than the rest, are fitted like any other", async () => {
  const problem = randomProblem(6, { rows: 41, dense: 0 });
  const words = Array.from({ length: 41 }, (_, row) =>
    Array.from({ length: 100 }, (_, j) => Number(row === 7 || (row % 3 === 0 && j === row))),
  );
  problem.training.matrix = matrixOf(
    words.map(() => []),
    words,
  );
  const { probabilities } = await fitWith(logistic({ C: 5 }), problem);
  expect(largestGap(probabilities, await plainProbabilities(problem, 5))).toBeLessThan(5e-4);
});

test("a part keeps only the sparse columns that its rows use", async () => {
  const matrix = matrixOf(
    [[], [], []],
    [
      [0, 1, 0, 0],
      [0, 0, 0, 1],
      [1, 0, 1, 0],
    ],
  );
  const task = {
    rows: Int32Array.of(0, 1),
    link: "sigmoid",
    outputs: [{ positive: Int32Array.of(0), unused: new Int32Array(0) }],
  };
  const { fitted, probabilities } = await fitWith(logistic({ C: 1 }), {
    training: { matrix, weights: null, groups: null },
    task,
  });
  expect([...fitted.parts[0].sparseColumns]).toEqual([1, 3]);
  expect(probabilities[2]).toBeCloseTo(0.5, 5);
});
