import { JSDOM } from "jsdom";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { notebookPage } from "../../../src/notebook/page/page";
import { code, markdown, notebookOf } from "../../support/notebooks";
import { scratchFolder } from "../../support/scratch";

const HOSTILE = `</script><img src=x onerror="alert(1)">`;

const htmlOf = (cells, path = "n.ipynb") => notebookPage({ notebook: notebookOf(cells) }, path);
const pageOf = (cells, path?) => JSDOM.fragment(htmlOf(cells, path));
const showing = (data) => ({ ...code("value"), outputs: [{ output_type: "display_data", data, metadata: {} }] });
const textsOf = (page, selector) => [...page.querySelectorAll(selector)].map((element) => element.textContent);

test("the title is the first heading, or else the file's name", () => {
  expect(textsOf(pageOf([markdown("# Cats & `dogs`")]), "title")).toEqual(["Cats & dogs"]);
  expect(textsOf(pageOf(["1"], "a/<b>.ipynb"), "title")).toEqual(["<b>"]);
});

test("mathematics is typeset in prose, in blocks and in tables, but prices and code stay text", () => {
  const text = "From $5 to $10, `$x$`, \\$y\\$ and $a_1 * b_1$.\n$$\nc\n- d\n$$\n\n| h |\n|---|\n| $\\alpha$ |";
  const page = pageOf([markdown(text)]);
  expect(textsOf(page, "annotation").map((tex) => tex.trim())).toEqual(["a_1 * b_1", "c\n- d", "\\alpha"]);
  expect(textsOf(page, "p")[0]).toContain("From $5 to $10, $x$, $y$ and");
});

test("fonts and Plotly are inside the page, and only when it needs them", () => {
  expect(htmlOf([markdown("$x$")])).toContain("url(data:font/woff2");
  expect(htmlOf([markdown("$x$")])).not.toMatch(/url\((?!data:)/);
  expect(htmlOf([markdown("x")]).length).toBeLessThan(5000);
});

test("local and attached images are inside the page", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a b.png"), "one");
  const cell = { ...markdown("![](a%20b.png) ![](attachment:c)"), attachments: { c: { "image/gif": "dHdv" } } };
  const images = pageOf([cell], join(folder, "n.ipynb")).querySelectorAll("img");
  expect([...images].map(({ src }) => src)).toEqual(["data:image/png;base64,b25l", "data:image/gif;base64,dHdv"]);
});

test("an image in an HTML tag is inside the page too, and keeps its size", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a.png"), "one");
  const image = pageOf([markdown('<img width="50" src="a.png">')], join(folder, "n.ipynb")).querySelector("img");
  expect([image.src, image.width]).toEqual(["data:image/png;base64,b25l", 50]);
});

test("a heading has the id that Jupyter gives it, so links to it work", () => {
  expect(pageOf([markdown('## The *second* "part" & more')]).querySelector("h2").id).toBe('The-second-"part"-&-more');
});

test("code is highlighted without losing a character", () => {
  const source = `const a = \`x\${1 < 2}\n${HOSTILE}\`; // note\n/* more\n*/ f(/<b>/, "&amp;");`;
  const page = pageOf([source]);
  expect(textsOf(page, "pre.code")).toEqual([source]);
  expect(textsOf(page, ".keyword")).toEqual(["const"]);
});

test("printed text and the labels of a figure stay text", () => {
  const figure = { data: [{ x: [HOSTILE] }], layout: {} };
  const page = pageOf([
    { ...code("1"), outputs: [{ output_type: "stream", name: "stdout", text: `\x1b[33m${HOSTILE}\x1b[39m\n` }] },
    showing({ "text/plain": HOSTILE }),
    showing({ "application/vnd.plotly.v1+json": figure }),
  ]);
  expect(page.querySelector("img")).toBeNull();
  expect(textsOf(page, "pre.stdout")).toEqual([HOSTILE, HOSTILE]);
  expect(JSON.parse(page.querySelector(".figure > script").textContent)).toEqual(figure);
});

test("an output shows its richest form only", () => {
  const page = pageOf([showing({ "text/plain": "plain", "text/html": "<b>rich</b>" })]);
  expect(textsOf(page, ".output")).toEqual(["rich"]);
});

test("tags move code to one fold, and leave out a cell or its output, but never those of the cell that failed", () => {
  const tagged = (source, ...tags) => ({ ...showing({ "text/plain": `${source}!` }), source, metadata: { tags } });
  const cells = [tagged("a", "remove-cell"), tagged("b", "hide-input", "remove-output"), tagged("c", "hide-input")];
  const page = pageOf(cells);
  expect(textsOf(page, "details pre")).toEqual(["b", "c"]);
  expect(textsOf(page, "section pre")).toEqual(["c!"]);
  const stopped = notebookPage({ notebook: notebookOf(cells), failure: { cell: cells[1], error: "" } }, "n.ipynb");
  expect(textsOf(JSDOM.fragment(stopped), "#failed pre")).toEqual(["b", "b!"]);
});
