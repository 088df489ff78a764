import { beforeAll, expect, test } from "vitest";
import { assess, dataset, decoders, evaluate, Hierarchy, labels, logistic, perNode } from "../../../src";
import { seededRandom } from "../../../src/basics/random";
import { expectSame, seeds } from "../../measures/cases";
import { captureWarnings } from "../../support/warnings";

const CENTRES = { "mammal/cat": [0, 0], "mammal/dog": [0, 2], "reptile/snake": [3, 0], "bird/owl": [3, 3] };
const KNOWN = ["mammal/cat", "mammal/dog", "reptile/snake"];

function rowsOf(classes, count, seed) {
  const random = seededRandom(seed);
  return seeds(count).map((row) => {
    const label = classes[row % classes.length];
    const [x, y] = (CENTRES[label] ?? [1, 1]).map((centre) => centre + 3 * random());
    return { label, x, y, site: `s${row % 7}` };
  });
}
const dataOf = (rows, options = {}) => dataset(rows, { labels: "label", features: ["x", "y"], ...options });
const nodeRow = (report, node) => report.nodes.rows.find((row) => row.node === node);

const [train, heldOut] = [dataOf(rowsOf(KNOWN, 90, 1)), dataOf(rowsOf(KNOWN, 60, 2))];
let model;
beforeAll(async () => {
  model = await perNode({ policy: "siblings", learner: logistic({ C: 2 }) }).fit(train, { threads: 1 });
});

test("it gives what assess gives on the model's predictions and scores", () => {
  const options = { ignore: ["reptile"], costs: "siblings" };
  const byHand = assess(heldOut.labels, model.predict(heldOut), { scores: model.score(heldOut), ...options });
  expect(evaluate(model, heldOut, options).summary).toEqual(byHand.summary);
  expect(byHand.summary.hierarchicalF).toBeGreaterThan(0.6);
});

test("with local it decodes and judges the raw outputs", () => {
  const decoder = decoders.threshold(0.6);
  const raw = model.score(heldOut, { local: true });
  const report = evaluate(model, heldOut, { decoder, local: true });
  expect(report.summary).toEqual(assess(heldOut.labels, decoder(raw), { scores: raw }).summary);
  expect(report.predicted.toArray()).not.toEqual(model.predict(heldOut, { decoder }).toArray());
  expect(report.method).toContain("raw outputs");
});

test("the tables give what each node and level was trained on", () => {
  const report = evaluate(model, heldOut);
  expect(nodeRow(report, "mammal")).toMatchObject({ trainPositives: 60, trainNegatives: 30, note: null });
  expect(nodeRow(report, "reptile/snake").note).toContain("no negatives");
  expect(report.levels.rows[1]).toMatchObject({ trainPositives: 90, trainNegatives: 60 });
});

test("the method names the policy, the learner's C, the score rule and the decoder", () => {
  const { method } = evaluate(model, heldOut, { decoder: decoders.threshold(0.35) });
  for (const words of ["siblings", "C = 2", "A node's score is", "0.35", "60 rows"]) expect(method).toContain(words);
});

test("rows without a label are left out with a counted warning, and the rest keep their positions", () => {
  const rows = rowsOf(KNOWN, 6, 3).map((row, i) => (i === 1 || i === 4 ? { ...row, label: null } : row));
  const warnings = captureWarnings();
  const data = dataOf(rows, { hierarchy: train.hierarchy });
  warnings.length = 0;
  const report = evaluate(model, data);
  expect(warnings).toEqual([expect.stringContaining("2 rows without a label")]);
  expect(report.examples.rows.map(({ row }) => row)).toEqual([0, 2, 3, 5]);
  expect(report.summary).toEqual(evaluate(model, data.take([0, 2, 3, 5])).summary);
  expect(() => evaluate(model, data.take([1, 4]))).toThrow("no labelled row");
});

test("a test class that the model's hierarchy lacks is a miss, is never predicted, and is named in a warning", () => {
  const warnings = captureWarnings();
  const data = dataOf(rowsOf(["bird/owl", ...KNOWN.toReversed()], 40, 4));
  const decoder = decoders.threshold(0);
  const report = evaluate(model, data, { decoder });
  expect(warnings).toEqual([expect.stringMatching(/not in the training rows: "bird", "bird\/owl".* 10 rows/)]);
  expect(nodeRow(report, "bird/owl")).toMatchObject({ support: 10, predicted: 0, recall: 0, trainPositives: 0 });
  expect(report.summary).toEqual(
    assess(data.labels, model.predict(data, { decoder }), { scores: model.score(data) }).summary,
  );
});

test("so is a declared class that had no training rows, and the report says that it had no positives", async () => {
  const warnings = captureWarnings();
  const hierarchy = Hierarchy.fromPaths([...KNOWN, "mammal/bat"]);
  const declared = await perNode().fit(dataOf(rowsOf(KNOWN, 30, 1), { hierarchy }), { threads: 1 });
  const report = evaluate(declared, dataOf(rowsOf(["mammal/bat", "mammal/cat"], 4, 2), { hierarchy }));
  expect(warnings.at(-1)).toMatch(/1 true class is not in the training rows: "mammal\/bat"/);
  expect(nodeRow(report, "mammal/bat")).toMatchObject({ recall: 0, note: expect.stringContaining("no positives") });
});

test("answers widened over several blocks stay with their rows", () => {
  captureWarnings();
  const hierarchy = Hierarchy.fromPaths([...seeds(3000).map((i) => `other/${i}`), ...KNOWN]);
  const rows = rowsOf(KNOWN, 800, 5);
  const [wide, narrow] = [evaluate(model, dataOf(rows, { hierarchy })), evaluate(model, dataOf(rows))];
  expect(wide.predicted.toArray()).toEqual(narrow.predicted.toArray());
  expectSame(wide.summary.pooledAveragePrecision, narrow.summary.pooledAveragePrecision);
});

test("intervals resample the test data's groups", () => {
  const report = evaluate(model, dataOf(rowsOf(KNOWN, 60, 2), { group: "site" }));
  expect(report.intervals({ resamples: 20 }).toString()).toContain("of 7 groups");
});

test("bad arguments are refused, naming the cause", () => {
  expect(() => evaluate(Promise.resolve(model), heldOut)).toThrow("is an `await` missing?");
  expect(() => evaluate(model, rowsOf(KNOWN, 3, 1))).toThrow("evaluate needs a Dataset");
  expect(() => evaluate(model, heldOut, { decoder: "bestF" })).toThrow("decoder must be a decoder");
  expect(() => evaluate(model, heldOut, { local: "yes" })).toThrow("local must be true or false");
  expect(() => evaluate(model, heldOut, { ignore: ["fish"] })).toThrow('ignore: The hierarchy has no node "fish"');
  expect(() => evaluate(model, heldOut, { threshold: 0.5 })).toThrow('no option "threshold"');
});

test.each([
  ["evaluate", (data, decoder) => evaluate(model, data, { decoder })],
  ["predict", (data, decoder) => model.predict(data, { decoder })],
  ["predictions", (data, decoder) => model.predictions(data, { decoder })],
])("in %s, a decoder's error says where its block of rows starts", (_, call) => {
  let seen = 0;
  const decoder = (scores) =>
    labels(
      scores.hierarchy,
      seeds(scores.size).map(() => (seen++ === 3000 ? "zzz" : "mammal/cat")),
    );
  expect(() => call(dataOf(rowsOf(KNOWN, 3001, 3)), decoder)).toThrow(/starts at row 2048: Row 952: .*"zzz"/);
});
