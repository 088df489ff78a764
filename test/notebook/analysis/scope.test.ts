import { expect, test } from "vitest";
import { dataset, split } from "../../../src";
import { scopeOf } from "../../../src/notebook/analysis/scope";

function scopeFor(size, classes, effort) {
  const rows = Array.from({ length: size }, (_, i) => {
    const leaf = i % classes;
    return { path: `p${Math.floor(leaf / 10)}/c${leaf}`, text: `some words about w${leaf} and w${i % 97} here` };
  });
  const data = dataset(rows, { labels: "path", text: ["text"] });
  return scopeOf({ input: { search: { effort } }, data, ...split(data) } as never);
}

test("small data gets all the evidence", () => {
  expect(scopeFor(400, 20, "quick")).toEqual({
    stride: 1,
    shares: { train: 1, test: 1 },
    checker: { approach: "nearest" },
    leftOut: [],
  });
});

test("a large hierarchy has its policies compared on some of its classes, and the reader is told", () => {
  const [quick, thorough] = ["quick", "thorough"].map((effort) => scopeFor(30_000, 4000, effort));
  expect(quick.stride).toBeGreaterThan(1);
  expect(quick.leftOut).toEqual([expect.stringMatching(/of the 4,000 labels/), expect.stringMatching(/wrong labels/)]);
  expect(thorough.checker).not.toBeNull();
});
