import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { readDataset, readFrame, Table } from "../../../src";
import { featureCells, fileWith, labelTexts } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const bytesOf = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
const workbook = async (sheets) => fileWith("book.xlsx", await bytesOf(sheets));
const formatted = (value, format) => ({ value, type: Number, format });
async function edited(sheets, part, from, to) {
  const parts = unzipSync(await bytesOf(sheets));
  parts[part] = strToU8(Buffer.from(parts[part]).toString().replace(from, to));
  return fileWith("book.xlsx", zipSync(parts));
}
const SMALL = {
  Data: [
    ["x", "label"],
    [1, "a"],
  ],
};

describe("a workbook", () => {
  it("keeps values in their columns past gaps and titles", async () => {
    const day = { value: new Date("2024-01-15"), type: Date, format: "dd/mm/yyyy" };
    const path = await workbook({
      Data: [
        ["Stock list"],
        [null],
        [null, "x", "y", null, "day", "label"],
        [null, null, 1.234, null, day, "a"],
        [null],
        [null, 3, null, null, null, "b"],
      ],
    });
    const frame = await readFrame(path);
    expect(frame.columns).toEqual(["x", "y", "day", "label"]);
    expect(frame.values).toEqual([
      [NaN, 1.234, "2024-01-15", "a"],
      [3, NaN, null, "b"],
    ]);
  });

  it("is read from the chosen sheet, or from the first with a warning", async () => {
    const warnings = captureWarnings();
    const path = await workbook({
      ...SMALL,
      "R&D": [
        ["x", "label"],
        [2, "b"],
      ],
    });
    expect((await readFrame(path, { sheet: "r&d" })).values).toEqual([[2, "b"]]);
    expect(warnings).toEqual([]);
    expect((await readFrame(path)).values).toEqual([[1, "a"]]);
    expect(warnings).toEqual([expect.stringContaining('For "R&D", give `sheet`')]);
    await expect(readFrame(path, { sheet: "Date" })).rejects.toThrow(/no sheet "Date", only "Data", "R&D"/);
  });

  it("reads codes stored as numbers as the sheet shows them, and measurements in full", async () => {
    const warnings = captureWarnings();
    const rows = [
      [formatted(101, "0000"), formatted(1.2345, "0.00")],
      [1011, 2],
      ["0202", 3],
    ];
    const data = await readDataset(await workbook({ Data: [["code", "x"], ...rows] }), {
      labels: "code",
      prefixes: [2, 4],
    });
    expect(labelTexts(data)).toEqual(["0101", "1011", "0202"]);
    expect(featureCells(data)).toEqual({ x: [1.2345, 2, 3] });
    expect(warnings).toEqual([]);

    const dotted = await workbook({ Data: [["code"], [1.1], [formatted(1.1, "0.00")]] });
    expect(labelTexts(await readDataset(dotted, { labels: "code", separator: "." }))).toEqual(["1.1", "1.10"]);
    expect(warnings).toEqual([expect.stringContaining("1.10 has become 1.1")]);
  });

  it("gives a cell that is merged downwards to each of its rows", async () => {
    const path = await workbook({
      Data: [
        ["family", "genus"],
        [{ value: "a", rowSpan: 2 }, "b"],
        [null, "c"],
      ],
    });
    expect(labelTexts(await readDataset(path, { labels: ["family", "genus"] }))).toEqual(["a/b", "a/c"]);
  });

  it("gives a cell that is merged both ways to each of its rows", async () => {
    const path = await workbook({
      Data: [
        ["family", "genus", "x"],
        [{ value: "a", rowSpan: 2, columnSpan: 2 }, null, 1],
        [null, null, 2],
      ],
    });
    expect(labelTexts(await readDataset(path, { labels: ["family", "genus"] }))).toEqual(["a", "a"]);
  });

  it("shows a code with the hyphens of its format", async () => {
    const path = await workbook({ Data: [["label"], [formatted(11011, "00\\-0000")], [formatted(123, "0-0-0")]] });
    expect(labelTexts(await readDataset(path, { labels: "label" }))).toEqual(["01-1011", "1-2-3"]);
  });

  it("warns of formulas that were saved without their values", async () => {
    const warnings = captureWarnings();
    await readFrame(await edited(SMALL, "xl/worksheets/sheet1.xml", /(?<="A2"[^>]*>)<v>1<\/v>/, "<f>1+1</f><v></v>"));
    expect(warnings).toEqual([expect.stringContaining("formulas without values, first in A2")]);
    await readFrame(await edited(SMALL, "xl/worksheets/sheet1.xml", /(?<="A2"[^>]*>)<v>1<\/v>/, "<f>1+1</f><v>2</v>"));
    expect(warnings).toHaveLength(1);
  });

  it("passes over a sheet that is only a chart", async () => {
    const path = await edited(
      { Chart: [[null]], ...SMALL },
      "xl/_rels/workbook.xml.rels",
      '/worksheet"',
      '/chartsheet"',
    );
    expect((await readFrame(path)).values).toEqual([[1, "a"]]);
  });

  it("names the sheet and row of a stray word", async () => {
    const path = await workbook({ Data: [["x"], [1], [null], ["two"], [3]] });
    await expect(readDataset(path, { labels: () => "a", features: ["x"] })).rejects.toThrow(
      /book.xlsx, sheet "Data", row 4: .*"two"/,
    );
  });

  it("is refused, unopened, if it says that it unpacks to gigabytes", async () => {
    const zip = Buffer.from(zipSync(unzipSync(await bytesOf(SMALL)), { level: 0 }));
    const directoryEntry = zip.lastIndexOf("xl/worksheets/sheet1.xml") - 46;
    zip.writeUInt32LE(3e9, directoryEntry + 24);
    await expect(readFrame(fileWith("huge.xlsx", zip))).rejects.toThrow(
      /huge.xlsx.*unpacks to 300\d MB, and the limit is 500 MB/,
    );
  });

  it("is refused if one far cell would make billions of empty ones", async () => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    const path = await edited(SMALL, "xl/worksheets/sheet1.xml", "</sheetData>", far);
    await expect(readFrame(path)).rejects.toThrow(/at most 200,000,000 cells/);
  });

  it("is refused if it is no workbook", async () => {
    await expect(readFrame(fileWith("text.xlsx", "x,label\n1,a\n"))).rejects.toThrow(
      /text.xlsx as a workbook.*save it again/,
    );
  });
});

describe("as the spreadsheet shows it", () => {
  it.each([
    [25 / 72, "hh:mm", "08:20"],
    [25 / 72, "h:mm:ss AM/PM", "08:20:00"],
    [26.5 / 24, "[h]:mm", "26:30"],
    [45306.34722222222, "yyyy-mm-dd hh:mm", "2024-01-15T08:20:00.000Z"],
    [101, '00"-"00', "01-01"],
    [12345, "00\\.00;@", "123.45"],
    [7, '"A"000', "A007"],
    [110, "00\\ 00", "01 10"],
    [5, '0" kg"', "5"],
    [5, '"$"0.00', "5"],
  ])("%d under %s is %s", async (value, format, shown) => {
    const path = await edited(
      { Data: [["x"], [formatted(value, "0.000")]] },
      "xl/styles.xml",
      '"0.000"',
      () => `"${format.replaceAll('"', "&quot;")}"`,
    );
    expect((await readFrame(path, { asText: ["x"] })).values).toEqual([[shown]]);
  });

  it("the zeros that a library stores for formulas are no values", async () => {
    const warnings = captureWarnings();
    const parts = unzipSync(await bytesOf(SMALL));
    const edit = (part, from, to) => (parts[part] = strToU8(Buffer.from(parts[part]).toString().replace(from, to)));
    const cell = async () => (await readFrame(fileWith("book.xlsx", zipSync(parts)))).values[0][0];
    edit("xl/worksheets/sheet1.xml", /(?<="A2"[^>]*>)<v>1<\/v>/, "<f>1-1</f><v>0</v>");
    expect([await cell(), warnings]).toEqual([0, []]);
    edit("xl/workbook.xml", "</workbook>", '<calcPr fullCalcOnLoad="1"/></workbook>');
    expect([await cell(), warnings]).toEqual([NaN, [expect.stringContaining("formulas without values, first in A2")]]);
  });

  it("any text comes back from a saved table as it was", async () => {
    const texts = ["First_x0020_Name", "_x005F_x0020_", "a\u0007b\r\nc", "<&amp;>", "😀"];
    const path = fileWith("saved.xlsx", "");
    await new Table(texts.map((text) => ({ First_x0020_Name: text }))).save(path);
    const { columns, values } = await readFrame(path);
    expect([columns, values.flat()]).toEqual([["First_x0020_Name"], texts]);
  });
});
