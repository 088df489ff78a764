import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compare, dataset, evaluate, Hierarchy, logistic, metrics, perNode, plot } from "../../../src";
import { rowsInAStep } from "../../../src/basics/work";

const limit = vi.hoisted(() => ({ scores: 250_000_000 }));
vi.mock("../../../src/hierarchy/limits", async (original) => ({
  ...(await original()),
  get MAX_SCORES() {
    return limit.scores;
  },
}));

/** Leaves room for one block of scores, and not for all the rows. */
function lowerLimit({ hierarchy }) {
  limit.scores = rowsInAStep(1) * hierarchy.nodes.length;
  onTestFinished(() => void (limit.scores = 250_000_000));
}

const rows = Array.from({ length: rowsInAStep(1) + 300 }, (_, i) => ({
  label: `${i % 2}/${i % 3}`,
  x: (i % 6) + 2 * Math.sin(i),
}));
const paths = rows.slice(0, 6).map(({ label }) => label);
const classifier = perNode({ learner: logistic({ C: 1 }) });

describe.each([
  ["few scores are 0, so they are computed again", paths, false],
  ["most scores are 0, so the others are kept", [...paths, ...rows.slice(0, 40).map((_, i) => `unseen/${i}`)], true],
])("past the limit of one matrix, where %s", (_, declared, areKept) => {
  const data = dataset(rows, { labels: "label", features: ["x"], hierarchy: Hierarchy.fromPaths(declared) });
  const train = data.take([...Array(60).keys()]);
  const contents = (report) => [
    { ...report.summary },
    [report.nodes.rows, report.levels.rows, report.examples.rows.at(-1), report.method],
    report.intervals({ resamples: 3, measures: ["logLoss", "coverage"] }).rows,
    [plot.reliability, plot.precisionRecall, plot.depthAccuracy].map((figure) => String(figure(report))),
    metrics.ndcgAtK(report.truth, report.scores, { k: 2 }),
  ];

  test("a report is what it is below the limit, and refuses only what needs a matrix", async () => {
    const model = await classifier.fit(train);
    const expected = contents(evaluate(model, data));
    lowerLimit(data);
    const report = evaluate(model, data);
    const scoring = vi.spyOn(model.scorer, "blocks");
    expect(String(report).includes("pooled average precision")).toBe(areKept);
    expect(scoring).not.toHaveBeenCalled();
    expect(contents(report)).toEqual(expected);
    expect(report.scores.entries(0).nodes !== null).toBe(areKept);
    expect(() => report.scores.toArray()).toThrow(/past the limit of [\d,]+ scores in one matrix/);
    const pooled = () => report.intervals({ resamples: 3, measures: ["pooledAveragePrecision"] });
    if (areKept) return expect(pooled().rows[0].low).toBeGreaterThan(0);
    expect(pooled).toThrow("An interval of pooledAveragePrecision needs all the scores at once");
    expect(String(report.intervals({ resamples: 3 }))).toMatch(
      /too many scores to\s+resample\s+pooledAveragePrecision/,
    );
  });

  test("a comparison has the measures that it has below the limit", async () => {
    const measures = async () => ({
      ...(await compare(train, { classifier }, { test: data })).summary.rows[0],
      fitSeconds: 0,
    });
    const expected = await measures();
    lowerLimit(data);
    expect(await measures()).toEqual(expected);
  });
});
