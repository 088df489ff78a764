import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, labelFrequencies, surveys, Table } from "../../src";
import { scratchFolder } from "../support/scratch";
import { randomRows } from "../training/examples";

/** Compiles the tables with booktabs alone, and reads the text back from the PDF. */
function typeset(tables, options = "") {
  const cwd = scratchFolder();
  const body = tables.map((table) => `\\noindent\n${table.toLatex()}`).join("\n");
  writeFileSync(
    join(cwd, "tables.tex"),
    `\\documentclass[${options}]{article}\n\\usepackage{booktabs}\n\\begin{document}\n${body}\\end{document}\n`,
  );
  execFileSync("pdflatex", ["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "tables.tex"], { cwd });
  const text = execFileSync("pdftotext", ["-layout", "tables.pdf", "-"], { cwd, encoding: "utf8" });
  return { text, log: readFileSync(join(cwd, "tables.log"), "latin1") };
}

test("the survey's tables compile, and fit the page", () => {
  const numbered = surveys.example(surveys.numberedTree, "2.1");
  const { text, log } = typeset([surveys.notation(), surveys.definitions(), surveys.example(), numbered]);
  expect(text).toMatch(/inclusive +Wolf, Dog +Reptile, Snake, Lizard, Cat/);
  expect(text).toContain("∪");
  expect(log).not.toMatch(/Overfull|Missing character/);
});

test("labels that look like LaTeX print as they are", () => {
  const names = ["R&D 100%", "$5 #1", "\\textbf{x}", "[1cm] a", "*star", "a<b>c|d", "x--y"];
  const { text } = typeset([new Table(names.map((name) => ({ name, other: 'a_b ^ ~ "q" é ± ≥ × …' })))]);
  for (const name of names) expect(text).toContain(name);
});

test("long text wraps within the page", () => {
  const sentence = "a finding that takes many words to explain, and then some more words ".repeat(3);
  const { log } = typeset([
    new Table([{ node: "a name of middling length", finding: sentence, rows: 12, advice: sentence }]),
  ]);
  expect(log).not.toContain("Overfull");
});

test("the Greek letters in scientific names compile", () => {
  const name = [..."αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"].join(" ");
  expect(typeset([new Table([{ name }, { name: "β-lactam, 5′ end, 2 µm" }])]).text).toContain("β-lactam");
});

test("every character compiles, and European names print", () => {
  const all =
    Array.from({ length: 0x3100 }, (_, code) => String.fromCodePoint(code)).join("") + "漢字😀\ud800\ufb01\ufeff";
  const tables = all
    .match(/[^]{1,400}/gu)
    .map((part) => new Table(part.match(/[^]{1,40}/gu).map((name) => ({ name }))));
  expect(typeset([...tables, new Table([{ name: "Việt 漢" }])]).text).toContain("[U+6F22]");
}, 120_000);

test.each(["twocolumn", "onecolumn,12pt"])("a comparison's table fits an article in %s", async (options) => {
  const names = [
    "exclusive-siblings",
    "«Þorn» ą Ж",
    "policy = less-inclusive, C = 30",
    "logistic_C10_balanced_WITH_MANY_WORDS",
  ];
  const comparison = await compare(
    randomRows(1).data,
    Object.fromEntries(names.map((name) => [name, labelFrequencies()])),
  );
  const measures = comparison.spread.columns.slice(1, 12);
  const { text, log } = typeset([comparison.table(), comparison.table({ measures, label: "tab:all" })], options);
  expect(text).toMatch(/Table 1: +Mean ± standard/);
  expect(log).not.toMatch(/Overfull|Missing character/);
});
