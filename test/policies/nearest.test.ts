import { expect, test } from "vitest";
import { dataset, evaluate, exampleCounts, exampleSets, logistic, perNode, policies } from "../../src";
import { seededRandom } from "../../src/basics/random";
import { TrainingData } from "../../src/training/training-data";
import { textSettings } from "../../src/features/options";
import { fullRow } from "../../src/matrix/matrix";
import { NEGATIVES_A_POSITIVE } from "../../src/policies/nearest";
import { captureWarnings } from "../support/warnings";

const random = seededRandom(3);
const rows = Array.from({ length: 240 }, (_, i) => {
  const own = i % 80;
  const words = [own, Math.floor(40 * random()), own % 5].map((word) => `w${word}`);
  return { label: `${own % 2}/${own}`, text: words.join(" "), x: own + 20 * random(), kind: "abc"[i % 3] };
});
const options = { labels: "label", text: ["text"], features: ["x", "kind"] };
const data = dataset(rows, options);
const nearest = { negatives: "nearest" };

test.each(policies)(
  "under %s, the negatives are the policy's that lie nearest the mean of the positives",
  async (policy) => {
    const { matrix } = (await new TrainingData(data).encoded(textSettings(), () => {})).training;
    const points = rows.map((_, row) => fullRow(matrix, row));
    for (const node of ["0", "0/2", "1/7", "1/79"]) {
      const { positive, negative } = exampleSets(data, node, policy);
      const mean = Array.from(
        points[0],
        (_, j) => positive.reduce((sum, row) => sum + points[row][j], 0) / positive.length,
      );
      const distance = (row) => mean.reduce((sum, value, j) => sum + (value - points[row][j]) ** 2, 0);
      const ranked = negative.map((row) => [row, distance(row)]).sort((a, b) => a[1] - b[1]);
      const kept = ranked.slice(0, NEGATIVES_A_POSITIVE * positive.length || Infinity).map(([row]) => row);
      expect(exampleSets(data, node, policy, nearest)).toEqual({ positive, negative: kept.sort((a, b) => a - b) });
    }
  },
);

test("a model trains on the counts that exampleCounts shows, and its method states the rule", async () => {
  const model = await perNode({ policy: "less-inclusive", learner: logistic({ C: 1 }), ...nearest }).fit(data);
  const report = evaluate(model, data);
  const counts = exampleCounts(data, { policies: ["less-inclusive"], ...nearest }).rows;
  expect(report.nodes.rows.map((row) => row.trainNegatives)).toEqual(counts.map((row) => row.negative));
  expect(counts.at(-1)).toMatchObject({ positive: 3, negative: 3 * NEGATIVES_A_POSITIVE });
  expect(report.method).toContain("nearest to the mean of its positives");
});

test("rows without a label change nothing but the positions, and ties go to the earlier row", () => {
  captureWarnings();
  const gapped = dataset([{ label: null, text: "w2 w2", x: 1e6, kind: "a" }, ...rows], options);
  const shifted = exampleSets(data, "0/2", "parent", nearest).negative.map((row) => row + 1);
  expect(exampleSets(gapped, "0/2", "parent", nearest).negative).toEqual(shifted);
  const alike = dataset(
    rows.map((_, i) => ({ label: i === 0 ? "a" : "b", x: Math.sign(i) })),
    { labels: "label", features: ["x"] },
  );
  expect(exampleSets(alike, "a", "parent", nearest).negative.at(-1)).toBe(NEGATIVES_A_POSITIVE);
});

test("another choice of negatives is refused", () => {
  expect(() => perNode({ negatives: "near" })).toThrow('negatives must be one of "all", "nearest"');
  expect(() => exampleSets(data, "0", "parent", { negative: "nearest" })).toThrow('no option "negative"');
});
