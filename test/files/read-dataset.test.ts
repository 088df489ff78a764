import { truncateSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { readDataset } from "../../src";
import { featureCells, fileWith, labelTexts } from "../support/files";

const options = { labels: "label" };

describe("readDataset", () => {
  it("joins files of any format by the names of their columns", async () => {
    const paths = [fileWith("a.csv", "x,label\n1.5,a/b\n"), fileWith("b.json", '[{"Label": 1.10, "X": 2}]')];
    const data = await readDataset(paths, options);
    expect(featureCells(data)).toEqual({ x: [1.5, 2] });
    expect(labelTexts(data)).toEqual(["a/b", "1.10"]);
  });

  it("refuses files whose decimal marks differ", async () => {
    const paths = [fileWith("a.csv", "x,y,label\n1.234,0.5,a\n"), fileWith("b.csv", "x;y;label\n1.234;0,5;a\n")];
    await expect(readDataset(paths, options)).rejects.toThrow(/b.csv, line 2: .*"0,5".*use one mark throughout/);
  });

  it("names the file that differs or holds the fault", async () => {
    const first = fileWith("a.csv", "x,label\n1,a\n2,a\n");
    await expect(readDataset([first, fileWith("b.csv", "label\na\n")], options)).rejects.toThrow(
      /b.csv differs.*no column "x"/,
    );
    await expect(readDataset([first, fileWith("b.csv", "x,label\nten,a\n")], options)).rejects.toThrow(/b.csv, line 2/);
  });

  it("refuses a file that is past the limit without reading it", async () => {
    const path = fileWith("huge.csv", "");
    truncateSync(path, 2.5e9);
    await expect(readDataset(path, options)).rejects.toThrow("huge.csv has 2500 MB, and the limit is 2000 MB");
  });

  it("refuses too many rows before it reads them", async () => {
    const path = fileWith("long.csv", `label\n"two\nlines"\n${"a\n".repeat(5_001_000)}`);
    await expect(readDataset(path, options)).rejects.toThrow(/^long.csv: A table can have at most 5,000,000 rows/);
  });

  it.each(["|--:|---|", "| :-- | :-: |"])("makes no row of the rule %s in a Markdown table", async (rule) => {
    const data = await readDataset(fileWith("a.md", `| x | label |\n${rule}\n| 1 | a |\n| 2 | b |\n`), options);
    expect(data.labels.toArray()).toEqual([["a"], ["b"]]);
  });

  it("says what is wrong with a path or an option", async () => {
    const path = fileWith("frogs.csv", "label\na\n");
    await expect(readDataset(path.replace("frogs.", "frog."), options)).rejects.toThrow(
      /no file .*frog.csv. The nearest: "frogs.csv"/,
    );
    await expect(readDataset(dirname(path), options)).rejects.toThrow(/is a folder/);
    await expect(readDataset("old.xls", options)).rejects.toThrow(/Save old.xls as .xlsx/);
    await expect(readDataset("a.csv.gz", options)).rejects.toThrow(/Unpack a.csv.gz/);
    await expect(readDataset("a.feather", options)).rejects.toThrow(/Save a.feather as .parquet/);
    await expect(readDataset("-", options)).rejects.toThrow(/give \/dev\/stdin/);
    await expect(readDataset(fileWith("a.txt", '{"label": "a"}\n'), options)).rejects.toThrow(/looks like JSON/);
    await expect(readDataset(path, { ...options, delimeter: ";" })).rejects.toThrow(/The nearest: "delimiter"/);
    await expect(readDataset(path, { ...options, encoding: "ansi" })).rejects.toThrow(
      /no encoding "ansi".*windows-1252/,
    );
  });
});
