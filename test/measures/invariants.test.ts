import { describe, expect, test } from "vitest";
import { Hierarchy, metrics, scores } from "../../src";
import { Cases } from "../../src/measures/cases";
import { measureNamed } from "../../src/measures/catalogue";
import { permutation } from "../../src/basics/random";
import { expectSame, randomCase, seeds, valuesOf } from "./cases";
import { closedRows, mean } from "./slow";

const AVERAGES = [{ average: "micro" }, { average: "samples" }];
const CONVENTIONS = [{ convention: "textbook" }, { convention: "scikit-learn" }, { convention: "mulan" }];
const nodeCount = ({ hierarchy }) => hierarchy.nodes.length;
const leastCoverage = ({ truth }, { convention }) =>
  mean(closedRows(truth).map((ids) => ids.length)) - (convention === "scikit-learn" ? 0 : 1);

const INVARIANTS = {
  hierarchicalPrecision: { most: 1, best: 1, variants: AVERAGES },
  hierarchicalRecall: { most: 1, best: 1, variants: AVERAGES },
  hierarchicalF: { most: 1, best: 1, variants: AVERAGES },
  lcaPrecision: { most: 1, best: 1, variants: AVERAGES },
  lcaRecall: { most: 1, best: 1, variants: AVERAGES },
  lcaF: { most: 1, best: 1, variants: AVERAGES },
  hLoss: { most: nodeCount, best: 0, variants: [{ costs: "unit" }, { costs: "siblings" }] },
  hammingLoss: { most: 1, best: 0 },
  subsetAccuracy: { most: 1, best: 1 },
  macroF1: { most: 1, best: 1 },
  treeDistance: { most: nodeCount, best: 0 },
  oneError: { most: 1, best: 0, variants: CONVENTIONS },
  coverage: { most: nodeCount, best: leastCoverage, variants: CONVENTIONS },
  rankingLoss: { most: 1, best: 0, variants: CONVENTIONS },
  averagePrecision: { most: 1, best: 1, variants: CONVENTIONS },
  pooledAveragePrecision: { most: 1, best: 1 },
  brierScore: { most: 1, best: 0 },
  logLoss: { most: -Math.log(Number.EPSILON), best: 0 },
  calibrationError: { most: 1, best: 0 },
};

const shuffled = (items, random) => Array.from(permutation(items.length, random), (i) => items[i]);
const takeRows = (plain, rows) =>
  Object.fromEntries(Object.entries(plain).map(([side, all]) => [side, rows.map((row) => all[row])]));
const cases = seeds(24).map((seed) => randomCase(seed));

test("the table covers every measure of a report", () => {
  expect(Object.keys(INVARIANTS)).toEqual(Object.keys(metrics).filter((name) => !name.endsWith("AtK")));
});

describe.each(
  Object.entries(INVARIANTS).flatMap(([name, { variants = [{}], ...rest }]) => variants.map((v) => [name, v, rest])),
)("%s with %j", (name, variant, { most, best }) => {
  const { needs, better, statistic } = measureNamed(name);
  const measure = (values, ignore = []) =>
    metrics[name](values.truth, needs === "labels" ? values.predicted : values.scores, { ...variant, ignore });
  const resolve = (bound, made) => (typeof bound === "function" ? bound(made, variant) : bound);

  test("stays in its range", () => {
    for (const made of cases) {
      expect(measure(made, made.ignore)).toBeGreaterThanOrEqual(0);
      expect(measure(made, made.ignore)).toBeLessThanOrEqual(resolve(most, made));
    }
  });

  test("is at its best on a perfect prediction", () => {
    for (const made of seeds(12).map((seed) => randomCase(seed, { emptyRows: false }))) {
      const sure = closedRows(made.truth).map((ids) => Object.fromEntries(ids.map((id) => [id, 1])));
      const perfect = measure({ truth: made.truth, predicted: made.truth, scores: scores(made.hierarchy, sure) });
      expect(perfect).toBeCloseTo(resolve(best, made), 12);
      expect((perfect - measure(made)) * (better === "higher" ? 1 : -1)).toBeGreaterThanOrEqual(0);
    }
  });

  test("does not depend on the order of the rows", () => {
    for (const made of cases) {
      const moved = valuesOf(made.hierarchy, takeRows(made.plain, shuffled(seeds(made.truth.size), made.random)));
      expectSame(measure(moved, made.ignore), measure(made, made.ignore));
    }
  });

  if (variant.convention !== "mulan") {
    test("does not depend on the order of the nodes, on either side", () => {
      for (const made of cases) {
        const moved = valuesOf(Hierarchy.fromEdges(shuffled(made.hierarchy.toEdges(), made.random)), made.plain);
        expectSame(measure(moved, made.ignore), measure(made, made.ignore));
        expectSame(measure({ ...moved, truth: made.truth }, made.ignore), measure(made, made.ignore));
      }
    });
  }

  test("is the same on counted rows as on repeated ones", () => {
    for (const made of cases) {
      const counts = Int32Array.from({ length: made.truth.size }, (_, row) => (row + 2) % 3);
      const repeated = takeRows(
        made.plain,
        [...counts].flatMap((count, row) => Array(count).fill(row)),
      );
      const counted = new Cases(made, { ...variant, ignore: made.ignore }).once(statistic).over(counts);
      expectSame(counted, measure(valuesOf(made.hierarchy, repeated), made.ignore));
    }
  });
});
