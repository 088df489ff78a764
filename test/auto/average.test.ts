import { expect, test } from "vitest";
import { calibrate, flat, forest, modelFromBytes, nearest, perNode } from "../../src";
import { largestGap } from "../learners/problems";
import { captureWarnings } from "../support/warnings";
import { randomRows, shapes } from "../training/examples";
import { averaged } from "./averaged";

test.each(Object.keys(shapes))("on %s, an average of unlike models scores their mean", async (shape) => {
  captureWarnings();
  const { data, rows } = randomRows(5, shapes[shape]);
  const classifiers = [
    nearest(),
    perNode({ encoding: { charNgrams: [2, 3] } }),
    flat({ learner: forest({ trees: 5 }) }),
  ];
  const models = await Promise.all(classifiers.map((classifier) => classifier.fit(data)));
  models[2] = calibrate(models[2], randomRows(5, { ...shapes[shape], size: 200 }).data);
  const model = await modelFromBytes(averaged(models).toBytes());

  const [a, b, c] = models.map((member) => member.score(rows).values);
  const mean = a.map((score, at) => (score + b[at] + c[at]) / 3);
  expect(largestGap(model.score(rows).values, mean)).toBeLessThan(1e-9);
  const node = model.hierarchy.nodes.find((_, i) => models[1].nodeTraining[i].note === null);
  expect(model.strongestFeatures(node).rows).toEqual(models[1].strongestFeatures(node).rows);
});
