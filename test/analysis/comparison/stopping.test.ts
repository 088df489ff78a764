import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { assess, compare, comparePolicies, dataset, decoders, evaluate, gridSearch, labels } from "../../../src";
import { labelFrequencies, logistic, perNode } from "../../../src";
import { assignFolds } from "../../../src/data/folds";
import { IndexLists } from "../../../src/basics/index-lists";
import { Scores } from "../../../src/hierarchy/scores";
import { measureInBlocks } from "../../../src/measures/blocks";
import { Cases } from "../../../src/measures/cases";
import { MEASURES, measureNamed } from "../../../src/measures/catalogue";
import { upTo } from "../../../src/basics/numbers";
import { rowsInAStep } from "../../../src/basics/work";
import { captureWarnings } from "../../support/warnings";

const SIZE = 8 * rowsInAStep(1) + 5;
const rows = Array.from({ length: SIZE }, (_, i) => ({
  label: `${i % 2}/${i % 3}`,
  x: (i % 6) + Math.sin(i),
  g: i >> 1,
}));
const data = dataset(rows, { labels: "label", features: ["x"] });
const few = data.take(upTo(60));
const learner = logistic({ C: 1 });
const model = await perNode({ learner }).fit(few);

test.each([
  ["compare", (options) => compare(few, { baseline: labelFrequencies() }, options)],
  ["comparePolicies", (options) => comparePolicies(few, { policies: ["parent"], learner, ...options })],
  ["gridSearch", (options) => gridSearch(few, { learner: [learner] }, perNode, options)],
])("%s decodes no further block of a fold once it is stopped", async (_, run) => {
  const controller = new AbortController();
  const sizes = [];
  const decoder = (scores) => {
    if (sizes.push(scores.size) === 2) controller.abort("enough");
    return decoders.topDown()(scores);
  };
  await expect(run({ test: data, decoder, signal: controller.signal })).rejects.toBe("enough");
  await nextTurn();
  expect(sizes).toEqual([rowsInAStep(1), rowsInAStep(1)]);
});

test("a fold that is being judged does not silence the warnings of other work", async () => {
  const warnings = captureWarnings();
  const partly = dataset([rows[0], { label: null, x: 1 }], { labels: "label", features: ["x"] });
  warnings.length = 0;
  const decoder = (scores) => (evaluate(model, partly), decoders.topDown()(scores));
  await compare(few, { baseline: labelFrequencies() }, { test: few, decoder });
  expect(warnings).toEqual([expect.stringContaining("Left out of the evaluation: 1 row")]);
});

test.each([
  ["with", decoders.bestF()],
  ["without", (all) => labels(all.hierarchy, decoders.topDown()(all).toArray(), { ancestors: false })],
])("a report made in blocks, of labels %s ancestors, is that of the whole matrix", (_, decoder) => {
  const scores = model.score(data);
  const report = evaluate(model, data, { decoder });
  expect(Buffer.from(report.scores.values.buffer).equals(Buffer.from(scores.values.buffer))).toBe(true);
  expect(report.summary).toEqual(assess(data.labels, decoder(scores), { scores }).summary);
});

describe("no step between two pauses goes through all the rows", () => {
  let rowsRead = 0;

  /** A row is read by taking its list of nodes, or all of its scores. */
  function mostRowsInAStep(work) {
    const { at } = IndexLists.prototype;
    onTestFinished(() => void (IndexLists.prototype.at = at));
    IndexLists.prototype.at = function (index) {
      if (this.count === SIZE) rowsRead++;
      return at.call(this, index);
    };
    let most = 0;
    for (let done = false; !done; most = Math.max(most, rowsRead)) {
      rowsRead = 0;
      ({ done } = work.next());
    }
    return most;
  }

  function watchedCases() {
    const all = model.score(data);
    const scores = new Scores(data.hierarchy, SIZE, (row) => (rowsRead++, all.entries(row)));
    return new Cases({ truth: data.labels.take(upTo(SIZE)), predicted: model.predict(data), scores });
  }

  test.each(MEASURES)("in $title", (measure) => {
    expect(mostRowsInAStep(measureInBlocks(watchedCases(), [measure]))).toBeLessThan(SIZE);
  });

  test("in pooled average precision over a sample", () => {
    const counts = new Int32Array(SIZE).fill(1);
    const work = measureInBlocks(watchedCases(), [measureNamed("pooledAveragePrecision")], counts);
    expect(mostRowsInAStep(work)).toBeLessThan(SIZE);
  });

  test("in dealing groups into folds", () => {
    const grouped = dataset(rows, { labels: "label", features: ["x"], group: "g" });
    expect(mostRowsInAStep(assignFolds(grouped, 5, 1))).toBeLessThan(SIZE);
  });
});
