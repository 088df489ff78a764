import { describe, expect, test } from "vitest";
import { calibrate, dataset, logistic, metrics, perNode, split } from "../../src";
import { fitIsotonic, fitSigmoid } from "../../src/training/calibration/curves";
import { repeated, scoresById, withConstantFeature } from "../support/labelled";
import { captureWarnings } from "../support/warnings";
import { randomRows } from "./examples";

describe.each(["sigmoid", "isotonic"])("%s calibration", (method) => {
  test.each([20, 200])("brings .9 to about .5 if that is how often it is right, on %i rows a class", async (rows) => {
    const model = await perNode().fit(withConstantFeature(repeated({ a: 90, b: 10 })));
    const calibrated = calibrate(model, withConstantFeature(repeated({ b: rows, a: rows })), { method });
    expect(scoresById(calibrated.score([{ x: 1 }])).a).toBeCloseTo(0.5, 1);
    expect(scoresById(model.score([{ x: 1 }])).a).toBeCloseTo(0.9, 2);
  });

  test("mends a model that is too unsure, as judged on other rows", async () => {
    const { train, test } = split(randomRows(4, { size: 900 }).data, { test: 0.6 });
    const { train: heldBack, test: judged } = split(test, { test: 0.5 });
    const model = await perNode({ learner: logistic({ C: 0.02 }) }).fit(train);
    const error = (fitted) => metrics.calibrationError(judged.labels, fitted.score(judged));
    expect(error(calibrate(model, heldBack, { method }))).toBeLessThan(error(model) / 2);
  });

  test("replaces an earlier calibration", async () => {
    const { train, test } = split(randomRows(4).data);
    const once = calibrate(await perNode().fit(train), test, { method });
    const twice = calibrate(once, test, { method });
    expect(twice.score(test).toArray()).toEqual(once.score(test).toArray());
    expect(String(twice).match(/Calibrated/g)).toHaveLength(1);
  });
});

test("calibrate refuses the training set, and warns of a copy of it", async () => {
  const { data, rows, options } = randomRows(1);
  const model = await perNode().fit(data);
  expect(() => calibrate(model, data)).toThrow(/trained on.*split\(\)/);
  const warnings = captureWarnings();
  calibrate(model, dataset(rows, options));
  expect(warnings).toEqual([expect.stringMatching(/80 of the 80 different rows .* also training rows/)]);
});

test("isotonic regression pools the scores whose outcomes fall", () => {
  const [scores, positives, negatives] = [
    [0.1, 0.4, 0.6, 0.9],
    [0, 3, 1, 4],
    [4, 1, 3, 0],
  ].map((v) => Float64Array.from(v));
  const curve = fitIsotonic({ scores, positives, negatives });
  expect([[...curve.scores], [...curve.chances]]).toEqual([
    [0.1, 0.5, 0.9],
    [0, 0.5, 1],
  ]);
});

test("the sigmoid recovers the curve that made its sample", () => {
  const logistic = (z) => 1 / (1 + Math.exp(-z));
  const logits = Float64Array.of(-3, -1, 0, 2, 4);
  const positives = logits.map((z) => 1e6 * logistic(0.5 * z - 1));
  const curve = fitSigmoid({ scores: logits.map(logistic), positives, negatives: positives.map((p) => 1e6 - p) });
  expect(curve).toEqual({ kind: "sigmoid", slope: expect.closeTo(0.5, 3), offset: expect.closeTo(-1, 3) });
});
