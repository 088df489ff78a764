import { expect, test } from "vitest";
import { correctedError, jackknifeError, jackknifeSamples, margin } from "../../../src/analysis/comparison/intervals";
import { meanOverRows } from "../../../src/measures/statistic";
import { seededRandom } from "../../../src/basics/random";

const jackknifeMargin = (replicates) => margin(jackknifeError(replicates), replicates.length - 1);

// The two worked values were computed with SciPy's Student distribution.
test("the corrected interval widens the variance by test rows over training rows", () => {
  expect(margin(correctedError([-0.01, -0.03, 0, -0.02, -0.04]), 4)).toBeCloseTo(0.0294486, 6);
});

test("the jackknife takes a group as one draw, however many rows it has", () => {
  const values = [1, 4, 2, 8, 5];
  const groups = Int32Array.from({ length: 50 }, (_, row) => 7 * (row % 5));
  const statistic = meanOverRows(50, (row) => values[row % 5]);
  expect(jackknifeMargin(Array.from(jackknifeSamples(50, groups, 1), (counts) => statistic.over(counts)))).toBeCloseTo(
    3.400437,
    5,
  );
});

test("the jackknife interval holds the true mean about 95 times in 100", () => {
  const random = seededRandom(1);
  const samples = [...jackknifeSamples(205, null, 1, 1e6)];
  expect(samples).toHaveLength(20);
  const holds = Array.from({ length: 1000 }, () => {
    const statistic = meanOverRows(205, () => Number(random() < 0.3));
    return Math.abs(statistic.over() - 0.3) <= jackknifeMargin(samples.map(statistic.over));
  });
  expect(Math.abs(holds.filter(Boolean).length - 950)).toBeLessThan(20);
});
