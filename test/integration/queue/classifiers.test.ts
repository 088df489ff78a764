import { expect, test } from "vitest";
import {
  auto,
  compare,
  customLearner,
  dataset,
  flat,
  forest,
  gridSearch,
  kernelLearner,
  logistic,
  manyClass,
  mlLogistic,
  perLevel,
  perNode,
  perParent,
} from "../../../src";
import { startQueue } from "./setup";

const rows = Array.from({ length: 600 }, (_, i) => ({
  label: `${"abc"[i % 3]}/${"wxyz"[i % 4]}`,
  size: (i % 3) + Math.sin(i * i),
  colour: `tone ${(i + (i % 7 === 0)) % 4}`,
  note: `word${i % 12} word${i % 5} word${(i * i) % 11}`,
  batch: i % 25,
  weight: 1 + (i % 2),
}));
const roles = { labels: "label", features: ["size", "colour"], text: ["note"], group: "batch" };
const data = dataset(rows, roles);

test("every approach and learner gives the same scores on a queue as here", async () => {
  const { url } = await startQueue();
  const weighted = dataset(rows, { ...roles, weight: "weight" });
  for (const [classifier, train] of [
    [perNode(), weighted],
    [perNode({ policy: "inclusive", learner: mlLogistic({ numSteps: 5 }) }), data],
    [perNode({ learner: kernelLearner() }), data],
    [perParent({ learner: logistic({ C: 3, classWeight: "balanced" }) }), data],
    [perLevel(), data],
    [flat(), data],
    [
      manyClass(),
      dataset(
        rows.map((row, i) => ({ ...row, label: `${row.label}/${i % 84}` })),
        roles,
      ),
    ],
    [flat({ learner: forest() }), weighted],
    [auto({ effort: "quick" }), data.take([...Array(60).keys()])],
  ]) {
    const [here, queued] = [await classifier.fit(train), await classifier.fit(train, { queue: url })];
    expect(queued.score(data).toArray()).toEqual(here.score(data).toArray());
  }
});

test("a comparison gives the same reports on a queue as here", async () => {
  const { url, jobKeys } = await startQueue();
  const classifiers = { siblings: perNode({ policy: "siblings" }), inclusive: perNode({ policy: "inclusive" }) };
  const here = await compare(data, classifiers, { folds: 3, seed: 1 });
  const queued = await compare(data, classifiers, { folds: 3, seed: 1, queue: url });
  for (const name of Object.keys(classifiers)) expect(queued.reports[name].summary).toEqual(here.reports[name].summary);
  expect(await jobKeys()).toEqual([]);
});

test("a grid search picks and refits the same model on a queue as here", async () => {
  const { url, redis } = await startQueue();
  const search = (options) =>
    gridSearch(data, { C: [0.01, 10] }, (values) => perNode({ learner: logistic(values) }), { folds: 2, ...options });
  const [here, queued] = [await search(), await search({ queue: url })];
  expect(queued.model.score(data).toArray()).toEqual(here.model.score(data).toArray());
  expect(await redis.keys("hierlab:content:*")).not.toEqual([]);
});

test("a user's own learner is refused, with the reason", async () => {
  const { url } = await startQueue({ workers: 0 });
  const learner = customLearner({ name: "mine", fit: () => 0, predict: (_, x) => x.map(() => [0.5, 0.5]) });
  await expect(perNode({ learner }).fit(data, { queue: url })).rejects.toThrow(
    /it is code, and a queue carries only data/,
  );
});
