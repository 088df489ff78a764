import { describe, expect, test } from "vitest";
import { dataset, split } from "../../src";
import { assignFolds } from "../../src/data/folds";
import { atOnce } from "../../src/basics/work";
import { repeated, withConstantFeature } from "../support/labelled";
import { randomCases } from "../support/random-cases";

const numbered = (labels, groupOf = undefined) =>
  dataset(
    labels.map((label, x) => ({ label, x, group: groupOf?.(x) ?? 0 })),
    { labels: "label", features: ["x"], ...(groupOf && { group: "group" }) },
  );
const numbersOf = (data, name = "x") => Array.from(data.parts.columns.find((column) => column.name === name).values);

/** For each node, how many of its rows each fold has. */
function countsByFold(data, folds, count) {
  const rowsOf = data.labels.closed.transposed(data.hierarchy.nodes.length);
  return data.hierarchy.nodes.map((_, node) =>
    Array.from({ length: count }, (_, fold) => rowsOf.at(node).filter((row) => folds[row] === fold).length),
  );
}

describe("split", () => {
  const data = numbered(repeated({ "a/x": 40, "a/y": 20, a: 8, "b/z": 32 }));

  test("divides every row once, in order, with each node in proportion", () => {
    const { train, test } = split(data);
    expect([...numbersOf(train), ...numbersOf(test)].sort((a, b) => a - b)).toEqual(numbersOf(data));
    expect(test.labels.toArray().flat()).toEqual(repeated({ "a/x": 10, "a/y": 5, a: 2, "b/z": 8 }));
  });

  test("depends on the seed and on nothing else", () => {
    const held = (seed) => numbersOf(split(data, { seed }).test);
    expect(held(7)).toEqual(held(7));
    expect(held(7)).not.toEqual(held(8));
  });

  test("gives the asked size even if every class has one row, and never an empty side", () => {
    expect(split(numbered(Array.from({ length: 50 }, (_, i) => `c${i}`)), { test: 0.3 }).test.size).toBe(15);
    expect(split(data, { test: 0.001 }).test.size).toBe(1);
    expect(
      split(
        numbered(["a", "b", "a", "b"], (x) => x >> 1),
        { test: 0.01 },
      ).test.size,
    ).toBe(2);
  });

  test("keeps groups whole, with every class on both sides", () => {
    const grouped = numbered(repeated({ a: 120, b: 60, c: 20 }), (x) => Math.floor(x / 5));
    for (let seed = 0; seed < 10; seed++) {
      const { train, test } = split(grouped, { seed });
      expect(numbersOf(test, "group").filter((group) => numbersOf(train, "group").includes(group))).toEqual([]);
      expect(test.labels.toArray().flat()).toEqual(repeated({ a: 30, b: 15, c: 5 }));
    }
  });

  test("explains what it cannot do", () => {
    expect(() => split(data, { test: 25 })).toThrow(/test must be a number that is above 0 and below 1/);
    expect(() => split(numbered(["a", "b"], () => 1))).toThrow(/1 group cannot be divided into 2 parts/);
    expect(() => split([])).toThrow(/split needs a Dataset/);
  });
});

describe("folds", () => {
  test("divide every node of a tree to within one row", () => {
    for (let seed = 0; seed < 30; seed++) {
      const cases = randomCases(seed);
      const hierarchy = cases.hierarchy({ size: 25 });
      const data = withConstantFeature(cases.labels(hierarchy, { rows: 80 }).toArray(), hierarchy);
      for (const counts of countsByFold(data, atOnce(assignFolds(data, 5, seed)), 5)) {
        expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
      }
    }
  });

  test("spread rare nodes and keep their sizes level when rows have several labels", () => {
    const rows = Array.from({ length: 300 }, (_, row) => [
      `common${row % 3}`,
      ...(row < 40 ? [`rare${row >> 2}`] : []),
    ]);
    const data = withConstantFeature(rows);
    for (let seed = 0; seed < 10; seed++) {
      const folds = atOnce(assignFolds(data, 4, seed));
      expect(folds).toEqual(atOnce(assignFolds(data, 4, seed)));
      const rare = countsByFold(data, folds, 4).filter((_, node) => data.hierarchy.nodes[node].startsWith("rare"));
      expect(rare).toEqual(Array(10).fill([1, 1, 1, 1]));
      for (let fold = 0; fold < 4; fold++)
        expect(Math.abs(folds.filter((f) => f === fold).length - 75)).toBeLessThan(3);
    }
  });

  test("are never empty, however uneven the groups", () => {
    const data = numbered(repeated({ a: 50, b: 50 }), (x) => Math.min(x, 4));
    expect(new Set(atOnce(assignFolds(data, 5, 1))).size).toBe(5);
  });
});
