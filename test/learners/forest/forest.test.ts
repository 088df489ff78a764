import { describe, expect, test } from "vitest";
import { dataset, flat, forest, perNode } from "../../../src";
import { sum } from "../../../src/basics/numbers";
import { seededRandom } from "../../../src/basics/random";
import { fullRow } from "../../../src/matrix/matrix";
import { carryOn, fitWith, largestGap, matrixOf, randomProblem } from "../problems";

const problems = {
  "dense rows, one class each": { link: "softmax" },
  "sparse rows": { dense: 0, sparse: 30 },
  "weights, unused rows and both kinds of column": { sparse: 90, weighted: true, unused: true, someRows: true },
};

/** The leaf that each row of the matrix reaches in a forest's only tree. */
function leaves({ parts: [{ nodes }] }, matrix) {
  const floats = new Float32Array(nodes.buffer);
  return Array.from({ length: matrix.rows }, (_, row) => {
    const values = fullRow(matrix, row);
    let at = 0;
    while (nodes[at] >= 0) at += values[nodes[at]] <= floats[at + 1] ? 3 : nodes[at + 2];
    return at;
  });
}

function tally({ weights }, rows, { positive, unused }) {
  const weigh = (some) => sum(some.map((row) => weights?.[row] ?? 1));
  const used = [...rows].filter((row) => !unused.includes(row));
  return { used: weigh(used), positive: weigh(used.filter((row) => positive.includes(row))) };
}

describe.each(Object.entries(problems))("one tree on %s", (_, options) => {
  const problem = randomProblem(3, { rows: 150, noise: 3, ...options });
  const { training, task } = problem;

  test("predicts the weighted share of positives among the used rows of a leaf, with half a vote for the rate", async () => {
    const { fitted, probabilities } = await fitWith(forest({ trees: 1 }), problem);
    const reached = leaves(fitted, training.matrix);
    const expected = reached.flatMap((leaf) => {
      const rows = task.rows.filter((row) => reached[row] === leaf);
      const all = tally(training, rows, { positive: [], unused: [] }).used;
      return task.outputs.map((output) => {
        const [here, whole] = [tally(training, rows, output), tally(training, task.rows, output)];
        return (here.positive / all + (0.5 * whole.positive) / whole.used) / (here.used / all + 0.5);
      });
    });
    expect(new Set(reached).size).toBeGreaterThan(15);
    expect(largestGap(probabilities, expected)).toBeLessThan(1e-5);
  });

  test("has importances that add up to the sum of squares that it removes", async () => {
    const { fitted, steps } = await fitWith(forest({ trees: 1 }), problem);
    const reached = leaves(fitted, training.matrix);
    const squares = (rows) =>
      sum(
        task.outputs
          .map((output) => tally(training, rows, output))
          .map((t) => t.positive - (t.positive ** 2 / t.used || 0)),
      );
    const left = sum([...new Set(reached)].map((leaf) => squares(task.rows.filter((row) => reached[row] === leaf))));
    expect(sum([...steps.form.importances(fitted, [0]).values()])).toBeCloseTo(squares(task.rows) - left, 2);
  });
});

test("two rows that differ in one column of hundreds are told apart, and rows that are alike share a leaf", async () => {
  const row = (last) => [...Array(400).fill(1), last];
  const outputs = [[0, 1], [2]].map((rows) => ({ positive: Int32Array.from(rows), unused: new Int32Array(0) }));
  const rows = [row(0), row(1), row(1)];
  for (const matrix of [matrixOf(rows), matrixOf([[], [], []], rows)]) {
    const task = { rows: Int32Array.of(0, 1, 2), link: "softmax", outputs };
    const { probabilities } = await fitWith(forest(), { training: { matrix, weights: null, groups: null }, task });
    expect([0, 2, 4].map((at) => probabilities[at].toFixed(2))).toEqual(["1.00", "0.50", "0.50"]);
  }
});

/** The label is a chequerboard in x and y, which no straight boundary can learn. */
function chequered(size, seed) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: size }, () => {
    const [x, y] = [random(), random()];
    const label = `${x < 0.5 === y < 0.5 ? "black" : "white"}/${x < 0.5 ? "left" : "right"}`;
    return { x, y, noise: random() < 0.2 ? null : random(), label };
  });
  return dataset(rows, { labels: "label", separator: "/" });
}

test("a forest learns a chequerboard, and ranks its two columns above noise", async () => {
  const model = await flat({ learner: forest() }).fit(chequered(600, 1));
  const test = chequered(300, 2);
  const [truth, predicted] = [test.labels.toArray(), model.predict(test).toArray()];
  expect(predicted.filter((labels, row) => String(labels) === String(truth[row])).length).toBeGreaterThan(280);
  const { rows } = model.strongestFeatures();
  expect(rows.at(-1).feature).toBe("noise");
  expect(rows.at(-1).weight).toBeLessThan(0.1);
  expect(sum(rows.map(({ weight }) => weight))).toBeCloseTo(1, 6);
});

test("a node's importances are those of its own trees", async () => {
  const model = await perNode({ learner: forest() }).fit(chequered(600, 1));
  expect(model.strongestFeatures("black/left").rows.at(-1).feature).toBe("noise");
  expect(model.strongestFeatures("black/left").rows).not.toEqual(model.strongestFeatures("black").rows);
});

test("the seed alone decides the trees, on any number of threads", async () => {
  const data = chequered(7000, 1);
  const bytes = async (seed, threads) =>
    Buffer.from((await flat({ learner: forest({ trees: 40, seed }) }).fit(data, { threads })).toBytes());
  const first = await bytes(1, 1);
  expect(first.equals(await bytes(1, 3))).toBe(true);
  expect((await bytes(2, 1)).length).not.toBe(first.length);
});

test("a stop is seen in the middle of a tree", async () => {
  const { training, task } = randomProblem(1, { rows: 20_000, noise: 10 });
  const { steps } = await fitWith(forest({ trees: 1 }), randomProblem(1));
  const pauses = async (trees) => {
    let count = 0;
    await steps.fit({ trees, seed: 1 }, training, { ...task, members: [0, trees] }, () => carryOn(count++));
    return count;
  };
  expect((await pauses(3)) - (await pauses(1))).toBeGreaterThan(2);
});

test("wrong options are refused", () => {
  expect(() => forest({ tree: 5 })).toThrow(/no option "tree".*"trees"/);
  expect(() => forest({ trees: 0 })).toThrow(/trees must be a whole number that is at least 1/);
  expect(() => forest({ seed: 0.5 })).toThrow(/seed must be a whole number/);
});
