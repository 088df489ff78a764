import { expect, test } from "vitest";
import { seededRandom } from "../../src/basics/random";
import { fewestRows, safeSteps, stepsOf } from "../../src/coding/thresholds";

const target = { precision: 0.9, confidence: 0.9 };
const chosen = (outcomes, aim = target) => safeSteps(stepsOf(outcomes), aim).at(-1);
const allRight = (count, unitOf = (row) => row) =>
  Array.from({ length: count }, (_, row) => ({
    sureness: 1 - row / count,
    isRight: true,
    weight: 1,
    unit: unitOf(row),
  }));

/** Sureness is uniform and is the chance of being right, so a threshold t has the precision (1 + t) / 2. */
function failures(copies, unitOf) {
  const random = seededRandom(3);
  const thresholds = Array.from({ length: 200 }, () => {
    const outcomes = Array.from({ length: 600 }, (_, group) => {
      const sureness = random();
      const isRight = random() < sureness;
      return Array.from({ length: copies }, (_, i) => ({ sureness, isRight, weight: 1, unit: unitOf(group, i) }));
    });
    return chosen(outcomes.flat())?.threshold ?? 1;
  });
  return {
    failed: thresholds.filter((t) => t < 0.8).length / 200,
    found: thresholds.filter((t) => t < 1).length / 200,
  };
}

test("45 right rows show a precision of .95 with confidence .9, since .95^45 < .1 < .95^44", () => {
  const aim = { precision: 0.95, confidence: 0.9 };
  expect(fewestRows(aim)).toBe(45);
  expect(chosen(allRight(45), aim).weight).toBe(45);
  expect(chosen(allRight(44), aim)).toBeUndefined();
});

test("the chosen threshold falls short no more often than the confidence allows", () => {
  const { failed, found } = failures(1, (group) => group);
  expect(failed).toBeLessThanOrEqual(0.1);
  expect(found).toBeGreaterThan(0.25);
});

test("copies of a row break the promise as rows, and keep it as a group", () => {
  expect(failures(5, (group, i) => 5 * group + i).failed).toBeGreaterThan(0.15);
  expect(failures(5, (group) => group).failed).toBeLessThanOrEqual(0.1);
});

test("a few large groups show nothing, however many rows they have", () => {
  expect(chosen(allRight(1000, (row) => row % 10))).toBeUndefined();
});

test("some sure mistakes at the top do not end the search", () => {
  const outcomes = allRight(1000).map((outcome, row) => ({ ...outcome, isRight: row > 4 }));
  expect(chosen(outcomes).weight).toBe(1000);
});

test("rows of equal sureness are accepted together or not at all", () => {
  const outcomes = allRight(400).map((outcome, row) => ({ ...outcome, sureness: 1, isRight: row < 200 }));
  expect(chosen(outcomes)).toBeUndefined();
});
