import { readFileSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { readSheet } from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { Table } from "../../src";
import { cellOf } from "../../src/columns/column";
import { featureColumns, inputColumns } from "../../src/data/examples";
import { openExamples } from "../../src/files/read-examples";
import { readTable } from "../../src/files/read-table";
import { saveBlocks } from "../../src/tables/formats/blocks";
import { fileWith } from "../support/files";
import { captureWarnings } from "../support/warnings";

const FEATURES = [{ name: "x", role: "numeric" } as const];
const ROWS = 9000;
const many = (line) => Array.from({ length: ROWS }, (_, i) => line(i));
const lines = (line) => `${many(line).join("\n")}\n`;

function rowsOf(source) {
  const columns = [...featureColumns(source, FEATURES).columns, ...inputColumns(source)];
  return Array.from({ length: source.size }, (_, row) => columns.map((c) => `${c.name}=${cellOf(c, row)}`).join());
}

describe("a file that is read in blocks", () => {
  const parquet = parquetWriteBuffer({
    columnData: [{ name: "x", data: many((i) => i / 2), type: "DOUBLE" }],
    rowGroupSize: 5000,
  });
  it.each([
    ["a decimal comma that only the last row shows", "a.csv", `x;t\n${lines(() => "1.234;a")}0,5;b\n`],
    ["a decimal comma that only another column shows", "a.csv", `x;y\n${lines(() => "1.234;1")}2;0,5\n`],
    ["a decimal mark that nothing shows", "a.csv", `x;t\n${lines(() => "1,234;a")}`],
    [
      "a title, short rows, totals and a note",
      "a.csv",
      `Stock\nt,x,y\n${lines((i) => (i % 5000 ? "a,2,b" : "a,2"))}Total,${2 * ROWS},\nSource: us\n`,
    ],
    ["a column without a heading that is filled late", "a.csv", `x,,,t\n${lines(() => "1,,,a")}2,,late,b\n`],
    ["a late stray quote between tabs", "a.tsv", `x\tt\n${lines(() => '1\t"a"')}2\t"b\n`],
    ["a key that comes late", "a.jsonl", `${lines((i) => JSON.stringify({ x: i, t: "a".repeat(300) }))}{"late": 1}\n`],
    ["ARFF", "a.arff", `@relation r\n@attribute x numeric\n@data\n${lines(String)}`],
    ["row groups", "a.parquet", Buffer.from(parquet)],
    ["a JSON array", "a.json", JSON.stringify(many((x) => ({ x })))],
  ])("gives the rows and warnings of the whole, with %s", async (_, name, content) => {
    const [path, warnings] = [fileWith(name, content), captureWarnings()];
    const whole = rowsOf((await readTable(path, { wanted: ["x"] })).source);
    const wholeWarnings = warnings.splice(0);
    const [file, blocks] = [await openExamples(path, FEATURES), []];
    for await (const block of file.blocks()) blocks.push(rowsOf(block));
    expect(blocks.length).toBeGreaterThan(1);
    expect([file.size, blocks.flat().join("\n") === whole.join("\n"), warnings]).toEqual([
      whole.length,
      true,
      wholeWarnings,
    ]);
  });
});

describe("a table that is saved in blocks", () => {
  const blocksOf = (texts) =>
    async function* () {
      for (const text of texts) {
        if (text instanceof Error) throw text;
        yield new Table(text === null ? [] : [{ text, n: -1 }], { columns: ["text", "n"] }).records();
      }
    };

  it.each(["a.csv", "a.tsv", "a.xlsx"])("is the same %s as the whole", async (name) => {
    const [whole, pieced] = [fileWith(name, ""), fileWith(name, "")];
    const read = name.endsWith("xlsx") ? readSheet : (path) => readFileSync(path, "utf8");
    for (const texts of [
      ["a", null, "b"],
      ["é", "b"],
      ["a", "é"],
    ]) {
      await new Table(texts.filter(Boolean).map((text) => ({ text, n: -1 }))).save(whole);
      await saveBlocks(pieced, 2, blocksOf(texts));
      expect(await read(pieced)).toEqual(await read(whole));
    }
  });

  it.each(["a.csv", "a.xlsx"])("leaves the old %s whole if a late block fails", async (name) => {
    const path = fileWith(name, "old");
    await expect(saveBlocks(path, 2, blocksOf(["a", new Error("Line 9")]))).rejects.toThrow(/^Line 9$/);
    expect([readFileSync(path, "utf8"), readdirSync(dirname(path))]).toEqual(["old", [name]]);
  });
});
