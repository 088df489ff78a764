import { expect, test } from "vitest";
import { Hierarchy, labels, metrics, scores } from "../../src";
import { Cases } from "../../src/measures/cases";
import { pooledAveragePrecision } from "../../src/measures/scores/pooled";
import { BATCH, ScoreTally } from "../../src/measures/scores/score-tally";
import { seededRandom } from "../../src/basics/random";
import { randomCases } from "../support/random-cases";
import { expectSame, randomCase, seeds } from "./cases";
import { areas, charged, closedRows, mean, pairsByRow, rankingMeasures, shortestWays } from "./slow";

const cases = seeds(60).map((seed) => randomCase(seed));

test.each(["textbook", "scikit-learn", "mulan"])("the %s ranking measures match a count of all pairs", (convention) => {
  for (const { truth, scores, ignore } of cases) {
    const rows = pairsByRow(truth, scores, ignore).map((pairs) => rankingMeasures(pairs, convention));
    for (const name of Object.keys(rows[0])) {
      const defined = rows.map((row) => row[name]).filter((value) => !Number.isNaN(value));
      expectSame(metrics[name](truth, scores, { convention, ignore }), mean(defined), name);
    }
  }
});

test("the pooled measures match their formulas on the list of all pairs", () => {
  for (const { truth, scores, ignore } of cases) {
    const pairs = pairsByRow(truth, scores, ignore).flat();
    const surprise = ({ score, isTrue }) => -Math.log(Math.max(isTrue ? score : 1 - score, Number.EPSILON));
    expectSame(metrics.pooledAveragePrecision(truth, scores, { ignore }), areas(pairs).averagePrecision);
    expectSame(metrics.brierScore(truth, scores, { ignore }), mean(pairs.map((p) => (p.score - p.isTrue) ** 2)));
    expectSame(metrics.logLoss(truth, scores, { ignore }), mean(pairs.map(surprise)));
  }
});

test("pooled average precision is right on more rows and nodes than one tile holds", () => {
  const make = randomCases(5);
  const hierarchy = make.hierarchy({ size: 70 });
  const truth = make.labels(hierarchy, { rows: BATCH + 30 });
  const scoreRow = () => Object.fromEntries(hierarchy.nodes.map((id) => [id, make.random()]));
  const scored = scores(hierarchy, Array.from({ length: truth.size }, scoreRow));
  const ranked = pairsByRow(truth, scored)
    .flat()
    .sort((a, b) => b.score - a.score);
  const ranks = ranked.flatMap(({ isTrue }, i) => (isTrue ? i + 1 : []));
  expectSame(metrics.pooledAveragePrecision(truth, scored), mean(ranks.map((rank, i) => (i + 1) / rank)));
});

test("calibration error matches binning each level's top answers", () => {
  for (const { hierarchy, truth, scores, ignore } of cases) {
    const answers = pairsByRow(truth, scores, ignore).flatMap((pairs) =>
      [...new Set(pairs.map(({ id }) => hierarchy.depth(id)))].flatMap((depth) => {
        const level = pairs.filter(({ id }) => hierarchy.depth(id) === depth);
        const score = Math.max(...level.map((pair) => pair.score));
        return score === 0 ? [] : { score, right: mean(level.filter((p) => p.score === score).map((p) => +p.isTrue)) };
      }),
    );
    const binOf = ({ score }) => Math.min(9, Math.floor(score * 10));
    const gapOf = (answer) => mean(answers.filter((a) => binOf(a) === binOf(answer)).map((a) => a.score - a.right));
    expectSame(metrics.calibrationError(truth, scores, { ignore }), mean(answers.map((a) => Math.abs(gapOf(a)))));
  }
});

test.each([
  ["of both signs", (u) => 20 * u - 10],
  ["all negative", (u) => -1 - u],
  ["too close for single precision", (u) => 0.5 + u * 1e-12],
  ["over the whole range of doubles", (u) => 10 ** (600 * u - 300)],
  ["tied at and around zero", (u) => [-1, -0, 0, 1e-320, 1][Math.floor(5 * u)]],
  ["all equal", () => 0.3],
])("a tally of scores %s gives the areas of the whole list", (_, scoreOf) => {
  for (const random of seeds(20).map(seededRandom)) {
    const share = random();
    const pairs = seeds(1 + Math.floor(80 * random())).map(() => ({
      score: scoreOf(random()),
      isTrue: random() < share,
    }));
    const tally = new ScoreTally(Float64Array.from(pairs.filter((p) => p.isTrue).map((p) => p.score)));
    tally.add(Float64Array.from(pairs, (p) => p.score));
    for (const [name, area] of Object.entries(areas(pairs))) expectSame(tally.areas()[name], area, name);
    const steps = tally
      .curve()
      .map(({ precision, recall }, i, points) => precision * (recall - (points[i - 1]?.recall ?? 0)));
    expectSame(mean(steps) * steps.length, areas(pairs).averagePrecision);
  }
});

test("H-loss matches a search of every ancestor, also for predictions that lack theirs", () => {
  for (const { hierarchy, truth, plain, ignore } of cases) {
    const given = plain.scores.map((row) => Object.keys(row).filter((id) => row[id] > 0.5));
    const losses = closedRows(truth, ignore).map(
      (y, row) =>
        charged(
          hierarchy,
          y,
          given[row].filter((id) => !ignore.includes(id)),
        ).length,
    );
    expectSame(metrics.hLoss(truth, labels(hierarchy, given, { ancestors: false }), { ignore }), mean(losses));
  }
});

test("tree distance matches a search of every way", () => {
  for (const { hierarchy, truth, predicted, plain } of cases) {
    const distances = plain.truth.map((ids, row) => {
      const [y, z] = [ids, plain.predicted[row]].map((side) => (side.length > 0 ? side : [""]));
      const from = (side, other) => side.map((id) => shortestWays(hierarchy, id, other).distance);
      return mean([...from(y, z), ...from(z, y)]);
    });
    expectSame(metrics.treeDistance(truth, predicted), mean(distances));
  }
});

test("LCA F is that of some choice of shortest ways, and so exact where none tie", () => {
  for (const { hierarchy, plain } of seeds(40).map((seed) => randomCase(seed, { emptyRows: false }))) {
    plain.truth.forEach((y, row) => {
      const z = plain.predicted[row];
      const choices = [
        ...y.map((id) => shortestWays(hierarchy, id, z).ways),
        ...z.map((id) => shortestWays(hierarchy, id, y).ways.map(([up, down]) => [down, up])),
      ];
      const extensions = choices.reduce(
        (sides, ways) =>
          sides.flatMap(([a, b]) =>
            ways.map(([moreA, moreB]) => [
              [...a, ...moreA],
              [...b, ...moreB],
            ]),
          ),
        [[[], []]],
      );
      const possible = extensions
        .map((sides) => sides.map((side) => new Set(side)))
        .map(([a, b]) => (2 * [...a].filter((id) => b.has(id)).length) / (a.size + b.size));
      expect(possible).toContainEqual(expect.closeTo(metrics.lcaF(labels(hierarchy, [y]), labels(hierarchy, [z])), 12));
    });
  }
});

test("pooled average precision of a sample matches its repeated rows, with more nodes than a batch holds", () => {
  const random = seededRandom(1);
  const wide = Hierarchy.fromPaths(seeds(BATCH + 30).map(String));
  const truth = labels(
    wide,
    seeds(6).map(() => wide.nodes.filter(() => random() < 0.3)),
  );
  const scored = scores(
    wide,
    seeds(6).map(() => Object.fromEntries(wide.nodes.map((id) => [id, Math.floor(400 * random())]))),
  );
  const repeated = [0, 0, 2, 5, 5, 5];
  expectSame(
    pooledAveragePrecision.statistic(new Cases({ truth, scores: scored })).over(Int32Array.of(2, 0, 1, 0, 0, 3)),
    metrics.pooledAveragePrecision(truth.take(repeated), scored.take(repeated)),
  );
});
