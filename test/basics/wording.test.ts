import { expect, test } from "vitest";
import { counted, listed, percent, quoted } from "../../src/basics/wording";

test("counts are grouped and agree with their noun", () => {
  expect([counted(1, "row"), counted(1_234_567, "row")]).toEqual(["1 row", "1,234,567 rows"]);
});

test("a share reads as 0% or 100% only if it is none or all", () => {
  expect([0, 0.0002, 0.8734, 0.9996, 1, null].map(percent)).toEqual(["0%", "0.02%", "87.3%", "99.96%", "100%", "–"]);
});

test("a long list is cut, with a count", () => {
  expect(listed(["a", "b", "c"], 2)).toBe("a, b and 1 more");
});

test("a quoted value is short, and never shows a queue's password", () => {
  expect(quoted("x".repeat(500))).toHaveLength(123);
  expect(quoted("redis://:p@ss@127.0.0.1:1")).toBe('"redis://***@127.0.0.1:1"');
});
