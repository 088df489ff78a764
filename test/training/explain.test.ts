import { describe, expect, test } from "vitest";
import { dataset, flat, logistic, perNode } from "../../src";
import { Model } from "../../src/training/model";
import { scoresById } from "../support/labelled";
import { approaches, nearestMean, randomRows } from "./examples";

const pets = dataset(
  [
    ["pet/dog", "it barks at night"],
    ["pet/dog", "barks and digs"],
    ["pet/cat", "it purrs at night"],
    ["pet/cat", "purrs and naps"],
    ["stone", "it lies still"],
  ].map(([label, text]) => ({ label, text })),
  { labels: "label", text: ["text"] },
);
const learner = logistic({ C: 10 });

describe("explain", () => {
  test("multiplies each weight by its scaled feature, and with the intercept they sum to the logit", async () => {
    const rows = [
      { label: "yes", a: 1, b: -1 },
      { label: "no", a: -1, b: 1 },
    ];
    const { hierarchy, state, scorer } = await perNode({ learner }).fit(dataset(rows, { labels: "label" }));
    const weights = () => ({ intercept: 0.5, columns: Int32Array.of(0, 1), weights: Float32Array.of(2, -1) });
    const model = new Model(hierarchy, state, { ...scorer.form, weights }, null);
    expect(model.explain([{ a: 1, b: 3 }], { node: "yes" }).rows).toMatchObject([
      { feature: "b", value: 3, contribution: -3, logit: -0.5 },
      { feature: "a", value: 1, contribution: 2 },
      { feature: "(intercept)", contribution: 0.5 },
    ]);
  });

  test("gives the logit of the node's real output, however few features are listed", async () => {
    const { data } = randomRows(2);
    const model = await perNode({ learner }).fit(data);
    const terms = model.explain(data, { row: 4, top: 1 }).rows;
    const outputs = scoresById(model.score(data, { local: true }), 4);
    for (const node of new Set(terms.map((term) => term.node))) {
      const sum = terms.filter((term) => term.node === node).reduce((total, term) => total + term.contribution, 0);
      expect(1 / (1 + Math.exp(-sum))).toBeCloseTo(outputs[node], 4);
    }
    expect(terms.at(-1).node).toBe(model.predict(data).toArray()[4][0]);
  });

  test.each(Object.keys(approaches))("finds the telling word under %s, with any learner", async (approach) => {
    for (const chosen of [learner, nearestMean]) {
      const model = await approaches[approach]({ learner: chosen }).fit(pets);
      const { rows } = model.explain([{ text: "it barks at night" }]);
      expect(rows[0].node).toBe("pet");
      expect(rows.find(({ node }) => node === "pet/dog").feature).toBe('text: "barks"');
    }
  });

  test("says where an inner node's classifier is only for the rows that end there", async () => {
    const data = dataset(
      ["a", "a/x", "b"].map((label, x) => ({ label, x })),
      { labels: "label" },
    );
    const saysSo = (model: Model, node: string) =>
      [model.explain(data, { node }), model.strongestFeatures(node)].map((table) =>
        /ending\s+exactly/.test(String(table)),
      );
    const [whole, local] = [await flat({ learner }).fit(data), await perNode({ learner }).fit(data)];
    expect(saysSo(whole, "a")).toEqual([true, true]);
    expect([...saysSo(whole, "b"), ...saysSo(local, "a")]).not.toContain(true);
  });

  test("names a row that is not there", async () => {
    const model = await perNode({ learner }).fit(pets);
    expect(() => model.explain(pets, { row: 5 })).toThrow(/With 5 rows of data, row must be .* below 5/);
  });
});

describe("strongestFeatures", () => {
  test("lists the words for a node, then those against", async () => {
    const { rows } = (await perNode({ learner }).fit(pets)).strongestFeatures("cat", { top: 1 });
    expect(rows.map(({ feature, weight }) => [feature, Math.sign(weight)])).toEqual([
      ['text: "purrs"', 1],
      ['text: "barks"', -1],
    ]);
  });

  test("gives an inner node of a flat model the mean weights of the classes below it", async () => {
    const model = await flat({ learner }).fit(pets);
    const weightOf = (node) =>
      model.strongestFeatures(node, { top: 99 }).rows.find(({ feature }) => feature === 'text: "barks"').weight;
    expect(weightOf("pet")).toBeCloseTo((weightOf("dog") + weightOf("cat")) / 2, 6);
  });

  test("says why a node or a learner has no weights", async () => {
    const linear = await perNode({ learner }).fit(pets.take([0, 1, 2, 3]));
    const custom = await perNode({ learner: nearestMean }).fit(pets);
    expect(() => linear.strongestFeatures("pet")).toThrow(/"pet" has no classifier of its own \(no negatives\)/);
    expect(() => custom.strongestFeatures("cat")).toThrow(/Only a linear learner.*explain/);
  });
});
