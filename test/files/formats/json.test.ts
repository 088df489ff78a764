import { describe, expect, it } from "vitest";
import { dataset, readDataset, readFrame } from "../../../src";
import { MAX_ROW_LENGTH } from "../../../src/files/limits";
import { featureCells, fileWith, labelTexts } from "../../support/files";

const rows = [
  { x: 1.5, label: "a/b" },
  { label: "c", x: null },
];
const lines = rows.map((row) => JSON.stringify(row)).join("\r\n\r\n");

describe("JSON", () => {
  it.each([
    ["an array of objects", "a.json", JSON.stringify(rows, null, 2)],
    ["an array under one key", "a.json", JSON.stringify({ version: 2, rows })],
    ["pandas' columns", "a.json", '{"x": {"0": 1.5, "1": null}, "label": {"0": "a/b", "1": "c"}}'],
    [
      "pandas' split form",
      "a.json",
      '{"columns": ["x", "label"], "index": [0, 1], "data": [[1.5, "a/b"], [null, "c"]]}',
    ],
    ["Python's NaN", "a.json", '[{"x": 1.5, "label": "a/b"}, {"x": NaN, "label": "c"}]'],
    ["lines", "a.jsonl", `\uFEFF${lines}`],
    ["lines in a .json file", "a.json", lines],
  ])("is read from %s", async (_, name, content) => {
    const data = await readDataset(fileWith(name, content), { labels: "label" });
    expect(featureCells(data)).toEqual({ x: [1.5, null] });
    expect(labelTexts(data)).toEqual(["a/b", "c"]);
  });

  it("keeps labels written as the numbers 1.1 and 1.10 apart", async () => {
    const path = fileWith("a.json", '[{"code": 1.1, "x": 0.5}, {"code": 1.10, "x": 2}]');
    expect(labelTexts(await readDataset(path, { labels: "code", separator: "." }))).toEqual(["1.1", "1.10"]);
  });

  it("gives lists as breadcrumbs and vectors, and nested keys as columns, also through a frame", async () => {
    const path = fileWith("a.jsonl", '{"trail": ["a", "b"], "v": [0.5, 1], "size": {"width": 2}}');
    const options = { labels: "trail", vectors: ["v"] };
    for (const data of [await readDataset(path, options), dataset(await readFrame(path), options)]) {
      expect(labelTexts(data)).toEqual(["a/b"]);
      expect(featureCells(data)).toEqual({ "size.width": [2], v: [[0.5, 1]] });
    }
  });

  it.each([
    ["a.jsonl", '{"x": 1}\n\n{"x": 2,}\n', /a.jsonl, line 3: This is not valid JSON/],
    ["a.json", '[\n{"x": 1},\n{"x": 2},\n{"x": oops},\n{"x": 4}]', /a.json, line 4: This is not valid JSON/],
    ["a.json", '[\n{"x": 1},\n{"x":', /a.json, line 3: This is not valid JSON/],
    ["a.jsonl", '{"x": "1.5"}\n{"x": "2,5"}\n{"x": "3.5"}', /a.jsonl, line 2: .*"2,5"/],
    ["a.json", "[1, 2]", /a.json, item 1: A row must be an object/],
    ["a.json", '{"train": [{"x": 1}], "test": [{"x": 2}]}', /no single table/],
  ])("is refused with the place (%#)", async (name, content, message) => {
    await expect(readFrame(fileWith(name, content))).rejects.toThrow(message);
  });
});

it("keeps apart JSON groups that differ past the sixteenth digit", async () => {
  const text = '[{"g": 1234567890123456789, "label": "a"}, {"g": 1234567890123456790, "label": "a"}]';
  const { parts } = await readDataset(fileWith("a.json", text), { labels: "label", group: "g" });
  expect([...parts.groups]).toEqual([0, 1]);
});

it("reads JSON that is one line, longer than a row of text may be", async () => {
  const path = fileWith("a.json", `[{"label": "a"},${" ".repeat(MAX_ROW_LENGTH + 100_000)}{"label": "b"}]`);
  expect((await readDataset(path, { labels: "label" })).labels.toArray()).toEqual([["a"], ["b"]]);
});

it.each(["a.json", "a.jsonl"])("%s is refused if it is nested 50,000 deep", async (name) => {
  const path = fileWith(name, `{"t": "[\\"[", "label": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`);
  await expect(readDataset(path, { labels: "label" })).rejects.toThrow(/line 1: .*nested more than 1,024 deep/);
});

it("ids past 2⁵³ in JSON keep their digits", async () => {
  const path = fileWith("a.jsonl", '{"id":9007199254740993,"x":0.12345678901234568}\n{"id":9007199254740992,"x":1}\n');
  expect((await readFrame(path)).values).toEqual([
    ["9007199254740993", 0.12345678901234568],
    ["9007199254740992", 1],
  ]);
});
