import { describe, expect, it } from "vitest";
import { dataset } from "../../src";
import { featureColumns, inputColumns } from "../../src/data/examples";
import { openExamples } from "../../src/files/read-examples";
import { fileWith } from "../support/files";

const features = [
  { name: "size", role: "numeric" },
  { name: "kind", role: "categorical" },
];
const valuesOf = (columns) => columns.map(({ values }) => [...values]);

const readExamples = async (path, features) => (await (await openExamples(path, features)).blocks().next()).value;

describe("examples to predict", () => {
  it("are matched by name and converted to each feature's type", () => {
    const rows = [{ Kind: 7, size: "1.5", extra: 1 }, { Kind: "TRUE" }, { Kind: true, size: "NA" }];
    const { size, columns } = featureColumns(rows, features);
    expect(size).toBe(3);
    expect(columns.map(({ name }) => name)).toEqual(["size", "kind"]);
    expect(valuesOf(columns)).toEqual([
      [1.5, NaN, NaN],
      ["7", "true", "true"],
    ]);
  });

  it("may be a data set that typed a column differently", () => {
    const data = dataset([{ size: "2.50", kind: 7, label: "a" }], { labels: "label", ignore: ["size"] });
    expect(valuesOf(featureColumns(data, features).columns)).toEqual([[2.5], ["7"]]);
  });

  it("may be no rows at all", () => {
    expect(valuesOf(featureColumns([], features).columns)).toEqual([[], []]);
  });

  it("are refused for a missing column and for a word among numbers", () => {
    expect(() => featureColumns([{ size: 1, king: "a" }], features)).toThrow(/no column "kind". The nearest: "king"/);
    expect(() => featureColumns([{ size: "big", kind: "a" }], features)).toThrow(/Row 0: .*"size".*"big"/);
  });

  it("come from a file with the kept columns as written, and errors by line", async () => {
    const examples = await readExamples(fileWith("new.csv", "Export\nid;size;kind\n007;1,50;1.10\n8;2;NA\n"), features);
    expect(valuesOf(featureColumns(examples, features).columns)).toEqual([
      [1.5, 2],
      ["1.10", "NA"],
    ]);
    expect(valuesOf(inputColumns(examples, ["ID", "size"]))).toEqual([
      ["007", "8"],
      ["1,50", "2"],
    ]);
    const faulty = await readExamples(fileWith("new.csv", "size,kind\nbig,a\n"), features);
    expect(() => featureColumns(faulty, features)).toThrow(/new.csv, line 2/);
  });
});
