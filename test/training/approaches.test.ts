import { describe, expect, test } from "vitest";
import { dataset, decoders, Hierarchy, labelFrequencies, labels, logistic, mlLogistic, perNode, sets } from "../../src";
import { TrainingData } from "../../src/training/training-data";
import { withSession } from "../../src/runners/session";
import expected from "../fixtures/expected/logistic.json";
import { repeated, scoresById, withConstantFeature } from "../support/labelled";
import { captureWarnings } from "../support/warnings";
import { approaches, nearestMean, randomRows } from "./examples";

const near = (byId, digits = 2) =>
  Object.fromEntries(Object.entries(byId).map(([id, p]) => [id, expect.closeTo(p, digits)]));
const scoresFor = async (classifier, data) => scoresById((await classifier.fit(data)).score([{ x: 1 }]));
const vee = Hierarchy.fromEdges([
  ["A", "C"],
  ["B", "C"],
]);

test.each(expected.map((example) => [example.policy, example.C, example]))(
  "local outputs under %s at C = %d are scikit-learn's",
  async (policy, C, { edges, rows, local }) => {
    captureWarnings();
    const data = dataset(rows, { labels: "label", hierarchy: Hierarchy.fromEdges(edges) });
    const outputs = (await perNode({ policy, learner: logistic({ C }) }).fit(data)).score(rows.slice(0, 8), {
      local: true,
    });
    for (const [node, values] of Object.entries(local)) {
      values.forEach((value, row) => expect(Math.abs(scoresById(outputs, row)[node] - value)).toBeLessThan(0.002));
    }
  },
);

describe.each(Object.entries({ ...approaches, labelFrequencies }))("%s", (_, make) => {
  test("lets a shallow leaf keep its probability", async () => {
    const data = withConstantFeature(repeated({ gift: 5, "book/novel": 3, "book/atlas": 2 }));
    expect(await scoresFor(make(), data)).toEqual(near({ gift: 0.5, book: 0.5, "book/novel": 0.3, "book/atlas": 0.2 }));
  });

  test("learns to stop at an inner node", async () => {
    const data = withConstantFeature(repeated({ a: 6, "a/x": 2, b: 2 }));
    expect(await scoresFor(make(), data)).toEqual(near({ a: 0.8, "a/x": 0.2, b: 0.2 }));
    expect((await make().fit(data)).predict([{ x: 1 }]).toArray()).toEqual([["a"]]);
  });

  test.each([
    [
      { A: 10, B: 10, C: 80 },
      { A: 0.9, B: 0.9, C: 0.8 },
    ],
    [
      { A: 45, B: 45, C: 10 },
      { A: 0.55, B: 0.55, C: 0.1 },
    ],
  ])("scores a node with two parents by its own rows (%#)", async (counts, scores) => {
    expect(await scoresFor(make(), withConstantFeature(repeated(counts), vee))).toEqual(near(scores));
  });

  test("scores a declared node without rows 0, and a class that every row has 1", async () => {
    const data = withConstantFeature(["a/x", "a/x"], Hierarchy.fromPaths(["a/x", "a/y", "b"]));
    expect(await scoresFor(make(), data)).toEqual({ a: 1, "a/x": 1, "a/y": 0, b: 0 });
    expect((await make().fit(data)).nodeTraining[3].note).toBe("no positives");
  });
});

describe.each(Object.entries(approaches))("%s", (_, make) => {
  test("treats a row of weight 2 as the row twice, and one of weight 0 as absent", async () => {
    const { rows, options } = randomRows(3);
    const weighted = dataset(
      rows.map((row, i) => ({ ...row, w: i % 3 })),
      { ...options, weight: "w" },
    );
    const copied = dataset(
      rows.flatMap((row, i) => Array(i % 3).fill(row)),
      options,
    );
    const classifier = make({ learner: logistic({ C: 1 }), encoding: { minFrequency: 2 } });
    const [first, second] = await Promise.all([weighted, copied].map((data) => classifier.fit(data)));
    expect(scoresById(first.score(rows), 3)).toEqual(near(scoresById(second.score(rows), 3), 3));
  });

  test("marks no inner node as lacking positives when rows lie below it", async () => {
    const model = await make().fit(withConstantFeature(["a/x", "a/y", "a/y", "b"]));
    expect(model.nodeTraining[0]).toEqual({ positives: 3, negatives: 1, fallback: null, note: null });
    expect(String(model)).not.toContain("no positives");
  });

  test("learns from its features", async () => {
    const { data } = randomRows(5, { size: 300 });
    const predicted = (await make().fit(data)).predict(data).toArray();
    const right = data.labels.toArray().filter(([id], row) => predicted[row][0] === id);
    expect(right.length / data.size).toBeGreaterThan(0.7);
  });
});

describe("perNode", () => {
  const notes = (model) =>
    Object.fromEntries(model.hierarchy.nodes.map((id, node) => [id, model.nodeTraining[node].note]));

  test("falls back from exclusive-siblings where only leaves are labelled, only children included", async () => {
    const data = withConstantFeature(repeated({ "a/x": 2, "a/y": 2, "b/only/z": 6 }));
    const model = await perNode({ policy: "exclusive-siblings" }).fit(data);
    expect(scoresById(model.score(data))).toMatchObject(near({ "a/x": 0.2, "b/only/z": 0.6 }));
    expect(notes(model)).toMatchObject({ a: "fell back to siblings", "a/x": null, "b/only/z": "no negatives" });
    expect(String(model)).toContain("3 nodes fell back to the siblings policy");
  });

  test("keeps a subtree open under exclusive-siblings when all the siblings' rows lie in it too", async () => {
    const data = withConstantFeature([["a/x", "b"], ["a/x", "b"], "a/x"]);
    expect((await scoresFor(perNode({ policy: "exclusive-siblings" }), data))["a/x"]).toBe(1);
  });

  test("marks a node with several parents that fell back to less-inclusive", async () => {
    const model = await perNode().fit(withConstantFeature(["A", "B", "C"], vee));
    expect(notes(model)).toEqual({ A: null, B: null, C: "fell back to less-inclusive" });
  });

  test("warns that under exclusive-siblings a few rows gate a subtree", async () => {
    const warnings = captureWarnings();
    await perNode({ policy: "exclusive-siblings" }).fit(withConstantFeature(repeated({ a: 1, "a/x": 9, b: 5 })));
    expect(warnings).toEqual([expect.stringMatching(/gates its whole subtree.* a \(1 of 10\)/)]);
  });

  test("pools exact outputs as independent chances where rows have several labels", async () => {
    const data = withConstantFeature([["a/x", "a/y"], "a/x", "b", "b"]);
    const anything = 1 - 0.5 * 0.75 * 0.5;
    expect(await scoresFor(perNode({ policy: "exclusive" }), data)).toMatchObject(
      near({ a: (1 - 0.5 * 0.75) / anything, "a/y": 0.25 / anything }),
    );
  });

  test("trains under a user's policy", async () => {
    const { self, descendants, ancestors, union } = sets;
    const policy = {
      name: "upward",
      positive: union(self, descendants),
      negative: ancestors,
      estimates: "conditional",
    };
    const model = await perNode({ policy }).fit(withConstantFeature(repeated({ a: 1, "a/x": 3, "a/y": 1 })));
    expect(scoresById(model.score([{ x: 1 }], { local: true }))).toEqual(near({ a: 1, "a/x": 0.75, "a/y": 0.5 }));
  });

  test("is fitted once for policies that give the same example sets", async () => {
    const data = new TrainingData(withConstantFeature(["a/x", "a/y", "b/z", "b/w"]));
    const fits = [];
    for (const policy of ["siblings", "parent", "inclusive", "less-inclusive"]) {
      fits.push((await withSession({}, (session) => perNode({ policy }).fitIn(session, data))).model.state.fitted);
    }
    expect(fits.map((fitted) => fits.indexOf(fitted))).toEqual([0, 0, 2, 2]);
  });
});

describe("fit", () => {
  test("gives independent models for two data sets", async () => {
    const classifier = perNode();
    const first = await classifier.fit(withConstantFeature(["a", "a", "a", "b"]));
    await classifier.fit(withConstantFeature(["c", "d"]));
    expect(scoresById(first.score([{ x: 1 }]))).toEqual(near({ a: 0.75, b: 0.25 }));
  });

  test("leaves out rows without a label, counts them, and still predicts them", async () => {
    const data = withConstantFeature(["a", [], "a", "a", [], "b"]);
    const warnings = captureWarnings();
    const model = await perNode().fit(data);
    expect(warnings).toEqual([expect.stringContaining("2 rows without a label")]);
    expect(scoresById(model.score(data), 1)).toEqual(near({ a: 0.75, b: 0.25 }));
  });

  test.each([mlLogistic(), nearestMean])("refuses weights that a learner cannot take (%#)", async (learner) => {
    const data = dataset(
      [
        { label: "a", x: 1, w: 2 },
        { label: "b", x: 2, w: 1 },
      ],
      { labels: "label", weight: "w" },
    );
    await expect(perNode({ learner }).fit(data)).rejects.toThrow(/weight/);
  });

  test("names what is wrong with its arguments", async () => {
    expect(() => perNode({ polcy: "parent" })).toThrow(/no option "polcy". The nearest: "policy"/);
    expect(() => perNode({ learner: logistic })).toThrow(/is a function. Call it/);
    await expect(perNode().fit([{ x: 1 }])).rejects.toThrow(/fit needs a Dataset/);
    await expect(perNode().fit(withConstantFeature(["a"]).take([]))).rejects.toThrow(/nothing to train on/);
  });
});

describe("a model", async () => {
  const { data, rows } = randomRows(1);
  const model = await perNode().fit(data);

  test("matches columns by name, names a missing one, and scores an unseen category", () => {
    const { x, y, colour, words } = rows[0];
    expect(model.score([{ words, extra: 1, colour, y, x }]).toArray()).toEqual(model.score([rows[0]]).toArray());
    expect(() => model.score([{ x, y, words }])).toThrow(/"colour"/);
    expect(
      model
        .score([{ ...rows[0], colour: "mauve" }])
        .toArray()[0]
        .every(Number.isFinite),
    ).toBe(true);
  });

  test("predicts the same over many blocks, and nothing for no rows", () => {
    const many = Array.from({ length: 5000 }, (_, row) => row % data.size);
    const once = model.predict(data).toArray();
    expect(model.predict(data.take(many)).toArray()).toEqual(many.map((row) => once[row]));
    expect(model.predict([]).toArray()).toEqual([]);
  });

  test("predicts in the shape of its training labels", async () => {
    const answer = async (labelled) =>
      (await perNode().fit(withConstantFeature(labelled))).predict([{ x: 1 }]).toArray()[0];
    expect(await answer(["a/x", "a/x", "a/y", "a/z", "a/w", "a/v", "a/u"])).toEqual(["a/x"]);
    expect(await answer([["a", "b"], ["a", "b"], "c"])).toEqual(["a", "b"]);
  });

  test("takes a user's decoder, and checks what it gives", () => {
    const always = (scores) => labels(scores.hierarchy, Array(scores.size).fill("n1"));
    expect(model.predict(rows.slice(0, 2), { decoder: always }).toArray()).toEqual([["n1"], ["n1"]]);
    expect(() => model.predict(data, { decoder: () => ["n1"] })).toThrow(/must return Labels/);
    expect(() => model.predict(data, { decoder: decoders.topDown })).toThrow(/must return Labels.*a function/);
  });
});

test("under exclusive, the note on an inner node with rows below it says how it is scored", async () => {
  const data = withConstantFeature(["a/x", "a/y", "b"], Hierarchy.fromPaths(["a/x", "a/y", "b", "c"]));
  const { nodeTraining, hierarchy } = await perNode({ policy: "exclusive" }).fit(data);
  expect(nodeTraining[hierarchy.indexOf("a")].note).toMatch(/scored from the nodes below it/);
  expect(nodeTraining[hierarchy.indexOf("c")].note).toBe("no positives");
});
