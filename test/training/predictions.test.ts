import { describe, expect, test } from "vitest";
import { dataset, decoders, Hierarchy, labelFrequencies, metrics, modelFromBytes } from "../../src";
import { repeated, withConstantFeature } from "../support/labelled";

describe("predictions", async () => {
  const codes = repeated({ "0110": 5, "0120": 1, "0210": 3, "02": 1 });
  const training = codes.map((code) => ({ code, title: `Title ${code}`, x: 1 }));
  const data = dataset(training, { labels: "code", prefixes: [2, 4], names: "title", features: ["x"] });
  const model = await labelFrequencies().fit(data);
  const input = [
    { ref: "007", name: "first" },
    { ref: "=1+1", name: "second" },
  ];

  test("give the kept columns, the code, the name, each level and the confidence, in the input's order", () => {
    const table = model.predictions(input, { keep: ["ref", "name"] });
    expect(table.columns).toEqual(["ref", "name (input)", "code", "name", "level1", "level2", "confidence"]);
    const answer = {
      code: "0110",
      name: "Title 0110",
      level1: "01",
      level2: "Title 0110",
      confidence: expect.closeTo(0.5),
    };
    expect(table.rows).toEqual(input.map(({ ref, name }) => ({ ref, "name (input)": name, ...answer })));
  });

  test("leave the deeper levels empty for an answer that stops early, and everything for no answer", () => {
    const at = (minimum) => model.predictions(input, { decoder: decoders.threshold(minimum) }).rows[0];
    expect(at(0.55)).toMatchObject({ code: "01", level2: null, confidence: expect.closeTo(0.6) });
    expect(Object.values(at(0.9))).toEqual([null, null, null, null, null]);
  });

  test("rank the best paths by the chance of ending there, and stop when there are no more", () => {
    const table = model.predictions(input, { top: 9 });
    expect(table.columns.at(-1)).toBe("top4Confidence");
    expect(table.rows[0]).toMatchObject({ top1Code: "0110", top2Code: "0210", top2Name: "Title 0210" });
    const chances = [1, 2, 3, 4].map((rank) => table.rows[0][`top${rank}Confidence`]);
    expect(chances).toEqual([0.5, 0.3, 0.1, 0.1].map((chance) => expect.closeTo(chance)));
  });

  test("put several labels in one cell, with the confidence of the least sure", async () => {
    const several = await labelFrequencies().fit(withConstantFeature([["a", "b"], ["a", "b"], ["a", "b"], "a"]));
    expect(several.predictions([{ x: 1 }]).rows).toEqual([
      { code: "a; b", name: "a; b", level1: "a; b", confidence: 0.75 },
    ]);
  });

  test("in a DAG or with several labels, leave an inner node only the share of the rows that end there", async () => {
    const dag = Hierarchy.fromEdges([
      ["p", "a"],
      ["p", "b"],
      ["p", "c"],
      ["a", "x"],
      ["b", "x"],
    ]);
    const cases = [
      [withConstantFeature(repeated({ p: 2, a: 4, b: 1, c: 2, x: 1 }), dag), "a"],
      [withConstantFeature([...repeated({ p: 2, "p/a": 3, "p/b": 2, "p/c": 2 }), ["p/a", "p/b"]]), "p/a"],
    ];
    for (const [given, likeliest] of cases) {
      const fitted = await modelFromBytes((await labelFrequencies().fit(given)).toBytes());
      const [best] = fitted.suggest([{ x: 1 }]);
      expect(best[0].code).toBe(likeliest);
      expect(best.find(({ code }) => code === "p").confidence).toBeCloseTo(0.2, 6);
      expect(fitted.predict([{ x: 1 }], { decoder: decoders.likeliest() }).toArray()).toEqual([[likeliest]]);
      expect(metrics.precisionAtK(given.labels, fitted.score(given), { k: 1 })).toBeCloseTo(0.4, 6);
      // As in a file from before the share was recorded.
      delete fitted.state.wiring.apart;
      expect(fitted.suggest([{ x: 1 }])[0][0].code).toBe("p");
    }
  });

  test("give a few best paths as the first of them all", () => {
    const [few, all] = [2, 4].map((top) => model.predictions(input, { top }).rows[0]);
    expect(all).toMatchObject(few);
  });

  test("keep a column once, and name one that is not there", () => {
    expect(model.predictions(input, { keep: ["ref", "ref"] }).columns.slice(0, 2)).toEqual(["ref", "code"]);
    expect(() => model.predictions(input, { keep: "ref" })).toThrow(/keep must be an array/);
    expect(() => model.predictions(input, { keep: ["reff"] })).toThrow(/"reff".*"ref"/);
  });
});
