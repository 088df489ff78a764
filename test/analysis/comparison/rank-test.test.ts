import { expect, test } from "vitest";
import { plot, rankTest } from "../../../src";
import expected from "../../fixtures/expected/significance.json";

const named = (values) =>
  Object.fromEntries(
    values.map((row, set) => [`set ${set}`, Object.fromEntries(row.map((value, i) => [`c${i}`, value]))]),
  );
const better = (result) =>
  String(plot.ranks(result))
    .split("\n")
    .slice(5)
    .map((line) => line.split(/ {2,}/).at(-1));

test.each(expected.ranks)("ranks, Friedman's test and the critical difference are SciPy's (%#)", (scipy) => {
  const { ranks, friedman, criticalDifference } = rankTest(named(scipy.values), { lowerIsBetter: scipy.lowerIsBetter });
  expect(Object.values(ranks)).toEqual(scipy.ranks.map((rank) => expect.closeTo(rank, 12)));
  expect(friedman.statistic).toBeCloseTo(scipy.statistic, 10);
  expect(friedman.p / scipy.p).toBeCloseTo(1, 6);
  expect(criticalDifference).toBeCloseTo(scipy.criticalDifference, 6);
});

test("classifiers are matched by name, and equal ones do not differ", () => {
  expect(rankTest({ x: { a: 2, b: 1 }, y: { b: 1, a: 2 } }).ranks).toEqual({ a: 1, b: 2 });
  expect(rankTest({ x: { a: 1, b: 1 }, y: { a: 2, b: 2 } }).friedman).toEqual({ statistic: 0, p: 1 });
});

test("the diagram parts only ranks that are a critical difference apart, and none unless Friedman's test allows it", () => {
  const result = {
    ranks: { d: 3.9, a: 1.2, b: 2, c: 2.9 },
    friedman: { statistic: 20, p: 0.001 },
    criticalDifference: 1.5,
  };
  expect(better(result)).toEqual(["c, d", "d", "–", "–"]);
  const bars = plot.ranks(result).data.find(({ line }) => line?.width > 3);
  expect(bars.x.filter((x) => x === null)).toHaveLength(3);
  expect(better({ ...result, friedman: { statistic: 7, p: 0.07 } })).toEqual(["–", "–", "–", "–"]);
});

test("in one column of a paper, long names are wrapped whole, and do not overlap", () => {
  const names = ["Kernel ridge, less-inclusive, words", "Kernel ridge, parent, words", "exclusive-siblings", "flat"];
  const values = Object.fromEntries(names.map((name, i) => [name, -i]));
  const { data } = plot.ranks(rankTest({ x: values, y: values })).laidOut({ width: 85 });
  const [left, right] = data.slice(-2);
  const written = [...left.text, ...right.text].join(" ").split(/ ?<span.*?span> ?/);
  expect(written).toEqual([...names, ""]);
  expect(Math.min(...left.y.slice(1).map((y, i) => y - left.y[i]))).toBeGreaterThanOrEqual(12);
});

test.each([
  [() => rankTest({ x: { a: 1, b: 2 } }), /at least two data sets.*comparison.tests/],
  [() => rankTest({ x: { a: 1, b: 2 }, y: { a: 1 } }), /a number for "b" on "y"/],
  [() => rankTest({ x: { a: 1, b: 2 }, y: { a: NaN, b: 1 } }), /a number for "a" on "y"/],
  [() => rankTest({}, { lower: true } as never), /no option "lower"/],
  [() => plot.ranks({ x: { a: 1 } } as never), /needs the result of rankTest/],
])("bad input %# is refused with the way out", (call, message) => {
  expect(call).toThrow(message);
});
