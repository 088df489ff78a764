import LogisticRegression from "ml-logistic-regression";
import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { fullRow } from "../../../src/matrix/matrix";
import { logistic, mlLogistic } from "../../../src/learners";
import { fitWith, largestGap, randomProblem } from "../problems";

test("at a given rate it gives what the library gives on the same rows with a column of ones", async () => {
  const { training, task } = randomProblem(1, { rows: 40 });
  // Half the rows are positive, so the intercept starts where the library's does.
  const positive = task.rows.filter((row) => row % 2 === 1);
  const outputs = [{ positive, unused: new Int32Array(0) }];
  const options = { numSteps: 30, learningRate: 0.01 };
  const { probabilities } = await fitWith(mlLogistic(options), { training, task: { ...task, outputs } });
  const x = new Matrix(Array.from(task.rows, (row) => [...fullRow(training.matrix, row), 1]));
  const library = new LogisticRegression(options);
  library.train(x, Matrix.columnVector(Array.from(task.rows, (row) => row % 2)));
  expect(largestGap(probabilities, library.classifiers[0].testScores(x))).toBeLessThan(1e-5);
});

test("with steps enough it reaches the unpenalised fit, leaving unused rows out", async () => {
  const problem = randomProblem(2, { rows: 200, sparse: 4, noise: 4, unused: true, someRows: true });
  const { probabilities } = await fitWith(mlLogistic({ numSteps: 400 }), problem);
  expect(largestGap(probabilities, (await fitWith(logistic({ C: 1e9 }), problem)).probabilities)).toBeLessThan(0.005);
});

test("under softmax the defaults learn sparse classes, whose shares sum to 1", async () => {
  const problem = randomProblem(3, { link: "softmax", rows: 200, dense: 0, sparse: 300, noise: 0 });
  const { probabilities } = await fitWith(mlLogistic(), problem);
  const right = problem.task.outputs.flatMap(({ positive }, k) =>
    [...positive].filter((row) => probabilities[3 * row + k] > 0.5),
  );
  expect(right.length).toBeGreaterThan(190);
  expect(probabilities[0] + probabilities[1] + probabilities[2]).toBeCloseTo(1, 6);
});

test("row weights are refused", async () => {
  await expect(fitWith(mlLogistic(), randomProblem(1, { weighted: true }))).rejects.toThrow(
    /takes no row weights.*logistic\(\)/,
  );
});
