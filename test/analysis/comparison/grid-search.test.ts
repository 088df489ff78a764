import { beforeEach, expect, test } from "vitest";
import { compare, dataset, gridSearch, logistic, perNode, split } from "../../../src";
import { gridPoints } from "../../../src/analysis/comparison/grid-search";
import { randomRows } from "../../training/examples";
import { captureWarnings } from "../../support/warnings";

const { data } = randomRows(1, { size: 120 });
const make = ({ C, policy = "parent" }) => perNode({ policy, learner: logistic({ C }) });

beforeEach(() => void captureWarnings());

test("every combination is tried on the same folds, and the winner is fitted on all the data", async () => {
  const grid = { policy: ["siblings", "parent"], C: [1e-6, 1e-5, 1e-4, 1e-3, 0.01, 3] };
  const done = [];
  const search = await gridSearch(data, grid, make, { folds: 2, onProgress: (progress) => done.push(progress.done) });
  const { summary, best } = search.comparison;
  expect(summary.rows).toHaveLength(12);
  expect(search.best.C).toBe(3);
  expect(best).toBe(`policy = ${search.best.policy}, C = 3`);
  const alone = await compare(data, { last: make({ C: 3 }) }, { folds: 2 });
  expect(summary.rows.at(-1).logLoss).toBe(alone.summary.rows[0].logLoss);
  expect(search.model.score(data).toArray()).toEqual((await make(search.best).fit(data)).score(data).toArray());
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(String(search)).toMatch(/^Grid search on 2 folds of 120 rows/);
});

test("a given test set picks the winner, and is never trained on", async () => {
  const { train, test: held } = split(data);
  const { model } = await gridSearch(train, { policy: ["siblings", "parent"] }, perNode, { test: held });
  expect(String(model)).toContain(`Trained on ${train.size} rows`);
});

test("values of any kind get names that tell them apart", () => {
  const names = (values) => gridPoints({ v: values }).map(({ name }) => name);
  expect(names([1, "1", null, [3, 4], { wordNgrams: 2 }, { name: "mine" }, logistic({ C: 2 })])).toEqual(
    ["1 #1", "1 #2", "null", "[ 3, 4 ]", "{ wordNgrams: 2 }", "mine", "logistic { C: 2 }"].map((name) => `v = ${name}`),
  );
});

test.each([
  [{}, make, /at least one option/],
  [{ C: [] }, make, /"C" must be an array of the values to try, but is empty/],
  [{ C: 1 }, make, /"C" must be an array/],
  [{ C: [1] }, perNode(), /a function from its values to a classifier/],
  [{ C: [1, -1] }, make, /"C = -1".*C must be/],
  [{ C: [1] }, logistic, /"C = 1" must be a classifier/],
  [{ a: Array(40).fill(1), b: Array(40).fill(1) }, make, /1,600 combinations, past the limit of 1,000/],
])("bad grid %# is refused with the way out", async (grid, maker, message) => {
  await expect(gridSearch(data, grid, maker)).rejects.toThrow(message);
});

test("combinations that were fitted once are quoted, and only the first sets are named", async () => {
  const pairs = dataset(
    [0, 1, 2, 3].map((x) => ({ x, label: "ab"[x % 2] })),
    { labels: "label" },
  );
  const make = ({ C }) => perNode({ learner: logistic({ C }) });
  const search = await gridSearch(pairs, { C: [1, 2, 3, 4], idle: [0, 1] }, make, { folds: 2 });
  expect(String(search)).toMatch(/fitted once: “C = 1, idle = 0” = “C = 1, idle = 1”; .*; and 1 more set\./);
});
