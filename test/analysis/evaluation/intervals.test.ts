import { expect, test } from "vitest";
import { assess, Hierarchy, labels, metrics } from "../../../src";
import { randomCase, seeds } from "../../measures/cases";

const coin = Hierarchy.fromPaths(["heads", "tails"]);
const rows = seeds(400);
const halfRight = (options = {}) =>
  assess(
    labels(
      coin,
      rows.map(() => "heads"),
    ),
    labels(
      coin,
      rows.map((row) => (row < 200 ? "heads" : "tails")),
    ),
    options,
  );
const width = (report, options = {}) => {
  const [{ low, high }] = report.intervals({ measures: ["subsetAccuracy"], ...options }).rows;
  return high - low;
};

test("the interval of a proportion is as wide as the binomial says", () => {
  expect(width(halfRight())).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / 400), 2);
  expect(width(halfRight(), { confidence: 0.5 })).toBeCloseTo(2 * 0.674 * Math.sqrt(0.25 / 400), 2);
});

test("groups are resampled whole, so 100 groups of like rows count as 100 rows", () => {
  const report = halfRight({ groups: rows.map((row) => `g${row >> 2}`) });
  expect(width(report) / (2 * 1.96 * Math.sqrt(0.25 / 100))).toBeCloseTo(1, 1);
  expect(report.intervals({ resamples: 10 }).toString()).toContain("10 resamples of 100 groups");
});

test("every measure gets an interval around its summary value, which depends only on the seed", () => {
  const { truth, predicted, scores } = randomCase(1, { rows: 60 });
  const report = assess(truth, predicted, { scores });
  const withSeed = (seed) => report.intervals({ resamples: 100, seed }).rows;
  expect(withSeed(3).map(({ measure }) => measure)).toEqual(
    Object.keys(metrics).filter((name) => !name.endsWith("AtK")),
  );
  for (const { measure, value, low, high } of withSeed(3)) {
    expect(value).toBe(report.summary[measure]);
    expect(low, measure).toBeLessThanOrEqual(value);
    expect(high, measure).toBeGreaterThan(value);
  }
  expect(withSeed(3)).toEqual(withSeed(3));
  expect(withSeed(3)).not.toEqual(withSeed(4));
});

test("a measure that needs missing scores has no interval", () => {
  const [row] = halfRight().intervals({ measures: ["coverage"] }).rows;
  expect(row).toEqual({ measure: "coverage", value: null, low: null, high: null });
});

test("bad options, and a single group, are refused", () => {
  expect(() => halfRight().intervals({ confidence: 95 })).toThrow(
    "confidence must be a number that is above 0 and below 1",
  );
  expect(() => halfRight().intervals({ resamples: 1e9 })).toThrow("at most 100000");
  expect(() => halfRight().intervals({ measures: ["hloss"] })).toThrow('The nearest: "hLoss"');
  expect(() => halfRight().intervals({ measures: "hLoss" })).toThrow("must be an array");
  expect(() => halfRight({ groups: rows.map(() => 1) }).intervals()).toThrow("at least 2 groups");
});

test("the note names a measure whose interval leaves out its value", () => {
  // Each class is right in one row and wrong in another, and a resample that lacks the first scores it 0.
  const classes = Hierarchy.fromPaths(seeds(200).map(String));
  const truth = labels(
    classes,
    rows.map((row) => row % 200),
  );
  const predicted = labels(
    classes,
    rows.map((row) => (row < 200 ? row : (row + 1) % 200)),
  );
  const table = assess(truth, predicted).intervals({ measures: ["hLoss", "macroF1"], confidence: 0.8, resamples: 200 });
  expect(table.rows[1].high).toBeLessThan(0.5);
  expect(String(table)).toContain("Do not rely on the interval of macroF1:");
  expect(String(halfRight().intervals({ resamples: 100 }))).not.toContain("Do not rely");
});
