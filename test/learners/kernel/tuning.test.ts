import { scale } from "../../../src/model/forms/kernel/feature-map";
import { expect, test } from "vitest";
import { denseMatrix } from "../../../src/matrix/matrix";
import { featureMap, summarise } from "../../../src/learners/kernel/feature-map";
import { upTo } from "../../../src/basics/numbers";
import { makeFolds } from "../../../src/learners/kernel/tuning/folds";
import { descend } from "../../../src/learners/kernel/tuning/search";
import { seededRandom } from "../../../src/basics/random";
import { atOnce } from "../../../src/basics/work";

const noPause = () => {};
const none = new Int32Array(0);

/** The first of two columns decides the one output. */
function problem(size) {
  const values = Float32Array.from({ length: 2 * size }, seededRandom(1));
  const rows = upTo(size);
  const outputs = [{ positive: rows.filter((row) => values[2 * row] > 0.5), unused: none }];
  const training = { matrix: denseMatrix(size, 2, values), weights: null, groups: null };
  return { training, task: { rows, link: "sigmoid", outputs } };
}

test("the search follows a valley to its lowest point, and tries no point twice", async () => {
  const tried = [];
  const best = await descend([9, 9], [4, 4], async ([x, y]) => {
    tried.push(`${x},${y}`);
    return 1 + (x - 8) ** 2 + (y - 1) ** 2 + 0.2 * (x + y - 9) ** 2;
  });
  expect(best).toEqual([8, 1]);
  expect(new Set(tried).size).toBe(tried.length);
});

test("the search stays where it starts when nothing is better", async () => {
  expect(await descend([9, 9], [4, 4], async () => 1)).toEqual([4, 4]);
});

test("each row of a small set is held back once, with its whole group", async () => {
  const { training, task } = problem(120);
  const groups = task.rows.map((row) => row % 17);
  const folds = await makeFolds({ ...training, groups }, [task], Infinity, noPause);
  expect(Int32Array.from(folds.flatMap(({ heldBack }) => [...heldBack[0].rows])).sort()).toEqual(task.rows);
  for (const { fitted, heldBack } of folds) {
    const held = new Set(heldBack[0].rows.map((row) => groups[row]));
    expect([...fitted[0].rows].filter((row) => held.has(groups[row]))).toEqual([]);
  }
});

test("a large set is held back only once", async () => {
  const { training, task } = problem(6000);
  expect(await makeFolds(training, [task], Infinity, noPause)).toHaveLength(1);
});

test("an output with one positive row cannot be judged", async () => {
  const { training, task } = problem(50);
  const lonely = { ...task, outputs: [{ positive: Int32Array.of(7), unused: none }] };
  expect(await makeFolds(training, [lonely], Infinity, noPause)).toEqual([]);
});

test("a fold's feature weights do not depend on the labels that it holds back", async () => {
  const { training, task } = problem(100);
  const [fold] = await makeFolds(training, [task], Infinity, noPause);
  const positive = task.rows.filter(
    (row) => task.outputs[0].positive.includes(row) !== fold.heldBack[0].rows.includes(row),
  );
  const folds = await makeFolds(training, [{ ...task, outputs: [{ positive, unused: none }] }], Infinity, noPause);
  expect(folds[0].summary).toEqual(fold.summary);
  expect(folds[1].summary).not.toEqual(fold.summary);
});

test("the map favours the relevant column, and sets the root mean square distance to 1 / bandwidth", async () => {
  const { training, task } = problem(80);
  const map = featureMap(await summarise(training, [task], noPause), 0.5, true);
  expect(map.denseScales[0]).toBeGreaterThan(2 * map.denseScales[1]);
  const { values } = atOnce(scale(training.matrix, map)).dense;
  let total = 0;
  for (const a of task.rows) {
    for (const b of task.rows)
      total += Math.hypot(values[2 * a] - values[2 * b], values[2 * a + 1] - values[2 * b + 1]) ** 2;
  }
  expect(Math.sqrt(total) / 80).toBeCloseTo(2, 5);
});
