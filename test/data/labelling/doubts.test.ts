import { describe, expect, it } from "vitest";
import { dataset } from "../../../src";
import { labelTexts } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const read = (cells) =>
  dataset(
    cells.map((label) => ({ label })),
    { labels: "label" },
  );

describe("labels that may not mean what they are read as", () => {
  it.each([
    [["a/b", "N/A"], /"N\/A" are split/],
    [["a/b;c/d", "c/d"], /`multiple: ";"`/],
    [["cat|dog", "cat", "dog"], /`multiple: "\|"`/],
    [["[a, b]", "{a,c}"], /look like lists/],
    [["0101", "8.47130E+11"], /"8.47130E\+11" look like long codes that a spreadsheet has rounded/],
  ])("get a warning: %j", (cells, warning) => {
    const warnings = captureWarnings();
    read(cells);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });

  it("do not include Python's tuples, numpy's lists, or a name with a semicolon", () => {
    const warnings = captureWarnings();
    const cells = ["('a', 'b')", "('a',)", "['a' 'c d']", "['a', ' ']", "Horses; live", "(Other)"];
    expect(labelTexts(read(cells))).toEqual(["a/b", "a", "a/c d", "a", "Horses; live", "(Other)"]);
    expect(warnings).toEqual([]);
  });
});
