import { describe, expect, it } from "vitest";
import { dataset } from "../../../src";
import { labelTexts } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const read = (cells, options = {}) =>
  dataset(
    cells.map((label) => ({ label })),
    { labels: "label", ...options },
  );

describe("labels that may not mean what they are read as", () => {
  it.each([
    [["a/b", "N/A"], /"N\/A" are split/],
    [["a/b;c/d", "c/d"], /`multiple: ";"`/],
    [["cat|dog", "cat", "dog"], /`multiple: "\|"`/],
    [["[a, b]", "{a,c}"], /look like lists/],
    [["{'a/b', 'c'}", "{'c'}"], /look like lists/],
    [['c("a", "b")', 'c("a")'], /look like lists/],
    [["A › B", "A › C"], /`separator: "›"`/],
    [["Home/Tables", "Home\u200b/Chairs"], /differ only in/],
    [["Pet food", "Pet  food"], /differ only in/],
    [["0101", "8.47130E+11"], /"8.47130E\+11" look like long codes that a spreadsheet has rounded/],
  ])("get a warning: %j", (cells, warning) => {
    const warnings = captureWarnings();
    read(cells);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });

  it("include several codes in a cell, and codes that a spreadsheet has marked as text", () => {
    const [warnings, options] = [captureWarnings(), { prefixes: [2, 4] }];
    read(["2141 Engineers, civil", "2142; 2143"], options);
    expect(warnings).toEqual([expect.stringMatching(/first code of "2142; 2143" .* `multiple`/)]);
    for (const code of ["'0101", '="0101"']) expect(() => read([code], options)).toThrow(/quotation mark/);
  });

  it("do not include Python's escapes, or the gaps that pandas leaves in a list", () => {
    expect(labelTexts(read(["['a\\xa0b', 'nan']", "['a', nan]"]))).toEqual(["a b/nan", "a"]);
    expect(labelTexts(read([`["men's\\xa0hats", 'b']`]))).toEqual(["men's hats/b"]);
  });

  it("do not include a list of nothing but gaps, which is no label", () => {
    const data = read(["['a', 'b']", "[nan, nan]", "[None, None]", "[null,null]"]);
    expect(data.labels.toArray()).toEqual([["a/b"], [], [], []]);
  });

  it.each([
    ["[0, 10)", "[10, 20)"],
    ["[A] Farming, fishing/Crops (annual)", "[B] Mining/Coal (hard)"],
  ])("do not include names such as %s", (...cells) => {
    const warnings = captureWarnings();
    read(cells);
    expect(warnings).toEqual([]);
  });

  it("do not include Python's tuples, numpy's lists, or a name with a semicolon", () => {
    const warnings = captureWarnings();
    const cells = ["('a', 'b')", "('a',)", "['a' 'c d']", "['a', ' ']", "Horses; live", "(Other)"];
    expect(labelTexts(read(cells))).toEqual(["a/b", "a", "a/c d", "a", "Horses; live", "(Other)"]);
    expect(warnings).toEqual([]);
  });
});
