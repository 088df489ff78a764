import { describe, expect, it } from "vitest";
import { danfo, dataset } from "../../src";
import { featureCells } from "../support/files";
import { captureWarnings } from "../support/warnings";

const rows = [
  { Weight: 2, colour: "red", note: "a cat", v: [1, 2], site: "x", w: 1, label: "pet/cat" },
  { label: "pet/dog", colour: "red ", Weight: null, note: "a dog", v: "[3, 4.5]", site: "x", w: 2 },
  { Weight: "7.5", colour: "blue", note: "", v: null, site: "y", w: 0, label: "pet" },
  { Weight: 1, note: "one more", v: "[ 5.  -6.]", site: "z", w: 1, label: null },
];
const options = {
  labels: "label",
  features: ["Weight", "colour"],
  text: ["note"],
  vectors: ["v"],
  group: "site",
  weight: "w",
};

describe("dataset", () => {
  it("gives each column its role, matching cells by key", () => {
    const data = dataset(rows, options);
    expect(data.parts.features.map(({ role }) => role)).toEqual(["numeric", "categorical", "text", "vector"]);
    expect(featureCells(data)).toEqual({
      Weight: [2, null, 7.5, 1],
      colour: ["red", "red", "blue", null],
      note: ["a cat", "a dog", null, "one more"],
      v: [[1, 2], [3, 4.5], null, [5, -6]],
    });
    expect([...data.parts.groups]).toEqual([0, 0, 1, 2]);
    expect([...data.parts.weights]).toEqual([1, 2, 0, 1]);
  });

  it("makes the same of its own frame", () => {
    const data = dataset(rows, options);
    expect(featureCells(dataset(data.toFrame(), options))).toEqual(featureCells(data));
  });

  it("summarises the roles and the labels", () => {
    expect(String(dataset(rows, options)).split("\n")).toEqual([
      "Dataset: 4 rows over a tree of 3 nodes, depth 2",
      "  labels        3 in use; 1 row at an inner node, 1 row with none",
      "  numeric       Weight",
      "  categorical   colour",
      "  text          note",
      "  vector        v",
      "  with gaps     Weight",
      "  not features  site, w, label",
      "  groups        3",
      "  total weight  4",
    ]);
  });

  it("reports a stray word in a frame's numbers, although danfo calls the column text", () => {
    const frame = new (danfo().DataFrame)(
      [
        ["oops", "a"],
        [1, "a"],
        [2, "b"],
      ],
      { columns: ["x", "label"] },
    );
    expect(() => dataset(frame, { labels: "label" })).toThrow(/Row 0: The column "x" holds numbers, but has "oops"/);
  });

  it("reads numbers as categories when told to", () => {
    const zips = [10, 20, 10].map((zip, i) => ({ zip, label: i < 2 ? "a" : "b" }));
    expect(featureCells(dataset(zips, { labels: "label", asText: ["zip"] }))).toEqual({ zip: ["10", "20", "10"] });
  });

  it("gives a row without a group one of its own", () => {
    const warnings = captureWarnings();
    const data = dataset(
      ["x", null, "x", null].map((site) => ({ site, label: "a" })),
      { labels: "label", group: "site" },
    );
    expect([...data.parts.groups]).toEqual([0, 1, 0, 2]);
    expect(warnings).toEqual([expect.stringContaining("Row 1")]);
  });

  it("matches column names whatever their case and spaces, unless that is ambiguous", () => {
    expect(Object.keys(featureCells(dataset(rows, { labels: " LABEL", features: ["weight"] })))).toEqual(["Weight"]);
    const twins = [{ size: 1, Size: 2, label: "a" }];
    expect(featureCells(dataset(twins, { labels: "label", features: ["Size"] }))).toEqual({ Size: [2] });
    expect(() => dataset(twins, { labels: "label", features: ["SIZE"] })).toThrow(/any of the columns "size", "Size"/);
  });

  it.each([
    [{ labels: "lable" }, /`labels`: There is no column "lable". The nearest: "label"/],
    [{ labels: undefined }, /Say where the labels are/],
    [{ feature: ["w"] }, /no option "feature". The nearest: "features"/],
    [{ features: ["label"] }, /"label" is in both `labels` and `features`/],
    [{ features: ["w", "W"] }, /names the column "w" twice/],
    [{ features: ["v"], vectors: [] }, /List it in `vectors`/],
    [{ weight: "Weight" }, /Row 1: The weight in "Weight" must be 0 or more, but is missing/],
    [{ vectors: ["note"], text: [] }, /Row 0, column "note": "a cat" is not a vector/],
    [{ multiple: "/" }, /multiple must be some text other than the separator/],
    [{ prefixes: [4, 2] }, /prefixes\[1\] must be a whole number that is above 4/],
    [{ hierarchy: ["a"] }, /needs a Hierarchy/],
    [{ decimal: ";" }, /decimal must be one of/],
  ])("refuses %j", (change, message) => {
    expect(() => dataset(rows, { ...options, ...change })).toThrow(message);
  });

  it.each([
    [[], /no rows/],
    ["data.csv", /use readDataset/],
    [Promise.resolve([]), /`await`/],
    [[["a", 1]], /Row 0: A row must be an object/],
    [[{ label: "" }], /No row has a label/],
    [
      [
        { label: "a", x: 1 },
        { label: "a", x: Infinity },
        { label: "a", x: 2 },
      ],
      /Row 1: .*Infinity/,
    ],
    [[1, Infinity, -Infinity].map((x) => ({ label: "a", x })), /Row 1: .*Infinity/],
    [new Array(5_000_001), /at most 5,000,000 rows/],
  ])("refuses data that it cannot use (%#)", (source, message) => {
    expect(() => dataset(source, { labels: "label" })).toThrow(message);
  });

  it("refuses vectors of different lengths", () => {
    const uneven = [[1, 2], [1]].map((v) => ({ v, label: "a" }));
    expect(() => dataset(uneven, { labels: "label", vectors: ["v"] })).toThrow(
      /Row 1.*1 number, but those before it have 2/,
    );
  });
});
