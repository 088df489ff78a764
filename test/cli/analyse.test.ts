import { JSDOM } from "jsdom";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Table } from "../../src";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const FILE = "$a$ `${b}` <i> *c*.csv";
const TOP = "top, `${process.exit(9)}`";
const LEAF = 'leaf"); process.exit(9); //\\';
const NODE = '<b>pets</b> "); process.exit(9); //';

function folderWithData() {
  const cwd = scratchFolder();
  const rows = Array.from({ length: 80 }, (_, i) => ({
    [TOP]: i % 4 < 2 ? NODE.replaceAll("/", "|") : "trees",
    [LEAF]: ["cat", "dog", "oak", "elm"][i % 4],
    x: (i % 2) + i / 400,
    y: (i % 4 < 2 ? 1 : 0) - i / 300,
    note: `row number ${i}`,
  }));
  writeFileSync(join(cwd, FILE), new Table(rows).toCSV());
  return cwd;
}

test("from a folder without hierlab, awkward names stay data and the page has every part", async () => {
  const cwd = folderWithData();
  const labels = ["--labels", `"${TOP}"`, "--labels", LEAF];
  const { status, stdout, stderr } = await hierlab(["analyse", FILE, ...labels, "--out", "my results"], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^Warning: [^\n]*"note"[^\n]*\n$/) });
  expect(stdout).toMatch(/^Diagnosis[^]*less-inclusive[^]*Page: .*analysis\.html/);
  expect(readdirSync(join(cwd, "my results"))).toEqual(["analysis.html", "analysis.ipynb"]);

  const page = JSDOM.fragment(readFileSync(join(cwd, "my results", "analysis.html"), "utf8"));
  expect(page.querySelector("h1").textContent).toBe(`Analysis of ${FILE}`);
  expect(page.querySelector(".stderr").textContent).toContain('"note"');
  expect(page.querySelectorAll(".figure")).toHaveLength(5);
  expect(page.querySelectorAll("table").length).toBeGreaterThanOrEqual(4);
  expect(page.querySelector("main :is(b, i)")).toBeNull();
});

test("free text is read as text and a link to the label's page is left out, and both are said", async () => {
  const cwd = scratchFolder();
  const rows = Array.from({ length: 200 }, (_, i) => {
    const kind = ((i >> 1) + (i % 40 === 1 ? 1 : 0)) % 4;
    return `${["a/b", "a/c", "d/e", "d/f"][kind]},order ${i} of thing${kind},https://example.org/${i >> 1}`;
  });
  writeFileSync(join(cwd, "export.csv"), ["label,request,link", ...rows].join("\n"));
  const { status, stderr } = await hierlab(["analyse", "export.csv", "--labels", "label", "--out", "out"], { cwd });
  expect({ status, stderr }).toEqual({
    status: 0,
    stderr: expect.stringMatching(/"request".*read as text.*\n.*"link" is left out/),
  });
  const { cells } = JSON.parse(readFileSync(join(cwd, "out", "analysis.ipynb"), "utf8"));
  expect(cells.flatMap(({ source }) => source).join("")).toContain('text: ["request"], ignore: ["link"]');
});

test.each([
  [[FILE], /--labels/],
  [["absent.csv", "--labels", "x"], /absent\.csv/],
  [[FILE, "--labels", "nite"], /"nite".*"note"/],
  [[FILE, "--labels", LEAF, "--ignore", `"${TOP}",x,y,note`], /no column to learn from.*--text/],
  [[FILE, "--labels", "x,"], /empty/],
  [[FILE, "--labels", '"x'], /not closed/],
  [[FILE, "--labels", "x", "--prefixes", "2,four"], /whole numbers/],
  [[FILE, "--labels", "x", "--hierarchy-id", "id"], /needs --hierarchy/],
  [[FILE, "--labels", LEAF, "--test", "absent.csv"], /absent\.csv/],
])("analyse %j fails with its cause, and writes nothing", async (args, cause) => {
  const cwd = folderWithData();
  const result = await hierlab(["analyse", ...args, "--out", "out"], { cwd });
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
  expect(existsSync(join(cwd, "out"))).toBe(false);
});
