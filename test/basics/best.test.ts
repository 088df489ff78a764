import { expect, test } from "vitest";
import { Best } from "../../src/basics/best";
import { seededRandom } from "../../src/basics/random";

test.each([1, 7, 300])("it keeps the %i highest above the floor, as a stable sort would", (most) => {
  const random = seededRandom(most);
  const values = new Float64Array(200).map(() => Math.floor(20 * random()));
  const sorted = [...values.keys()].filter((i) => values[i] > 3).sort((a, b) => values[b] - values[a]);
  const best = new Best(most).offerAll(values, 3, 0, 120).offerAll(values, 3, 120);
  expect(best.take()).toEqual(sorted.slice(0, most));
  expect(best.take()).toEqual([]);
});
