import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { JSDOM } from "jsdom";
import { marked } from "marked";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { Table } from "../../src";
import { scratchFolder } from "../support/scratch";

const awkward = [
  "<b>bold</b> &amp; </td>",
  "a|b \\| c",
  "*stars* _bars_ `code` ~~gone~~",
  "[link](page) ![image](file)",
  "https://example.com www.example.com",
  "$5 to $10",
  "# 1. - item",
  "1. first",
  'say "hi", twice',
  "猫",
];
const texts = (html, selector) => [...JSDOM.fragment(html).querySelectorAll(selector)].map((node) => node.textContent);
const of = (...labels) => new Table(labels.map((label) => ({ label })));

describe.each([
  ["HTML", (table) => table.toHTML()],
  ["Markdown", (table) => marked.parse(table.toMarkdown())],
])("in %s", (_, render) => {
  test.each(awkward)("%s stays text as a title, heading, cell and note", (text) => {
    const html = render(new Table([{ [text]: text }], { title: text, note: text }));
    expect(texts(html, "p, th, td")).toEqual([text, text, text, text]);
    expect(texts(html, "td *, th *, a, li, h1")).toEqual([]);
  });
});

test("HTML tells Jupyter not to typeset the dollar signs in labels", () => {
  expect(texts(of("$5 to $10").toHTML(), ".mathjax_ignore.tex2jax_ignore td")).toEqual(["$5 to $10"]);
});

test("HTML keeps a short cell on one line, and lets a long one wrap", () => {
  expect(texts(of("221 / 1,719", "a sentence of some length").toHTML(), 'td[style*="nowrap"]')).toEqual([
    "221 / 1,719",
  ]);
});

test("a list is shown with semicolons where an item has a comma", () => {
  expect(texts(of(["Lamb, Veal", "Beef"], ["Cat", "Dog"]).toHTML(), "td")).toEqual(["Lamb, Veal; Beef", "Cat, Dog"]);
});

test("a formula is mathematics for readers, and text for programs", () => {
  const table = of({ text: "|Y|²", latex: "|Y|^2" });
  expect(texts(table.toHTML(), "td math msup")).toHaveLength(1);
  expect(table.toMarkdown()).toContain("| $\\vert Y\\vert ^2$ |");
  expect(table.toLatex()).toContain("$|Y|^2$ \\\\");
  expect(table.toCSV()).toBe("label\n|Y|²\n");
});

test("an arrow keeps its size, while brackets that are asked to grow do", () => {
  const html = of({ text: "", latex: "{\\Downarrow}\\left(c\\right)" }).toHTML();
  expect(texts(html, 'mo[stretchy="false"]')).toEqual(["⇓"]);
});

test("LaTeX has booktabs rules, and escapes what it would read as markup", () => {
  expect(of("[a] 5% & $x_1$ \\end{y}").toLatex().split("\n")).toEqual([
    "\\begin{tabular}{l}",
    "\\toprule",
    "label \\\\",
    "\\midrule",
    "{[}a] 5\\% \\& \\$x\\_1\\$ \\textbackslash{}end\\{y\\} \\\\",
    "\\bottomrule",
    "\\end{tabular}",
    "",
  ]);
});

test("text keeps a row on one line, without escape codes, and aligns wide characters", () => {
  const table = new Table([
    { a: "猫", b: 1 },
    { a: "x\n\u001b[1m", b: 2 },
  ]);
  expect(String(table).split("\n").slice(2)).toEqual(["猫     1", "x [1m  2"]);
});

test("text wraps its long cells between words to fit 120 columns, unless that cannot be enough", () => {
  const words = (word, count) => Array(count).fill(word).join(" ");
  const row = { n: 7, detail: words("abcd", 20), advice: words("xyz", 16) };
  expect(
    String(new Table([row]))
      .split("\n")
      .slice(2),
  ).toEqual([`7  ${words("abcd", 11)}  ${words("xyz", 14)}`, `   ${words("abcd", 9).padEnd(54)}  ${words("xyz", 2)}`]);
  expect(String(new Table([{ ...row, more: row.detail }])).split("\n")).toHaveLength(3);
});

describe("CSV", () => {
  const parsed = (table) => Papa.parse(table.toCSV().slice(0, -1), { delimiter: "," }).data.flat();

  test("gives back commas, quotes and line breaks", () => {
    expect(parsed(of(...awkward, "two\nlines"))).toEqual(["label", ...awkward, "two\nlines"]);
  });

  test.each(["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1", "\t1", "=1\n+1"])(
    "marks %j as text, in a header too",
    (text) => {
      expect(parsed(new Table([{ [text]: [text] }]))).toEqual([`'${text}`, `'${text}`]);
    },
  );

  test("leaves negative numbers as they are", () => {
    const spellings = ["-1", "-0,5", "-1.25e-01", "+3", "-.5", "-1 234,5", " -2", "-5%", "-$5", "-inf", "-"];
    expect(parsed(of(-0.5, ...spellings))).toEqual(["label", "-0.5", ...spellings]);
  });

  test("never writes a row as a blank line", () => {
    expect(of("a", null).toCSV()).toBe('label\na\n""\n');
  });

  test("is saved with the mark that Excel needs to read accents", async () => {
    const path = join(scratchFolder(), "labels.csv");
    await of("café").save(path);
    expect(readFileSync(path, "utf8")).toBe("\uFEFFlabel\ncafé\n");
  });
});

describe("a workbook", () => {
  test("holds codes as text, numbers as numbers and no formula", async () => {
    const path = join(scratchFolder(), "codes.xlsx");
    const rows = [
      ["01.10", 0.25, true],
      ["=1+1", null, false],
      ["<é>", -3, true],
    ];
    await new Table(rows.map(([code, score, right]) => ({ code, score, right }))).save(path);
    expect(await readSheet(path)).toEqual([["code", "score", "right"], ...rows]);
    const files = unzipSync(readFileSync(path));
    expect(strFromU8(files["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
    expect(strFromU8(files["xl/styles.xml"])).toContain('formatCode="@"');
  });

  test("is refused, not cut, when a cell is past Excel's limit", async () => {
    const path = join(scratchFolder(), "long.xlsx");
    await expect(of("a", "x".repeat(40_000)).save(path)).rejects.toThrow(/Row 1 .*40,000 characters in "label".*\.csv/);
    expect(existsSync(path)).toBe(false);
  });
});

test("in LaTeX a lone Greek letter is a symbol, a Greek word stays text, and accents are composed", () => {
  expect(of("β-lactam 5′ Δ λόγος cafe\u0301").toLatex()).toContain(
    "$\\beta$-lactam 5$'$ $\\Delta$ λόγος caf\u00e9 \\\\",
  );
});

test("a list is joined by a mark that its names lack, and each right-to-left name is isolated", () => {
  expect(texts(of(["Meat; fresh, chilled", "Fish"]).toHTML(), "td")).toEqual(["Meat; fresh, chilled | Fish"]);
  expect(texts(of(["טלפון 5G", "TV", "هاتف"]).toHTML(), "bdi")).toEqual(["טלפון 5G", "هاتف"]);
});

test("a displayed table carries 5,000 rows or a megabyte, and past that points to save", () => {
  const html = (count, text) => new Table(Array.from({ length: count }, () => ({ text }))).richForms()["text/html"];
  expect(html(5000, "x")).not.toContain("Only the first");
  expect(html(5001, "x")).toMatch(/Only the first 5,000 of 5,001 rows.*\.save\(/);
  expect(html(5000, "x".repeat(400))).toMatch(/Only the first 2,\d{3} of 5,000 rows/);
});
