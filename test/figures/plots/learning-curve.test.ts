import { expect, test } from "vitest";
import { plot } from "../../../src";

test("a learning curve has a line for each classifier, in order of rows, and a place for none", () => {
  const point = (classifier, rows, value) => ({ classifier, rows, value });
  const { data, layout } = plot.learningCurve([point("a", 1000, 0.9), point("b", 10, 0.2), point("a", 0, 0.4)]);
  expect(data.map(({ name, y }) => [name, y])).toEqual([
    ["a", [0.4, 0.9]],
    ["b", [0.2]],
  ]);
  expect(layout.xaxis.ticktext).toEqual(["0", "10", "1,000"]);
  expect(data[0].x[0]).toBeLessThan(data[1].x[0]);
  expect(() => plot.learningCurve([point("a", 5, NaN)])).toThrow("points[0].value");
  expect(() => plot.learningCurve([])).toThrow("needs an array");
});
