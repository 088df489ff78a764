import { expect, it } from "vitest";
import { dataset, decoders, evaluate, flat, Hierarchy, perNode, perParent, scores } from "../../src";
import { seededRandom } from "../../src/basics/random";
import { captureWarnings } from "../support/warnings";

it("takes an inner node when its children leave it the most", () => {
  const tree = Hierarchy.fromPaths(["cat/lion", "cat/tiger", "dog"]);
  const given = scores(tree, [
    { cat: 0.8, lion: 0.2, tiger: 0.2, dog: 0.2 },
    { cat: 0.6, lion: 0.3, tiger: 0.2, dog: 0.4 },
  ]);
  expect(decoders.likeliest()(given).toArray()).toEqual([["cat"], ["dog"]]);
});

const DAG = Hierarchy.fromEdges([
  ["a", "c"],
  ["b", "c"],
  ["a", "d"],
  ["b", "e"],
  ["b", "unseen"],
]);

it.each([
  ["a tree", ["a", "a/b", "a/c/d", "a/c/e", "f/g"], {}],
  ["several labels", ["a", "a/b;f/g", "a/c/d", "a/c/e;a/b", "f/h"], { multiple: ";" }],
  ["a DAG", ["a", "c", "d", "e", "c"], { hierarchy: DAG }],
])("is the top1 of predictions, with %s", async (_, labels, options) => {
  captureWarnings();
  const random = seededRandom(3);
  const rows = Array.from({ length: 100 }, (_, i) => ({
    x: (i % 5) + 3 * random(),
    y: random(),
    label: labels[i % 5],
  }));
  const data = dataset(rows, { labels: "label", ...options });
  const decoder = decoders.likeliest();
  for (const classifier of [perNode(), perParent(), flat()]) {
    const model = await classifier.fit(data);
    const table = model.predictions(data, { decoder, top: 1 }).rows;
    const top = table.map(({ top1Code }) => top1Code);
    expect(table.map(({ code }) => code)).toEqual(top);
    expect(decoder(model.score(data)).toArray().flat()).toEqual(top);
    const right = data.labels.toArray().filter((truth, row) => truth.join() === top[row]).length;
    expect(evaluate(model, data, { decoder }).summary.subsetAccuracy).toBeCloseTo(right / 100);
  }
});
