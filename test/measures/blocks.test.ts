import { expect, test } from "vitest";
import { assess, decoders, Hierarchy, labels, metrics, scores } from "../../src";
import { IndexLists } from "../../src/basics/index-lists";
import { atOnce, rowsInAStep } from "../../src/basics/work";
import { Scores } from "../../src/hierarchy/scores";
import { measureInBlocks } from "../../src/measures/blocks";
import { Cases } from "../../src/measures/cases";
import { MEASURES } from "../../src/measures/catalogue";
import { expectSame, randomCase, seeds } from "./cases";
import { mean } from "./slow";

/** A case in which most scores are 0, as a matrix and as lists. */
function sparseCase(seed) {
  const made = randomCase(seed);
  const rows = made.scores.toArray().map((row) => row.map((score) => (made.random() < 0.6 ? 0 : score)));
  const full = new Scores(made.hierarchy, rows.length);
  full.values.set(rows.flat());
  const nodes = IndexLists.from(rows.map((row) => row.flatMap((score, node) => (score === 0 ? [] : node))));
  return { ...made, full, listed: Scores.sparse(made.hierarchy, nodes, full.values.filter(Boolean)) };
}

test.each(["textbook", "scikit-learn", "mulan"])("listed scores give the %s report of their matrix", (convention) => {
  for (const { truth, predicted, full, listed, ignore } of seeds(24).map(sparseCase)) {
    const [expected, actual] = [full, listed].map((scores) => {
      const report = assess(truth, predicted, { scores, ignore, convention });
      const atK = metrics.ndcgAtK(truth, scores, { k: 3, ignore });
      return [
        { ...report.summary },
        report.nodes.rows,
        report.levels.rows,
        report.intervals({ resamples: 3 }).rows,
        atK,
      ];
    });
    expect(actual).toEqual(expected);
  }
});

test("listed scores are decoded as their matrix is", () => {
  const all = [decoders.bestF(), decoders.bestF({ leavesOnly: true }), decoders.threshold(0.2), decoders.threshold(0)];
  for (const { full, listed } of seeds(120).map(sparseCase)) {
    for (const decoder of all) expect(decoder(listed).toArray()).toEqual(decoder(full).toArray());
  }
});

test("measures added up over blocks equal those of all the rows at once", () => {
  for (const seed of [1, 2]) {
    const made = randomCase(seed, { rows: rowsInAStep(1) + 50 });
    const [whole, inBlocks] = [0, 1].map(() => new Cases(made, { ignore: made.ignore }));
    expect(atOnce(measureInBlocks(inBlocks, MEASURES))).toEqual(
      MEASURES.map(({ statistic }) => statistic(whole).over()),
    );
  }
});

test("the measures at k rank the most specific labels, and an inner one by what its children leave", () => {
  const zoo = Hierarchy.fromPaths(["mammal/cat", "mammal/dog", "reptile/snake"]);
  const row = { mammal: 0.9, dog: 0.5, cat: 0.15, reptile: 0.1, snake: 0.1 };
  const [truth, scored] = [labels(zoo, ["cat", "mammal", null]), scores(zoo, [row, row, row])];
  // The ranking is dog, mammal (0.25), cat, snake. The row without a label is left out.
  expect([1, 2, 3].map((k) => metrics.recallAtK(truth, scored, { k }))).toEqual([0, 0.5, 1]);
  expect(metrics.precisionAtK(truth, scored, { k: 3 })).toBeCloseTo(1 / 3, 12);
  expect(metrics.ndcgAtK(truth, scored, { k: 3 })).toBeCloseTo((1 / 2 + 1 / Math.log2(3)) / 2, 12);
  expect(() => metrics.ndcgAtK(truth, scored, { k: 0 })).toThrow("k must be a whole number");
});

test("the measures at k match sorting the leaves", () => {
  for (const { hierarchy, plain, scores, random } of seeds(30).map((seed) => randomCase(seed))) {
    const leaves = hierarchy.nodes.filter((id) => hierarchy.children(id).length === 0);
    const given = plain.scores.map(() => [leaves[0], ...leaves.slice(1).filter(() => random() < 0.4)]);
    const k = 1 + Math.floor(4 * random());
    const hits = plain.scores.map((row, i) =>
      leaves
        .toSorted((a, b) => row[b] - row[a])
        .slice(0, k)
        .map((id) => Number(given[i].includes(id))),
    );
    const count = (list) => list.filter(Boolean).length;
    const gain = (list) => list.reduce((total, hit, rank) => total + hit / Math.log2(rank + 2), 0);
    const expected = {
      precisionAtK: hits.map((row) => count(row) / k),
      recallAtK: hits.map((row, i) => count(row) / given[i].length),
      ndcgAtK: hits.map((row, i) => gain(row) / gain(given[i].slice(0, k).map(() => 1))),
    };
    for (const [name, rows] of Object.entries(expected)) {
      expectSame(metrics[name](labels(hierarchy, given), scores, { k }), mean(rows), name);
    }
  }
});
