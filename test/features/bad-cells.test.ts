import { describe, expect, it } from "vitest";
import { comparePolicies, dataset, evaluate, perNode, readDataset, readFrame } from "../../src";
import { seededRandom } from "../../src/basics/random";
import { asOneTable } from "../../src/features/unfamiliar";
import { isConstant, usualSpan } from "../../src/features/wild-values";
import { fileWith } from "../support/files";
import { captureWarnings } from "../support/warnings";

const LABELS = ["a/b", "a/c", "d/e", "d/f"];

function measured(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => ({
    x: (i & 1) + random() * 0.9,
    y: ((i >> 1) & 1) + random() * 0.9,
    label: LABELS[i % 4],
  }));
}
const fit = (rows, options = {}) => perNode().fit(dataset(rows, { labels: "label", ...options }));
const accuracy = (model, rows) => evaluate(model, dataset(rows, { labels: "label" })).summary.subsetAccuracy;
const [train, test] = [measured(200, 1), measured(100, 2)];

describe("wild values", () => {
  it.each([
    ["one row of a code", (row, i) => (i === 7 ? { ...row, x: -9999, y: -9999 } : row)],
    ["one row that is ten times too large", (row, i) => (i === 7 ? { ...row, x: -12, y: -12 } : row)],
    ["a few slips of any size", (row, i) => (i % 60 === 7 ? { ...row, x: 10 ** (i / 10 + 3), y: -1e4 * i } : row)],
    ["a code in many rows", (row, i) => (i % 25 === 7 ? { ...row, x: 9999 } : row)],
  ])("leave a sound model, and are named: %s", async (_, spoil) => {
    const warnings = captureWarnings();
    expect(accuracy(await fit(train.map(spoil)), test)).toBeGreaterThan(0.85);
    expect(warnings).toEqual([expect.stringMatching(/Row 7: The column "x" .* far outside its usual/)]);
  });

  it.each([
    [1, [-9999, -8888]],
    [1, [997, 998, 999]],
    [4, [-9999]],
    [4, [97, 98, 99]],
    [7, [-999.9]],
  ])("include, in %i tenths of a column, the codes %j", async (tenths, codes) => {
    const warnings = captureWarnings();
    const rows = train.map((row, i) => ((i >> 2) % 10 < tenths ? { ...row, x: codes[i % codes.length] } : row));
    const { means } = (await fit(rows)).state.encoder.dense[0].state;
    expect(means[0]).toBeCloseTo(0.95, 0);
    expect(warnings).toEqual([expect.stringMatching(/Row 0: The column "x" has .* Models limit/)]);
  });

  it("are named, but not limited, where many rows are in another unit", () => {
    const warnings = captureWarnings();
    const rows = train.map((row, i) => (i % 20 === 7 ? { ...row, x: 1000 * row.x } : row));
    dataset(rows, { labels: "label" });
    expect(warnings).toEqual([expect.stringMatching(/Row 7: The column "x" .* 9 more values .* too many to limit/)]);
  });

  it("are found in vectors, and named by their line in a file", async () => {
    const warnings = captureWarnings();
    const lines = train.map(({ x, y, label }, i) => `[${x} ${i === 7 ? 1e6 : y}],${label}`);
    await readDataset(fileWith("v.csv", ["v,label", ...lines].join("\n")), { labels: "label", vectors: ["v"] });
    expect(warnings).toEqual([expect.stringContaining('v.csv, line 9: The column "v" has 1000000')]);
  });

  it.each([
    ["a rare flag", (i) => (i === 7 ? 1 : 0)],
    ["a scale that ends at 99", (i) => i % 100],
    ["temperatures in Fahrenheit", (i) => [97, 98, 98.5, 98.6, 99][i % 5]],
    ["the fineness of gold", (i) => [995, 999, 999.5, 999.7, 999.9][i % 5]],
    ["percentages at both ends", (i) => [0, 5, 95, 99][i % 4]],
    ["years of two digits", (i) => (95 + (i % 11)) % 100],
    ["a long tail", (i) => 1.1 ** i],
    ["two clusters", (i) => (i % 3 === 0 ? 1000 : 0) + i / 200],
    ["a flag beside rounding noise", (i) => (i % 9 === 0 ? 1 : i % 2 ? 0.3 : 0.1 + 0.2)],
  ])("are not seen in %s", (_, valueAt) => {
    const values = new Float64Array(200).map((_, i) => valueAt(i));
    const all = { least: Math.min(...values), most: Math.max(...values) };
    expect(usualSpan({ values, width: 1, place: 0 }, all)).toBeNull();
  });
});

it.each([0, 1, 2, 3, 4])("one weight of a million, in row %i, leaves a sound model and is named", async (heavy) => {
  const warnings = captureWarnings();
  const rows = train.map((row, i) => ({ ...row, w: i === heavy ? 1e6 : 1 }));
  expect(accuracy(await fit(rows, { weight: "w" }), test)).toBeGreaterThan(0.8);
  expect(warnings).toContainEqual(expect.stringContaining(`Row ${heavy}: The weight in "w" is 1000000`));
});

describe("a column that varies only by rounding", () => {
  it.each([
    [0.3, 0.1 + 0.2],
    [0.3, Math.fround(0.3)],
    [0, 0.1 + 0.2 - 0.3],
  ])("counts as constant: %d and %d", async (one, other) => {
    const model = await fit(train.map((row, i) => ({ ...row, c: i % 7 ? one : other })));
    const scoresAt = (c) => model.score(test.map((row) => ({ ...row, c }))).toArray();
    expect(scoresAt(one + 0.01)).toEqual(scoresAt(one));
  });

  it("has no say past its range either where it varies a little more", async () => {
    const model = await fit(train.map((row, i) => ({ ...row, c: i === 5 ? 0.3001 : 0.3 })));
    const [rows, warnings] = [test.map((row) => ({ ...row, c: 0.31 })), captureWarnings()];
    expect(accuracy(model, rows)).toBeGreaterThan(0.9);
    expect(warnings).toEqual([expect.stringContaining("far outside")]);
  });

  it("is told from small measurements and from large counts", () => {
    expect(isConstant({ least: 1.1e-20, most: 1.2e-20 })).toBe(false);
    expect(isConstant({ least: 1.7e15, most: 1.7e15 + 1 })).toBe(false);
    expect(isConstant({ least: 1e9, most: 1e9 + 0.5 })).toBe(false);
  });
});

describe("categories", () => {
  const rowsOf = (cells, count = 40) =>
    Array.from({ length: count }, (_, i) => ({ c: cells[i % cells.length], label: LABELS[i % cells.length] }));
  const fitOn = (rows) => fit(rows, { features: ["c"], asText: ["c"] });

  it.each([
    [
      ["north", "south east"],
      ["North", "SOUTH_EAST"],
    ],
    [
      ["01", "02"],
      [1, "2.0"],
    ],
    [
      ["1", "ışık"],
      ["001", "IŞIK"],
    ],
    [
      ["2024-01-05", "2024-11-05"],
      ["2024/1/5", "2024-11-05 00:00:00"],
    ],
    [
      ["a", null],
      ["A", "NA"],
    ],
  ])("trained as %j score the same as %j", async (trained, asked) => {
    const warnings = captureWarnings();
    const model = await fitOn(rowsOf(trained));
    expect(model.score(rowsOf(asked)).toArray()).toEqual(model.score(rowsOf(trained)).toArray());
    expect(warnings).toEqual([]);
  });

  it("stay apart where both spellings are common, and are joined where one is a slip", async () => {
    const model = await fitOn([...rowsOf(["Aa", "aa", "north"], 90), { c: "North", label: "a/b" }]);
    expect(model.predict([{ c: "Aa" }, { c: "aa" }, { c: "North" }]).toArray()).toEqual([["a/b"], ["a/c"], ["d/e"]]);
  });
});

describe("rows to predict", () => {
  const known = train.map((row, i) => ({ ...row, day: `2024-01-0${1 + (i % 3)}`, note: `word${i % 5} here` }));
  const fitted = fit(known, { text: ["note"] });
  const changed = (change, count = 40) => known.slice(0, count).map((row) => ({ ...row, ...change }));

  it.each([
    [{ day: "01/02/2024" }, /Most of the column "day" \(such as "01\/02\/2024"\) is unknown/],
    [{ note: "autre langue" }, /"note" .* is unknown/],
    [{ day: "", x: null, note: null }, /Most of each of the columns "x", "day", "note" is blank/],
    [{ y: 1500 }, /"y" \(such as 1500\) lies far outside/],
  ])("get one warning for %j, in one call or in many blocks", async (change, message) => {
    const [model, warnings] = [await fitted, captureWarnings()];
    model.predictions(changed(change), { top: 2 });
    await asOneTable(async () => changed(change).forEach((row) => model.predict([row])));
    expect(warnings).toEqual([expect.stringMatching(message), warnings[0]]);
  });

  it("get a warning if one common category is spelt anew", async () => {
    const [model, warnings] = [await fitted, captureWarnings()];
    model.predict(known.map((row) => ({ ...row, day: row.day.replace("2024-01-01", "New Year") })));
    expect(warnings).toEqual([expect.stringMatching(/Much of the column "day" \(such as "New Year"\) is unknown/)]);
  });

  it("get one warning in a comparison, however many models it fits", async () => {
    const [warnings, options] = [captureWarnings(), { labels: "label", ignore: ["note"] }];
    await comparePolicies(dataset(known, options), { test: dataset(changed({ day: "never" }), options), threads: 1 });
    expect(warnings).toEqual([expect.stringContaining('"day"')]);
  });

  it("get none for one odd row, for one odd block, or for a column that was as odd in training", async () => {
    const [model, warnings] = [await fitted, captureWarnings()];
    model.suggest(changed({ day: "never", x: null }, 1));
    await asOneTable(async () => [changed({ day: null }), known].forEach((block) => model.predict(block)));
    const sparse = (rows, from) =>
      rows.map((row, i) => ({ ...row, gap: i % 9 ? null : i, who: `p${i % 3 ? from + i : 0}` }));
    (await fit(sparse(train, 0), { features: ["x", "gap", "who"] })).predict(sparse(test, 1000));
    expect(warnings).toEqual([]);
  });
});

it("codes with a few stray words are text in a frame, and refused only as a feature", async () => {
  captureWarnings();
  const lines = Array.from({ length: 60 }, (_, i) => `${i === 9 ? "XXXX" : 2140 + (i % 3)},${i},${i % 2}`);
  const frame = await readFrame(fileWith("codes.csv", ["code,x,kind", ...lines].join("\n")));
  expect(frame.column("code").values.slice(8, 10)).toEqual(["2142", "XXXX"]);
  expect(dataset(frame, { labels: "code" }).hierarchy.nodes).toContain("XXXX");
  expect(() => dataset(frame, { labels: "kind" })).toThrow(/Row 9: The column "code" holds numbers, but has "XXXX"/);
});
