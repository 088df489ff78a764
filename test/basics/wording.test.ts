import { expect, test } from "vitest";
import { counted, listed, quoted } from "../../src/basics/wording";

test("counts are grouped and agree with their noun", () => {
  expect([counted(1, "row"), counted(1_234_567, "row")]).toEqual(["1 row", "1,234,567 rows"]);
});

test("a long list is cut, with a count", () => {
  expect(listed(["a", "b", "c"], 2)).toBe("a, b and 1 more");
});

test("a quoted value is short, and never shows a queue's password", () => {
  expect(quoted("x".repeat(500))).toHaveLength(123);
  expect(quoted("redis://:p@ss@127.0.0.1:1")).toBe('"redis://***@127.0.0.1:1"');
});
