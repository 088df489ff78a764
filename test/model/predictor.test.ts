import { describe, expect, test } from "vitest";
import { modelFromBytes, perNode } from "../../src";
import { randomRows, shapes } from "../training/examples";

describe.each(Object.entries(shapes))("on %s", async (_, shape) => {
  const { data, rows } = randomRows(2, shape);
  const model = await perNode().fit(data);

  test("suggestions are the best paths of predictions, for rows, a data set and a model from bytes", async () => {
    const expected = model.predictions(rows, { top: 3 }).rows.map((row) =>
      [1, 2, 3].map((k) => ({
        code: row[`top${k}Code`],
        name: row[`top${k}Name`],
        confidence: row[`top${k}Confidence`],
      })),
    );
    expect(model.suggest(rows, { top: 3 })).toEqual(expected);
    expect(model.suggest(data, { top: 3 })).toEqual(expected);
    expect((await modelFromBytes(model.toBytes())).suggest(rows, { top: 3 })).toEqual(expected);
  });

  test("under keeps to one subtree, and leaves the confidences alone", () => {
    const all = model.suggest(rows, { top: 100 });
    for (const under of model.hierarchy.nodes) {
      const within = [under, ...model.hierarchy.descendants(under)];
      const expected = all.map((best) => best.filter(({ code }) => within.includes(code)).slice(0, 2));
      expect(model.suggest(rows, { top: 2, under })).toEqual(expected);
    }
  });
});

test("bad input gets an error that names the cause", async () => {
  const model = await perNode().fit(randomRows(2).data);
  expect(model.suggest([])).toEqual([]);
  expect(() => model.suggest([{ x: 1, y: 2, colour: "red" }])).toThrow('There is no column "words"');
  expect(() => model.suggest({ x: 1 })).toThrow("array of rows");
  expect(() => model.suggest([], { top: 0 })).toThrow("top must be");
  expect(() => model.suggest([], { under: "nowhere" })).toThrow('no node "nowhere"');
  await expect(modelFromBytes("model.hierlab")).rejects.toThrow("needs the bytes of a model's file");
  await expect(modelFromBytes(model.toBytes().subarray(0, 60))).rejects.toThrow("cut short");
});
