import { expect, test } from "vitest";
import { dataset, flat, logistic, perLevel } from "../../../src";
import { seededRandom } from "../../../src/basics/random";
import { threadCounts } from "../../../src/runners/threads/pool";

/** Just enough work for a team of three, and classes that do not fill their last pass. */
const [CLASSES, ROWS] = [130, 7800];
const random = seededRandom(1);
const rows = Array.from({ length: ROWS }, (_, i) => {
  const own = i % CLASSES;
  const word = () => `w${random() < 0.6 ? own : Math.floor(CLASSES * random())}`;
  return {
    label: `${own % 3}/${own}`,
    text: `${word()} ${word()}`,
    x: (own % 7) + 3 * random(),
    y: own + 90 * random(),
  };
});
const texts = dataset(rows, { labels: "label", text: ["text"], features: ["x"] });
const numbers = dataset(rows, { labels: "label", features: ["x", "y"] });

test.each([
  ["flat, on text, choosing C", flat(), texts],
  ["perLevel, on numbers, balanced", perLevel({ learner: logistic({ C: 0.01, classWeight: "balanced" }) }), numbers],
])(
  "a large softmax is the same on any number of threads: %s",
  async (_, classifier, data) => {
    const alone = await classifier.fit(data, { threads: 1 });
    let mostBusy = 0;
    const watch = setInterval(() => (mostBusy = Math.max(mostBusy, threadCounts().busy)), 1);
    const together = await classifier.fit(data, { threads: 3 }).finally(() => clearInterval(watch));
    expect(mostBusy).toBe(2);
    expect(Buffer.from(together.toBytes()).equals(alone.toBytes())).toBe(true);
  },
  60_000,
);

test("a team's fit is at the optimum, where each class is expected as often as it occurs", async () => {
  const scores = (await flat({ learner: logistic({ C: 1 }) }).fit(texts, { threads: 2 })).score(texts);
  const occurrences = texts.labels.closed.transposed(texts.hierarchy.nodes.length);
  texts.hierarchy.nodes.forEach((_, node) => {
    expect(scores.column(node).reduce((a, b) => a + b) / occurrences.lengthOf(node)).toBeCloseTo(1, 1);
  });
}, 60_000);

test("a stop ends the whole team", async () => {
  const controller = new AbortController();
  const watch = setInterval(() => threadCounts().busy > 0 && controller.abort("enough"), 1);
  const fitting = flat().fit(texts, { threads: 2, signal: controller.signal });
  await expect(fitting.finally(() => clearInterval(watch))).rejects.toBe("enough");
  await expect.poll(() => threadCounts().busy).toBe(0);
});

test.each([
  ["flat", flat],
  ["perLevel", perLevel],
])("%s refuses a softmax that cannot fit in memory, and points to manyClass", async (_, make) => {
  const many = Array.from({ length: 12_000 }, (_, i) => ({ label: `c${i}`, text: `word${i}` }));
  await expect(make().fit(dataset(many, { labels: "label", text: ["text"] }))).rejects.toThrow(
    /12,000 classes on 12,000 rows and 12,000 features would need 6\.4 GB.*Use manyClass\(\)/,
  );
});
