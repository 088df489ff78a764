import { beforeEach, describe, expect, test } from "vitest";
import * as hierlab from "../../src";
import { refit } from "../../src/auto/auto";
import { seededRandom } from "../../src/basics/random";
import { captureWarnings } from "../support/warnings";
import { randomRows, shapes } from "../training/examples";

const { auto, compare, dataset, evaluate, modelFromBytes, perNode } = hierlab;
const quick = (options = {}) => auto({ effort: "quick", ...options });

let warnings;
beforeEach(() => void (warnings = captureWarnings()));

/** The top level is a chequerboard in x and y, and the second level is told by a word. */
function mixedRows(size, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: size }, (_, row) => {
    const [x, y, isCat] = [random(), random(), random() < 0.5];
    const word = (random() < 0.9 ? isCat : !isCat) ? "purring" : "barking";
    const label = `${x < 0.5 === y < 0.5 ? "black" : "white"}/${isCat ? "cat" : "dog"}`;
    return { x, y, text: `${word} w${Math.floor(9 * random())}`, label, batch: row % 3, weight: 1 + (row % 4) };
  });
}
const OPTIONS = { labels: "label", separator: "/", features: ["x", "y"], text: ["text"] };
const mixed = (size, seed, options = {}) => dataset(mixedRows(size, seed), { ...OPTIONS, ...options });

const membersOf = (model) =>
  model.candidates.rows.filter(({ share, candidate }) => share > 0 && candidate !== "the model");
const withCalibration = ({ hierarchy, state, scorer, constructor: Model }, calibration) =>
  new Model(hierarchy, { ...state, calibration }, scorer.form, null);
const made = (call) => new Function("hierlab", `with (hierlab) return ${call}`)(hierlab);

test("it finds a far better model than the default where a boundary is not straight", async () => {
  const [train, held] = [mixed(200, 1), mixed(400, 2)];
  const f = async (classifier) => evaluate(await classifier.fit(train), held).summary.hierarchicalF;
  expect(await f(quick())).toBeGreaterThan(0.8);
  expect(await f(perNode())).toBeLessThan(0.65);
  expect(warnings).toEqual([]);
});

describe.each(Object.keys(shapes))("on %s", (shape) => {
  const { data, rows } = randomRows(7, { ...shapes[shape], size: 80 });

  test("the model is the stated average of what its calls make, and is saved whole", async () => {
    const model = await quick().fit(data);
    const members = membersOf(model);
    const { method } = evaluate(model, data);
    const mean = new Float64Array(data.size * data.hierarchy.nodes.length);
    const parts = model.state.fitted.kind === "average" ? model.state.fitted.parts : [];
    for (const [i, { candidate, share }] of members.entries()) {
      expect(method).toContain(candidate);
      withCalibration(await made(candidate).fit(data), parts[i]?.calibration ?? null)
        .score(data)
        .values.forEach((score, at) => (mean[at] += share * score));
    }
    const plain = withCalibration(model, null);
    expect([...plain.score(data).values].findIndex((score, at) => Math.abs(score - mean[at]) > 1e-9)).toBe(-1);

    const loaded = await modelFromBytes(model.toBytes());
    expect(loaded.score(rows).toArray()).toEqual(model.score(data).toArray());
    expect(loaded.predict(rows).toArray()).toEqual(model.predict(data).toArray());
    expect(loaded.candidates.rows).toEqual(model.candidates.rows);
    expect(model.explain(rows).rows.length).toBeGreaterThan(0);
  });
});

test("the decoder suits the measure, and is saved", async () => {
  const { data } = randomRows(3, { most: 3, size: 50 });
  const answers = async (measure) => {
    const model = await modelFromBytes((await quick({ measure }).fit(data)).toBytes());
    expect(model.candidates.columns).toContain(measure);
    return model.predict(data).closed.items.length;
  };
  expect(await answers("hierarchicalRecall")).toBeGreaterThan(1.5 * (await answers("hierarchicalPrecision")));
});

test("the model does not depend on the threads, and progress rises to its end", async () => {
  const data = mixed(60, 1);
  const seen = [];
  const one = await quick().fit(data, { threads: 1, onProgress: ({ done }) => seen.push(done) });
  const two = await quick().fit(data, { threads: 2 });
  expect(Buffer.from(one.toBytes()).equals(two.toBytes())).toBe(true);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(new Set(seen).size).toBeGreaterThan(10);
  expect(seen.at(-1)).toBe(100);
});

test("groups stay whole, so a model that only remembers them gains nothing", async () => {
  const random = seededRandom(1);
  const groups = Array.from({ length: 40 }, (_, group) => ({ group, x: random(), label: random() < 0.5 ? "a" : "b" }));
  const rows = groups.flatMap((row) => Array(5).fill(row));
  const value = async (options) =>
    (await quick().fit(dataset(rows, { labels: "label", features: ["x"], ...options }))).candidates.rows[0]
      .hierarchicalF;
  expect(await value({})).toBeGreaterThan(0.95);
  expect(await value({ group: "group" })).toBeLessThan(0.8);
});

test("weights count in the choice and the calibration too", async () => {
  const rows = Array.from({ length: 180 }, (_, i) => {
    const [x, isHeavy] = [i % 2, i % 3 === 0];
    return { x, label: isHeavy === (x === 0) ? "a" : "b", weight: isHeavy ? 18 : 1 };
  });
  const model = await quick().fit(dataset(rows, { labels: "label", features: ["x"], weight: "weight" }));
  const [[best]] = model.suggest([{ x: 0 }]);
  expect(best).toMatchObject({ code: "a", confidence: expect.closeTo(0.9, 1) });
});

test("what the effort cannot pay for is named, and a measure of scores can be asked for", async () => {
  const rows = mixedRows(4000, 1);
  const data = dataset(rows, { ...OPTIONS, text: [] });
  const { candidates } = await quick({ measure: "pooledAveragePrecision" }).fit(data);
  expect(candidates.rows.filter(({ note }) => note?.startsWith("left out"))).toMatchObject([
    { candidate: "flat({ learner: kernelLearner() })", share: 0, pooledAveragePrecision: null },
  ]);
  expect(candidates.rows[0].pooledAveragePrecision).toBeGreaterThan(0.8);
});

test("it stops on a signal, in the middle of its search", async () => {
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 10 && controller.abort(new Error("Enough."));
  await expect(auto().fit(mixed(300, 1), { signal: controller.signal, onProgress })).rejects.toThrow("Enough.");
});

test("it takes part in a comparison", async () => {
  const { reports } = await compare(mixed(160, 1), { auto: quick(), plain: perNode() }, { folds: 2 });
  expect(reports.auto.summary.hierarchicalF).toBeGreaterThan(reports.plain.summary.hierarchicalF + 0.1);
});

test.each([
  ["one row", () => mixed(1, 1)],
  ["two rows", () => mixed(2, 1)],
  ["a dozen rows", () => mixed(12, 1)],
  [
    "one class",
    () =>
      dataset(
        mixedRows(30, 1).map((row) => ({ ...row, label: "a/b" })),
        OPTIONS,
      ),
  ],
  [
    "a class for each row",
    () =>
      dataset(
        mixedRows(30, 1).map((row, i) => ({ ...row, label: `a/${i}` })),
        OPTIONS,
      ),
  ],
  [
    "one group",
    () =>
      dataset(
        mixedRows(30, 1).map((row) => ({ ...row, batch: 1 })),
        { ...OPTIONS, group: "batch" },
      ),
  ],
  ["three groups and weights", () => mixed(40, 1, { group: "batch", weight: "weight" })],
  [
    "constant numbers",
    () =>
      dataset(
        mixedRows(30, 1).map((row) => ({ ...row, x: 1 })),
        { ...OPTIONS, features: ["x"], text: [] },
      ),
  ],
  [
    "blank text",
    () =>
      dataset(
        mixedRows(30, 1).map((row, i) => ({ ...row, text: i ? null : "a" })),
        { ...OPTIONS, features: [] },
      ),
  ],
])("it gives a model that answers every row, from %s", async (_, make) => {
  const data = make();
  const model = await modelFromBytes((await auto().fit(data)).toBytes());
  expect(
    model
      .predict(data)
      .toArray()
      .map((labels) => labels.length),
  ).toEqual(Array(data.size).fill(1));
  expect(membersOf(model).reduce((all, { share }) => all + share, 0)).toBeCloseTo(1, 9);
});

test("a choice is fitted on more rows without a second search", async () => {
  const chosen = await quick().fit(mixed(40, 1));
  const more = mixed(80, 1);
  const model = await refit(chosen, more);
  expect(model.candidates.rows).toEqual(chosen.candidates.rows);
  expect(evaluate(model, more).method).toContain("Trained on 80 rows");
  expect(() => refit(chosen, randomRows(1).data)).toThrow(/the same hierarchy/);
});

test("only its own models have candidates", async () => {
  expect((await perNode().fit(mixed(20, 1))).candidates).toBeNull();
});

test("wrong options are refused at once", () => {
  expect(() => auto({ effort: "fast" })).toThrow(/effort must be one of "quick", "normal", "thorough"/);
  expect(() => auto({ measure: "hierarchicalf" })).toThrow(/no measure "hierarchicalf".*"hierarchicalF"/);
  expect(() => auto({ learner: 1 })).toThrow(/auto has no option "learner"/);
});
