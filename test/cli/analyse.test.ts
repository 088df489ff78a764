import { JSDOM } from "jsdom";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel, Table } from "../../src";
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
  const flags = ["--out", "my results", "--effort", "quick", "--seed", "3", "--test-share", "0.4"];
  const { status, stdout, stderr } = await hierlab(["analyse", FILE, ...labels, ...flags], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/^Warning: [^\n]*"note"[^\n]*\n$/) });
  expect(stdout).toMatch(/The best model[^]*32 unseen test rows[^]*Which policy[^]*Page: .*analysis\.html/);
  const out = join(cwd, "my results");
  expect(readdirSync(out)).toEqual(["analysis.html", "analysis.ipynb", "model.hierlab"]);
  expect(String(await loadModel(join(out, "model.hierlab")))).toContain("80 rows");

  const html = readFileSync(join(out, "analysis.html"), "utf8");
  expect(html).not.toContain(cwd);
  const page = JSDOM.fragment(html);
  expect(page.querySelector("h1").textContent).toBe(`Analysis of ${FILE}`);
  expect(page.querySelector("main p").textContent).toMatch(/^The best model/);
  expect(page.querySelector(".hierlab-explorer")).not.toBeNull();
  expect(page.querySelector("main :is(b, i)")).toBeNull();
  for (const unread of page.querySelectorAll("details, script")) unread.remove();
  expect(page.querySelector("pre")).toBeNull();
  expect(page.querySelector("main").textContent).toContain('"note" looks like free text, and is read as text.');
  expect(page.querySelector("main").textContent).not.toMatch(/--ignore|More in \./);
});

test("free text is read as text and a link to the label's page is left out, though the test file lacks it", async () => {
  const cwd = scratchFolder();
  const rows = Array.from({ length: 200 }, (_, i) => {
    const kind = ((i >> 1) + (i % 40 === 1 ? 1 : 0)) % 4;
    return `${["a/b", "a/c", "d/e", "d/f"][kind]},order ${i} of thing${kind},https://example.org/${i >> 1}`;
  });
  writeFileSync(join(cwd, "export.csv"), ["label,request,link", ...rows].join("\n"));
  writeFileSync(join(cwd, "test.csv"), "label,request\na/b,a thing0\nd/f,a thing3");
  const flags = ["--labels", "label", "--test", "test.csv", "--effort", "quick", "--out", "out"];
  const { status, stderr } = await hierlab(["analyse", "export.csv", ...flags], { cwd });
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
