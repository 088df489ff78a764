import { expect, test, vi } from "vitest";
import { customLearner, evaluate, flat, logistic, perNode } from "../../src";
import { logisticSteps } from "../../src/learners/logistic/logistic";
import { withConstantFeature } from "../support/labelled";
import { captureWarnings } from "../support/warnings";
import { randomRows } from "./examples";

test("a fit that does not converge warns once, naming the nodes", async () => {
  const data = withConstantFeature(["a/x", "a/x", "a/y", "b/z", "b/w", "b/w", "b/w"]);
  const classifier = perNode({ learner: logistic({ C: 1 }) });
  const warnings = captureWarnings();
  await classifier.fit(data);
  expect(warnings).toEqual([]);

  // Each task reports that its outputs with one positive row, those of y and z, ran out of iterations.
  const { fit } = logisticSteps;
  vi.spyOn(logisticSteps, "fit").mockImplementation(async (prepared, training, task, checkpoint) => ({
    ...(await fit(prepared, training, task, checkpoint)),
    unconverged: task.outputs.flatMap(({ positive }, output) => (positive.length === 1 ? [output] : [])),
  }));
  await classifier.fit(data, { threads: 1 });
  expect(warnings).toEqual([expect.stringMatching(/did not converge for 2 nodes: y, z\./)]);

  const many = withConstantFeature([..."abcdefghij", "k", "k"]);
  const { nodes } = evaluate(await classifier.fit(many, { threads: 1 }), many);
  expect(warnings[1]).toMatch(/10 nodes: a, .* and 2 more\. .*`note`/);
  expect(nodes.rows.filter(({ note }) => note === "did not converge").map(({ node }) => node)).toEqual([
    ..."abcdefghij",
  ]);
});

test("a text column that the encoding leaves without terms is named", async () => {
  const { data } = randomRows(1);
  const warnings = captureWarnings();
  await flat({ encoding: { minFrequency: 2 } }).fit(data);
  expect(warnings).toEqual([]);
  await flat({ encoding: { minFrequency: 1000, charNgrams: 2 } }).fit(data);
  expect(warnings).toEqual([expect.stringMatching(/nothing from the text in "words", .*minFrequency/)]);
});

test("rows without a label are counted even if the fit then fails", async () => {
  const learner = customLearner({
    name: "failing",
    fit: () => Promise.reject(new Error("my mistake")),
    predict: () => [],
  });
  const data = withConstantFeature(["a", [], "b"]);
  const warnings = captureWarnings();
  await expect(perNode({ learner }).fit(data)).rejects.toThrow("my mistake");
  expect(warnings).toEqual([expect.stringContaining("1 row without a label")]);
});
