import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import {
  calibrate,
  forest,
  kernelLearner,
  labelFrequencies,
  loadModel,
  logistic,
  manyClass,
  mlLogistic,
  nearest,
  perNode,
  policies,
} from "../../src";
import { scratchFolder } from "../support/scratch";
import { captureWarnings } from "../support/warnings";
import { approaches, nearestMean, randomRows, shapes } from "./examples";

const learners = {
  "logistic()": logistic(),
  "balanced logistic": logistic({ C: 3, classWeight: "balanced" }),
  mlLogistic: mlLogistic({ numSteps: 10 }),
  "kernelLearner()": kernelLearner(),
  "kernelLearner on landmarks": kernelLearner({ bandwidth: 1, penalty: 0.5, landmarks: 20 }),
  forest: forest({ trees: 10 }),
  "a custom learner": nearestMean,
};

const fitting = (classifier) => (data) => classifier.fit(data);
const calibrated = (method) => async (data) =>
  calibrate(await perNode().fit(data), data.take([...Array(25).keys()]), { method });
// With fewer labels, manyClass grows no tree.
const MANY = { nodes: 90, size: 200 };
const ways = [
  ...Object.entries(approaches).flatMap(([approach, make]) =>
    Object.entries(learners).map(([name, learner]) => [`${approach} with ${name}`, fitting(make({ learner }))]),
  ),
  ...policies.map((policy) => [`the ${policy} policy`, fitting(perNode({ policy, learner: logistic({ C: 1 }) }))]),
  ["manyClass", fitting(manyClass()), MANY],
  ["manyClass on few labels", fitting(manyClass())],
  ...["logistic()", "forest", "a custom learner"].map((name) => [
    `manyClass with ${name}`,
    fitting(manyClass({ learner: learners[name] })),
    MANY,
  ]),
  ["nearest", fitting(nearest())],
  ["labelFrequencies", fitting(labelFrequencies())],
  ["sigmoid calibration", calibrated("sigmoid")],
  ["isotonic calibration", calibrated("isotonic")],
];
const table = ways.flatMap(([way, fit, size]) => Object.keys(shapes).map((shape) => [way, shape, fit, size]));

beforeEach(() => void captureWarnings());

test.each(table)("%s, on %s, keeps every invariant", async (way, shape, fit, size) => {
  const { data, rows } = randomRows(way.length + shape.length, { ...shapes[shape], ...size });
  const model = await fit(data);
  const { graph } = model.hierarchy;
  const scores = model.score(data).toArray();

  const isCoherent = (row) =>
    row.every(
      (score, node) => score >= 0 && score <= 1 && graph.parents.at(node).every((parent) => score <= row[parent]),
    );
  expect(scores.filter((row) => !isCoherent(row))).toEqual([]);
  if (shape === "a tree") {
    const sum = (row, nodes) => nodes.reduce((total, node) => total + row[node], 0);
    for (const row of scores) {
      expect(sum(row, graph.top)).toBeCloseTo(1, 9);
      expect(row.filter((score, node) => sum(row, graph.children.at(node)) > score + 1e-12)).toEqual([]);
    }
  }

  const alone = [0, 17, 79];
  expect(alone.map((row) => model.score([rows[row]]).toArray()[0])).toEqual(alone.map((row) => scores[row]));
  expect((await fit(data)).score(data).toArray()).toEqual(scores);

  const path = join(scratchFolder(), "model.hierlab");
  await model.save(path);
  const loaded = await loadModel(path, { learners: [nearestMean] });
  expect(loaded.score(rows).toArray()).toEqual(scores);
  expect(loaded.predict(rows).toArray()).toEqual(model.predict(data).toArray());
  expect(String(loaded)).toBe(String(model));
});
