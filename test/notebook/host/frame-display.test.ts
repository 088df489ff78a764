import { expect, test } from "vitest";
import { danfo } from "../../../src/notebook/host/danfo";
import { FrameDisplay } from "../../../src/notebook/host/frame-display";
import { buildFrame } from "../../../src/notebook/host/frames";

const linesOf = (columns) => String(new FrameDisplay(buildFrame(columns))).split("\n");
const wordsOf = (line) => line.trim().split(/ +/);

test("a long, wide frame shows its ends and its size", () => {
  const cells = Array.from({ length: 1200 }, (_, row) => row);
  const lines = linesOf(Array.from({ length: 30 }, (_, i) => ({ name: `c${i}`, cells })));
  expect(wordsOf(lines[0]).join(" ")).toBe("c0 c1 c2 c3 c4 c5 … c24 c25 c26 c27 c28 c29");
  expect(lines.slice(1, -1).map((line) => wordsOf(line)[1])).toEqual(wordsOf("0 1 2 3 4 … 1195 1196 1197 1198 1199"));
  expect(lines.at(-1)).toBe("1,200 rows × 30 columns");
});

test("a missing cell is a dash, and no number is rounded to zero or out of its whole digits", () => {
  const lines = linesOf([{ name: "x", cells: [null, NaN, 1.23456789e-9, 123456789] }]);
  expect(lines.slice(1, -1).map((line) => wordsOf(line)[1])).toEqual(["–", "–", "1.2346e-9", "123456789"]);
});

test("a long cell is cut, and stays on one line", () => {
  expect(linesOf([{ name: "x", cells: [`a\nb${"c".repeat(500)}`] }])[1]).toBe(`0  a b${"c".repeat(76)}…`);
});

test("a date, a list and an object show their content", () => {
  const frame = new (danfo().DataFrame)([[new Date(0), [1, 2], { a: 1 }]], { columns: ["x", "y", "z"] });
  expect(String(new FrameDisplay(frame)).split("\n")[1]).toBe("0  1970-01-01T00:00:00.000Z  [ 1, 2 ]  { a: 1 }");
});

test("a frame with no rows shows its columns", () => {
  expect(linesOf([{ name: "x", cells: [] }])).toEqual(["  x", "0 rows × 1 column"]);
});

test("cells and headings stay text in HTML", () => {
  const html = new FrameDisplay(buildFrame([{ name: "<i>", cells: ["<b>$1$"] }])).richForms()["text/html"];
  expect(html).toContain("&lt;i&gt;</th>");
  expect(html).toContain("&lt;b&gt;$1$</td>");
  expect(html).toContain("mathjax_ignore");
});
