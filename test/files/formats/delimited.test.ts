import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { readDataset, readFrame } from "../../../src";
import { featureCells, fileWith, labelTexts } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const CLEAN = "price,colour,label\n1234.5,rosé,a/b\n-0.25,blue,a/c\n,rosé,d\n7,blue,d\n";
const GERMAN = "price;colour;label\n1.234,5;rosé;a/b\n-0,25;blue;a/c\n;rosé;d\n7;blue;d\n";
const read = (content, options = {}) => readDataset(fileWith("shop.csv", content), { labels: "label", ...options });
const frameOf = (content, options = {}) => readFrame(fileWith("shop.csv", content), options);
const numbersIn = async (cells, delimiter, options = {}) =>
  featureCells(await read(Papa.unparse([["x", "label"], ...cells.map((x) => [x, "a"])], { delimiter }), options)).x;

describe("a delimited file", () => {
  it.each([
    ["as it should be", CLEAN],
    ["with tabs", CLEAN.replaceAll(",", "\t")],
    ["with bars", CLEAN.replaceAll(",", "|")],
    ["with semicolons, decimal commas and grouped digits", GERMAN],
    ["with grouped digits in quotes", CLEAN.replace("1234.5", '"1,234.5"')],
    ["with a sep= line", `sep=:\n${CLEAN.replaceAll(",", ":")}`],
    ["with a byte-order mark", `\uFEFF${CLEAN}`],
    ["in UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
    ["in big-endian UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
    ["in a given encoding", Buffer.from(CLEAN, "latin1"), { encoding: "windows-1252" }],
    ["with Windows line endings", CLEAN.replaceAll("\n", "\r\n")],
    ["with old Mac line endings", CLEAN.replaceAll("\n", "\r")],
    ["with mixed line endings and none at the end", CLEAN.replace("\n", "\r\n").trimEnd()],
    ["with title rows", `Shop export, all branches\nPrinted:;today\n\n${GERMAN}`],
    ["with padded title rows", `Shop export,,\n,,\n${CLEAN}`],
    ["with comments on top", `# made by a, b, and c\n# version 2\n${CLEAN}`],
    ["with empty rows", `\n${CLEAN.replaceAll("\n", "\n\n,,\n")}`],
    ["with empty columns", CLEAN.replace(/^(.+)$/gm, ",$1,,")],
    ["with spaces after the commas", CLEAN.replaceAll(",", ", ").replaceAll("blue", '"blue"')],
    ["with its header repeated", CLEAN.replace("\n,rosé", "\nprice,colour,label\n,rosé")],
    ["with a row of totals", `${CLEAN}1241.25,Total,\n`],
    ["without a header, given the names", CLEAN.replace(/.*\n/, ""), { header: ["price", "colour", "label"] }],
    ["with the header's line given", `a,b,c\n${CLEAN}`, { header: 2 }],
    ...["NA", "n/a", "NaN", "null", "None", "?", "-", "#N/A", "#DIV/0!", "\\N"].map((word) => [
      `with ${word} for a missing number`,
      CLEAN.replace("\n,", `\n${word},`),
    ]),
  ])("is read %s", async (_, content, options = {}) => {
    captureWarnings();
    const data = await read(content, options);
    expect(featureCells(data)).toEqual({ price: [1234.5, -0.25, null, 7], colour: ["rosé", "blue", "rosé", "blue"] });
    expect(labelTexts(data)).toEqual(["a/b", "a/c", "d", "d"]);
    const frame = await frameOf(content, options);
    expect(frame.columns).toEqual(["price", "colour", "label"]);
    expect(frame.values.map(([price]) => price)).toEqual([1234.5, -0.25, NaN, 7]);
  });

  it.each([
    ["1,2,3,label\n0.5,1,2,a\n", ["1", "2", "3", "label"]],
    ["Spectra\n400,410,label\n0.5,1,a\n", ["400", "410", "label"]],
    ["x,x,x (2),label\n1,2,3,a\n", ["x", "x (3)", "x (2)", "label"]],
    [",name,label\n0,u,a\n1,v,b\n", ["column 1", "name", "label"]],
    ["name,,label\nu,v,a\nw,x,b\n", ["name", "column 2", "label"]],
    ["# of legs,name,notes\n4,cat,\n2,hen,\n", ["# of legs", "name", "notes"]],
    ["text\nhello there\nbye\n", ["text"]],
    ["id,tags\n1,a|b|c\n2,d|e|f\n", ["id", "tags"]],
  ])("finds the header of %j", async (content, columns) => {
    captureWarnings();
    expect((await frameOf(content)).columns).toEqual(columns);
  });

  it.each([
    ["1.5,2.5,cat\n3.5,4.5,cat\n", /line 1 is taken as the header, but looks like data/],
    ["text\nhello, there\nbye, now\n", /line 2 is taken as the header/],
    ["x,y,label\n1,2,a\n3,4\n", /line 3: The row has fewer cells/],
  ])("warns of what it has to guess in %j", async (content, message) => {
    const warnings = captureWarnings();
    await frameOf(content);
    expect(warnings).toEqual([expect.stringMatching(message)]);
  });

  it("keeps codes, and words that look like a missing number, as text", async () => {
    const frame = await frameOf(
      "zip,long,dotted,land,n\n01234,12345678901234567890,1.2.3,NA,1.10\n56789,2,1.2.4,None,2\n",
      { asText: ["N"] },
    );
    expect(frame.values.map((row) => row.slice(0, 3))).toEqual([
      ["01234", "12345678901234567890", "1.2.3"],
      ["56789", "2", "1.2.4"],
    ]);
    expect(frame.values.map((row) => row[4])).toEqual(["1.10", "2"]);
    expect(labelTexts(await read("x,label\n1,NA\n2,1\n3,2\n"))).toEqual(["NA", "1", "2"]);
    expect((await frameOf("land,x\nNA,1\nZA,2\n")).values).toEqual([
      ["NA", 1],
      ["ZA", 2],
    ]);
  });

  it("reports a stray word with its line, counting the lines inside quotes", async () => {
    const content = 'x,note,label\n1,"two\nlines",a\n\nabout 2,b,a\n3,c,b\n';
    const message = /shop.csv, line 5: The column "x" holds numbers, but has "about 2" here/;
    await expect(read(content)).rejects.toThrow(message);
    expect((await read(content, { ignore: ["x", "note"] })).size).toBe(3);
  });

  it("settles 1,234 by the other columns, by `decimal`, or by the delimiter with a warning", async () => {
    const warnings = captureWarnings();
    expect(featureCells(await read("x\ty\tlabel\n1.234\t0,5\ta\n")).x).toEqual([1234]);
    expect(featureCells(await read("x\ty\tlabel\n1,234\t0.5\ta\n")).x).toEqual([1234]);
    expect(await numbersIn(["1,234"], "\t", { decimal: "," })).toEqual([1.234]);
    expect(await numbersIn(["1.234"], ",")).toEqual([1.234]);
    expect(warnings).toEqual([]);
    expect(await numbersIn(["1,234"], ",")).toEqual([1234]);
    expect(await numbersIn(["1,234"], ";")).toEqual([1.234]);
    expect(warnings).toHaveLength(2);
  });

  it("asks for the decimal mark where nothing settles it, and takes no label for evidence", async () => {
    await expect(numbersIn(["12", "1,234"], "\t")).rejects.toThrow(
      /line 3: "1,234" .* could be 1234 or 1.234.*`decimal/,
    );
    await expect(read("x;label\n1.234;1.5\n", { separator: "." })).rejects.toThrow(/could be 1.234 or 1234/);
  });

  it("takes a lone quotation mark in tab-separated text as a character", async () => {
    const frame = await frameOf('title\tx\n"Best" shoes\t1\n12" disc\t2\n');
    expect(frame.values).toEqual([
      ['"Best" shoes', 1],
      ['12" disc', 2],
    ]);
  });

  it.each([
    ['x,label\n1,a\n2,"b\n3,c\n', /line 3: A quotation mark opens a cell/],
    ['x,label\n1,a\n2,"b" c\n3,"d"\n', /line 3: A quotation mark opens a cell/],
    ["x,label\n1,a\n2,b,c\n3,d\n", /line 3: The row has 3 cells, but the header has 2/],
    [Buffer.from(CLEAN, "latin1"), /line 2: This is not UTF-8 text.*`encoding`/],
    [Buffer.from(CLEAN, "utf16le"), /line \d: .*utf-16le/],
    ["\n\n", /shop.csv is empty/],
    ["x,label\n", /shop.csv has no rows/],
    [`${"x,".repeat(100_000)}label\n`, /at most 100,000 columns/],
  ])("is refused with the cause (%#)", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it("loses nothing where the pieces that it is read in meet", async () => {
    const texts = Array.from({ length: 30_000 }, (_, i) => `é€😀 "${i}",\n${"é".repeat(i % 9)}`);
    const content = Papa.unparse([["text", "label"], ...texts.map((text) => [text, "a"])], { newline: "\r\n" });
    expect(featureCells(await read(content, { text: ["text"] })).text).toEqual(texts);
    await expect(read(`${content}\r\n1,2,3`)).rejects.toThrow(/line 60002:/);
  });

  it("gives back any text that was written with proper quoting", async () => {
    captureWarnings();
    const text = fc.string({ unit: fc.constantFrom(..."ab1 ,;|\t\n\"'#é") }).map((cell) => `t${cell}`);
    const property = fc.asyncProperty(
      fc.array(text, { minLength: 1 }),
      fc.constantFrom(",", ";", "\t", "|"),
      async (texts, delimiter) => {
        const content = Papa.unparse([["text", "label"], ...texts.map((cell) => [cell, "a"])], { delimiter });
        expect(featureCells(await read(content, { text: ["text"] })).text).toEqual(texts);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("what is no row of data", () => {
  it.each([
    ["a source", "Source: the office,,\n"],
    ["sentences after an empty row", "\nFigures are rounded here.\nAsk us.\n"],
    ["totals and a note", "Total,4,6\n,,\nNote: rounded,,\n"],
  ])("is skipped below the table, with a warning: %s", async (_, footer) => {
    const warnings = captureWarnings();
    const data = await read(`label,x,y\na,1,2\nb,3,4\n${footer}`);
    expect([labelTexts(data), featureCells(data).x]).toEqual([
      ["a", "b"],
      [1, 3],
    ]);
    expect(warnings.at(-1)).toMatch(/note below the table/);
    expect(warnings.join()).not.toMatch(/fewer cells/);
  });

  it("does not include a last row that has only its label", async () => {
    expect(labelTexts(await read("label,x\na,1\nb c d,\n"))).toEqual(["a", "b c d"]);
    expect(labelTexts(await read("label,x\na,\nb,1\n\nc d e,\n"))).toEqual(["a", "b", "c d e"]);
  });

  it("does not include a row with a cell that equals a column's name", async () => {
    captureWarnings();
    expect(labelTexts(await read(",x,label\n0,5,a\n1,6,label\n2,7,b\n"))).toEqual(["a", "label", "b"]);
  });
});

describe("tab-separated text", () => {
  it("warns where quotation marks may have joined two rows", async () => {
    const warnings = captureWarnings();
    expect((await read('t\tlabel\n"big box\ta\npipe 12"\tc\n', { text: ["t"] })).size).toBe(1);
    expect(warnings).toEqual([expect.stringContaining("line 2: Quotation marks join")]);
  });

  it("may have R's row names, which have no heading", async () => {
    captureWarnings();
    expect(featureCells(await read('"x"\t"label"\n"1"\t5\t"a"\n"2"\t6\t"b"\n'))).toEqual({ x: [5, 6] });
  });
});

describe("a recurring word among a few numbers", () => {
  const repeated = (cells) => [cells, cells, cells, cells].flat();

  it("makes categories if it is the open end of a scale", async () => {
    const warnings = captureWarnings();
    expect(await numbersIn(repeated(["0", "1", "2", "3+"]), ",")).toEqual(repeated(["0", "1", "2", "3+"]));
    expect(warnings).toEqual([expect.stringContaining("read as text")]);
  });

  it("is otherwise an error", async () => {
    await expect(numbersIn(repeated(["0", "1", "2", "unknown"]), ",")).rejects.toThrow(/line 5: .*"unknown"/);
  });
});

describe("decoding", () => {
  it("reads the replacement character where the file really has it", async () => {
    expect(labelTexts(await read("x,label\n1,caf\uFFFD\n"))).toEqual(["caf\uFFFD"]);
  });

  it("names the line of a damaged byte, far into the file, and reads it if UTF-8 is named", async () => {
    const bytes = Buffer.concat([Buffer.from(`x,label\n${"1,€\uFFFD\n".repeat(20_000)}2,`), Buffer.of(0xe9, 10)]);
    await expect(read(bytes)).rejects.toThrow(/line 20002: This is not UTF-8/);
    expect((await read(bytes, { encoding: "utf-8" })).size).toBe(20_001);
  });

  it("is strict in other encodings too", async () => {
    await expect(read(Buffer.from("x,label\n1,\x81\n", "latin1"), { encoding: "shift_jis" })).rejects.toThrow(
      /line 2: This is not SHIFT_JIS/,
    );
  });
});
