import { describe, expect, it } from "vitest";
import { dataset } from "../../src";
import { chooseColumns } from "../../src/data/make-dataset";
import { captureWarnings } from "../support/warnings";

const LABELS = ["men/shoes", "men/hats", "women/shoes", "women/bags"];

function screen(cellAt, { name = "c", ...options } = {}) {
  const warnings = captureWarnings();
  const rows = Array.from({ length: 200 }, (_, i) => ({ [name]: cellAt(LABELS[i % 4], i), label: LABELS[i % 4] }));
  const kept = dataset(rows, { labels: "label", ...options }).parts.features.length === 1;
  return { kept, warning: warnings.join("\n") };
}

describe("the default features", () => {
  it.each([
    ["the label", (label) => `Title of ${label}`],
    ["the label", (label) => label.split("/")[1].toUpperCase()],
    ["the label", (label, i) => (i % 7 === 0 ? null : label)],
    ["level 1 of the label", (label) => label[0]],
  ])("leave out a column that only renames %s (%#)", (what, cellAt) => {
    expect(screen(cellAt)).toEqual({
      kept: false,
      warning: expect.stringContaining(`renames ${what}, and so gives the answer away`),
    });
  });

  it("are not screened when they are named", () => {
    expect(screen((label) => label, { features: ["c"] })).toEqual({ kept: true, warning: "" });
  });

  it.each([
    ["constant", () => "same"],
    ["unrelated", (_, i) => `k${i % 3}`],
    ["good but not perfect", (label, i) => (i % 9 === 0 ? "m" : label[0])],
    ["true of one class", (label) => (label === "men/hats" ? "felt" : "other")],
    ["nearly empty", (label, i) => (i < 7 ? label : null)],
    ["a measurement", (_, i) => i / 7],
  ])("keep, in silence, a column that is %s", (_, cellAt) => {
    expect(screen(cellAt)).toEqual({ kept: true, warning: "" });
  });

  it.each([
    ["a number for each class", (label) => LABELS.indexOf(label)],
    ["a finer class", (label, i) => `${label} ${i % 3}`],
    ["the title, misspelt once", (label, i) => (i === 8 ? "typo" : label)],
  ])("keep, with a warning, a column that is %s", (_, cellAt) => {
    expect(screen(cellAt)).toEqual({ kept: true, warning: expect.stringContaining("gives the answer away") });
  });

  it("keep a trait of the classes that only happens to tell those of the deepest level apart", () => {
    const habitats = Object.entries({ duck: "water", cat: "land", "otter/sea": "water", "otter/river": "land" });
    const rows = [...habitats, ...habitats].map(([label, habitat]) => ({ label, habitat }));
    expect(dataset(rows, { labels: "label" }).parts.features).toEqual([{ name: "habitat", role: "categorical" }]);
  });

  it("keep a numeric id, with a warning", () => {
    expect(screen((_, i) => i, { name: "row_id" })).toEqual({ kept: true, warning: expect.stringContaining("sorted") });
  });

  it("leave out unique text, and point to `text` and `ignore`", () => {
    for (const cellAt of [(_, i) => `item ${i}`, (_, i) => `item ${Math.max(i, 3)}`]) {
      expect(screen(cellAt)).toEqual({ kept: false, warning: expect.stringMatching(/`text`.*`ignore`/) });
    }
    expect(screen((_, i) => `item ${i}`, { text: ["c"] })).toEqual({ kept: true, warning: "" });
  });

  it("leave out embeddings, and point to `vectors`", () => {
    expect(screen((_, i) => [i, 0.5])).toEqual({ kept: false, warning: expect.stringContaining("`vectors`") });
  });

  it("leave out the row numbers that pandas writes, and an empty column", () => {
    expect(screen((_, i) => i, { name: "Unnamed: 0" })).toEqual({
      kept: false,
      warning: expect.stringContaining("numbers the rows"),
    });
    expect(screen(() => null)).toEqual({ kept: false, warning: "" });
  });
});

describe("a pandas index", () => {
  it.each([
    ["__index_level_0__", (_, i) => i % 7],
    ["__index_level_1__", (_, i) => `key ${i % 7}`],
    ["Unnamed: 0", (_, i) => (i * 13) % 70],
    ["column 1", (_, i) => i % 100],
    ["column 1", (_, i) => (i * 13) % 70],
    ["...1", (_, i) => i + 1],
  ])("is left out under the name %s, even with repeats", (name, cellAt) => {
    expect(screen(cellAt, { name })).toEqual({ kept: false, warning: expect.stringContaining("numbers the rows") });
  });
});

describe("the columns that the commands choose", () => {
  // 100 pages of two rows each, of which every twentieth has two labels.
  const rows = Array.from({ length: 200 }, (_, i) => {
    const page = i >> 1;
    return {
      label: `class ${(page + (i % 40 === 1 ? 1 : 0)) % 25}`,
      request: `please look at item ${i}`,
      link: `https://example.org/page/${page}`,
      page_id: page * 7,
      stamp: new Date(i * 1e9).toJSON().replace("T", " "),
      hash: `a${(i * 7919).toString(16)}0`,
      shop: `shop ${i % 3}`,
    };
  });
  const choose = (table, options = {}) => {
    const all = { labels: "label", ...options };
    return chooseColumns(dataset(table, all), all);
  };

  it("read free text as text, leave out what settles the label, and say both", () => {
    const warnings = captureWarnings();
    const { options, notes } = choose(rows);
    expect(options).toEqual({ labels: "label", text: ["request"], ignore: ["link", "page_id"] });
    expect(notes.join("\n")).toMatch(/"request".*read as text[^]*"link" is left out/);
    expect(warnings.join("\n")).toMatch(/"link" is kept as a feature.*gives the answer away/);
    expect(dataset(rows, options).parts.features.map(({ name }) => name)).toEqual(["shop", "request"]);
  });

  it("add to the user's roles, and change nothing once `features` is given", () => {
    captureWarnings();
    expect(choose(rows, { ignore: ["request"] }).options.ignore).toEqual(["request", "link", "page_id"]);
    expect(choose(rows, { features: ["link"] }).notes).toEqual([]);
  });

  it("take text that repeats, or has no spaces, for text", () => {
    captureWarnings();
    const table = rows.map(({ label }, i) => ({ label, twice: `a plea about ${i >> 1}`, chinese: `请看第${i}项` }));
    expect(choose(table).options.text).toEqual(["twice", "chinese"]);
  });

  it("keep a suspect that is the only feature, and a category that is merely good", () => {
    captureWarnings();
    expect(choose(rows.map(({ label, link }) => ({ label, link }))).notes).toEqual([]);
    const brands = rows.map((_, i) => ({ label: LABELS[i % 4], brand: `b${i % 23 === 0 ? 1 : i % 8}`, x: i % 3 }));
    expect(choose(brands).notes).toEqual([]);
  });
});
