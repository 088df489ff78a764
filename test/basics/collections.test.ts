import { expect, test, vi } from "vitest";
import { cached, countsOf, groupBy, numbered } from "../../src/basics/collections";

test("a cached value is made once, even if it is 0", () => {
  const [map, make] = [new Map<string, number>(), vi.fn(() => 0)];
  expect([cached(map, "a", make), cached(map, "a", make)]).toEqual([0, 0]);
  expect(make).toHaveBeenCalledOnce();
});

test("groups, counts and numbers all follow the order of first appearance", () => {
  const words = ["pear", "fig", "pear", "plum"];
  expect([...groupBy(words, ({ length }) => length).values()]).toEqual([["pear", "pear", "plum"], ["fig"]]);
  expect([...countsOf(words)].flat()).toEqual(["pear", 2, "fig", 1, "plum", 1]);
  expect(numbered(words)).toEqual({ numbers: Int32Array.of(0, 1, 0, 2), distinct: ["pear", "fig", "plum"] });
});
