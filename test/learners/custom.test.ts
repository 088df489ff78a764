import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { customLearner, dataset, flat, modelFromBytes, perNode } from "../../src";
import { scoresById } from "../support/labelled";
import { scratchFolder } from "../support/scratch";

const data = dataset(
  ["a/x", "a/y", "a", "b"].map((label, i) => ({ label, x: i % 2 ? 1 : -1 })),
  { labels: "label" },
);
const even = (classes, x) => x.map(() => Array(classes).fill(1 / classes));

function recording(calls) {
  const fit = async (x, y) => (calls.push({ x, y }), Math.max(...y) + 1);
  return customLearner({ name: "even", fit, predict: even });
}

test("a binary fit gets the scaled rows that the policy uses, with 1 for positive", async () => {
  const calls = [];
  await perNode({ policy: "inclusive", learner: recording(calls) }).fit(data);
  expect(calls[1]).toEqual({ x: [[-1], [1], [1]], y: [1, 0, 0] });
});

test("a multiclass fit gets classes from 0 up", async () => {
  const calls = [];
  const model = await flat({ learner: recording(calls) }).fit(data);
  expect(calls.map(({ y }) => y)).toEqual([[1, 2, 0, 3]]);
  expect(scoresById(model.score(data))).toEqual({ a: 0.75, "a/x": 0.25, "a/y": 0.25, b: 0.25 });
});

test("children that all output 0 share their parent's score", async () => {
  const never = customLearner({ name: "never", fit: () => null, predict: (_, x) => x.map(() => [1, 0]) });
  expect(scoresById((await perNode({ learner: never }).fit(data)).score(data))).toMatchObject({ a: 0.5, b: 0.5 });
});

test.each([[(x) => x.map(() => 1)], [(x) => x.map(() => [NaN, 1])], [(x) => x.map(() => [-1, 2])], [() => []]])(
  "predictions that are not probabilities are refused (%#)",
  async (predict) => {
    const learner = customLearner({ name: "odd", fit: () => null, predict: (_, x) => predict(x) });
    const model = await perNode({ learner }).fit(data);
    expect(() => model.score(data)).toThrow(/"odd" must predict, for each of 4 rows, an array of 2 probabilities/);
  },
);

test.each([[new Map()], [{ f: () => 1 }], [[Infinity]], [new (class Tree {})()], [undefined]])(
  "a state that is not JSON is not saved, and the old file stays (%#)",
  async (state) => {
    const learner = customLearner({ name: "odd", fit: () => state, predict: (_, x) => even(2, x) });
    const path = join(scratchFolder(), "model.hierlab");
    writeFileSync(path, "old");
    await expect((await perNode({ learner }).fit(data)).save(path)).rejects.toThrow(/"odd" is not plain JSON/);
    expect(readFileSync(path, "utf8")).toBe("old");
  },
);

test("a fit that declares weights gets them, and one that does not is refused them", async () => {
  const weighted = dataset(
    [
      { label: "a", x: 1, w: 3 },
      { label: "b", x: 2, w: 0.5 },
    ],
    { labels: "label", weight: "w" },
  );
  const seen = [];
  const fit = (x, y, weights) => (seen.push(weights), 2);
  await flat({ learner: customLearner({ name: "even", fit, predict: even }) }).fit(weighted);
  expect(seen).toEqual([[3, 0.5]]);
  await expect(flat({ learner: recording([]) }).fit(weighted)).rejects.toThrow("fit(x, y, weights)");
});

test("sparse rows come without their zeros, and a state of typed arrays is saved", async () => {
  const texts = dataset(
    [
      { label: "a", t: "red" },
      { label: "b", t: "blue" },
    ],
    { labels: "label", text: ["t"] },
  );
  const learner = customLearner({
    name: "class of the word",
    sparse: true,
    fit(x, y) {
      expect(x[1]).toEqual({ width: 2, columns: [1], values: [1] });
      return Uint16Array.from(y);
    },
    predict: (classOf, x) => x.map(({ columns: [word] }) => [1 - classOf[word], classOf[word]]),
  });
  const bytes = (await flat({ learner }).fit(texts)).toBytes();
  const model = await modelFromBytes(bytes, { learners: [learner] });
  expect(model.predict([{ t: "blue" }]).toArray()).toEqual([["b"]]);
});

test.each([false, true])(
  "a predict that changes its rows does not change another node's (sparse: %s)",
  async (sparse) => {
    const seen = [];
    const predict = (_, x) => {
      const values = sparse ? x[0].values : x[0];
      values.push(1);
      seen.push([...values]);
      return even(2, x);
    };
    (await perNode({ learner: customLearner({ name: "bias", sparse, fit: () => null, predict }) }).fit(data)).score(
      data,
    );
    expect(seen).toEqual(Array(4).fill([-1, 1]));
  },
);

test("an instance of a class can call its own methods", async () => {
  class Even {
    name = "even";
    #classes = (y) => Math.max(...y) + 1;
    #even = even;
    fit(_, y) {
      return this.#classes(y);
    }
    predict(classes, x) {
      return this.#even(classes, x);
    }
  }
  const model = await flat({ learner: customLearner(new Even()) }).fit(data);
  expect(scoresById(model.score(data)).b).toBe(0.25);
});
