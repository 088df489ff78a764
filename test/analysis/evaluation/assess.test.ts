import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { assess, Hierarchy, labels, metrics, scores } from "../../../src";
import { poolReports } from "../../../src/analysis/evaluation/pool";
import { MEASURES } from "../../../src/measures/catalogue";
import { version } from "../../../src/platform/package";
import { expectSame, randomCase, seeds } from "../../measures/cases";
import { areas, charged, closedRows, mean, pairsByRow } from "../../measures/slow";
import { captureWarnings } from "../../support/warnings";

const zoo = Hierarchy.fromPaths(["mammal/cat", "mammal/dog", "reptile/snake", "reptile/gecko"]);
const truth = labels(zoo, ["cat", "cat", "cat", "snake"]);
const predicted = labels(zoo, ["cat", "dog", "gecko", "reptile"]);
const nodeRow = (report, node) => report.nodes.rows.find((row) => row.node === node);

const reports = seeds(24).map((seed) => {
  const made = randomCase(seed);
  const settings = seed % 5 < 2 ? { convention: "mulan", costs: "siblings", average: "samples" } : {};
  const report = assess(made.truth, made.predicted, { scores: made.scores, ignore: made.ignore, ...settings });
  const direct = ({ name, needs, setting }, rows, more = {}) =>
    metrics[name](made.truth.take(rows), made[needs === "labels" ? "predicted" : "scores"].take(rows), {
      ignore: made.ignore,
      ...(setting && { [setting]: settings[setting] }),
      ...more,
    });
  return { ...made, report, direct };
});

describe("the summary", () => {
  test("holds every measure, as the plain functions give it under the same options", () => {
    for (const { report, direct } of reports) {
      expect(Object.keys(report.summary)).toEqual(Object.keys(metrics).filter((name) => !name.endsWith("AtK")));
      for (const measure of MEASURES) expectSame(report.summary[measure.name], direct(measure, seeds(report.size)));
    }
  });

  test("is null where a measure needs scores, or probabilities, that were not given", () => {
    const margins = scores(zoo, Array(4).fill({ cat: 3, dog: -2 }));
    const nulls = ({ summary }) => Object.keys(summary).filter((name) => summary[name] === null);
    expect(nulls(assess(truth, predicted))).toEqual(MEASURES.filter((m) => m.needs !== "labels").map((m) => m.name));
    expect(nulls(assess(truth, predicted, { scores: margins }))).toEqual(["brierScore", "logLoss", "calibrationError"]);
  });

  test("prints and serialises as plain numbers", () => {
    const { summary } = assess(truth, predicted);
    expect(inspect(summary)).toContain("subsetAccuracy: 0.25");
    expect(JSON.parse(JSON.stringify(summary))).toMatchObject({ hLoss: 5 / 4, coverage: null });
  });
});

describe("the tables", () => {
  test("a node's misses are split into its own and those lost above it", () => {
    expect(nodeRow(assess(truth, predicted), "mammal/cat")).toMatchObject({
      support: 3,
      predicted: 1,
      precision: 1,
      recall: 1 / 3,
      f1: 0.5,
      blocking: 1 / 3,
      hLoss: 1 / 4,
      rocAuc: null,
      trainPositives: null,
    });
  });

  test("a node that is never predicted has a null precision, shown as a dash", () => {
    const report = assess(truth, predicted);
    expect(nodeRow(report, "reptile/snake")).toMatchObject({ precision: null, recall: 0, f1: 0 });
    expect(nodeRow(report, "mammal/dog")).toMatchObject({ precision: 0, recall: null, blocking: null });
    expect(report.nodes.select(["node", "precision"]).toString()).toMatch(/reptile\/snake\s+[-–—]/);
  });

  test("a level's accuracy is over the rows whose truth reaches it", () => {
    const report = assess(labels(zoo, ["cat", "cat", "mammal"]), labels(zoo, ["cat", "dog", "cat"]));
    expect(report.levels.rows).toMatchObject([
      { level: 1, nodes: 2, accuracy: 1 },
      { level: 2, nodes: 4, accuracy: 0.5, precision: 1 / 3 },
    ]);
  });

  test("every node and level matches a count over its (row, node) pairs", () => {
    for (const { report, hierarchy, truth, predicted, scores, ignore } of reports) {
      const answers = closedRows(predicted);
      const pairs = pairsByRow(truth, scores, ignore).flatMap((row, r) =>
        row.map((pair) => ({
          ...pair,
          isPredicted: answers[r].includes(pair.id),
          isBlocked: hierarchy.ancestors(pair.id).some((id) => !ignore.includes(id) && !answers[r].includes(id)),
        })),
      );
      expect(report.nodes.rows.map(({ node }) => node)).toEqual(hierarchy.nodes.filter((id) => !ignore.includes(id)));
      for (const row of [...report.nodes.rows, ...report.levels.rows]) {
        const own = pairs.filter(({ id }) => id === row.node || hierarchy.depth(id) === row.level);
        const trues = own.filter((pair) => pair.isTrue);
        const slow = {
          support: trues.length,
          precision: mean(own.filter((pair) => pair.isPredicted).map((pair) => +pair.isTrue)),
          recall: mean(trues.map((pair) => +pair.isPredicted)),
          blocking: mean(trues.map((pair) => +pair.isBlocked)),
          ...areas(own),
        };
        for (const [column, value] of Object.entries(slow)) expectSame(row[column], value, column);
      }
    }
  });

  test("the shares of the H-loss sum to the total, by node and by level", () => {
    for (const { report } of reports) {
      for (const { rows } of [report.nodes, report.levels]) {
        expectSame(
          rows.reduce((total, row) => total + row.hLoss, 0),
          report.summary.hLoss,
        );
      }
    }
  });

  test("each example has the measures of that row alone, and the nodes that H-loss charges", () => {
    for (const { report, hierarchy, truth, predicted, ignore, direct } of reports.slice(0, 8)) {
      const [y, z] = [closedRows(truth, ignore), closedRows(predicted, ignore)];
      for (const example of report.examples.rows) {
        expect(example.charged).toEqual(charged(hierarchy, y[example.row], z[example.row]));
        for (const measure of MEASURES.filter(({ name }) => name in example)) {
          expectSame(example[measure.name], direct(measure, [example.row]), measure.name);
        }
      }
    }
    expect(assess(truth, predicted).examples.rows[2]).toMatchObject({
      truth: ["mammal/cat"],
      predicted: ["reptile/gecko"],
      treeDistance: 4,
      coverage: null,
    });
  });
});

describe("values over two hierarchies", () => {
  const narrow = Hierarchy.fromPaths(["reptile/gecko", "mammal/dog"]);

  test("are matched by id, and a class that the predictions lack is a miss that scores 0", () => {
    const warnings = captureWarnings();
    const over = (hierarchy) =>
      assess(truth, labels(hierarchy, ["dog", "dog", "gecko", "reptile"]), {
        scores: scores(hierarchy, Array(4).fill({ mammal: 0.7, dog: 0.6, reptile: 0.3 })),
      });
    const [report, whole] = [over(narrow), over(zoo)];
    for (const name of Object.keys(metrics).filter((name) => !name.endsWith("AtK")))
      expectSame(report.summary[name], whole.summary[name], name);
    expect(nodeRow(report, "mammal/cat")).toMatchObject({ support: 3, recall: 0 });
    expect(warnings).toEqual([expect.stringMatching(/2 true classes .*"mammal\/cat", "reptile\/snake".* 4 rows/)]);
  });

  test("give no warning for a class that is ignored", () => {
    const warnings = captureWarnings();
    assess(truth, labels(narrow, Array(4).fill("dog")), { ignore: ["cat", "snake"] });
    expect(warnings).toEqual([]);
  });
});

test("the method states the version, the rows, what was ignored and each variant", () => {
  const scored = scores(zoo, Array(4).fill({ cat: 0.5 }));
  const { method } = assess(truth, predicted, {
    scores: scored,
    ignore: ["gecko"],
    convention: "mulan",
    average: "samples",
  });
  for (const words of [
    `hierlab ${version}`,
    "4 rows",
    "reptile/gecko",
    "Mulan",
    "is left out of average precision",
    "averaged over rows",
    "unit costs",
  ]) {
    expect(method).toContain(words);
  }
  expect(assess(truth, predicted).method).not.toContain("Ranking");
});

test("a report shows itself as a short summary", () => {
  const report = assess(truth, predicted);
  expect(inspect(report)).toMatch(/Report on 4 rows over a tree of 6 nodes[^]*H-loss\s+1\.250/);
  expect(inspect(report).split("\n").length).toBeLessThan(14);
  expect(report.richForms()["text/html"]).toContain("<table");
});

test("bad input is refused when the report is made", () => {
  expect(() => assess(truth, predicted.take([0]))).toThrow("the predictions have 1 row");
  expect(() => assess(truth, predicted, { scores: scores(zoo, [{}]) })).toThrow("the scores have 1 row");
  expect(() => assess(truth, predicted, { scores: [[0.5]] })).toThrow("needs Scores");
  expect(() => assess(truth, predicted, { score: null })).toThrow('The nearest: "scores"');
  expect(() => assess(truth, predicted, { groups: [1, 2] })).toThrow("each of the 4 rows, but has 2 entries");
  expect(() => assess(truth, predicted, { groups: [1, 2, null, 3] })).toThrow("Row 2: its group is null");
});

test("the reports of folds pool into the report of all rows", () => {
  for (const { truth, predicted, scores, ignore } of reports.slice(0, 8)) {
    const on = (rows) =>
      assess(truth.take(rows), predicted.take(rows), { scores: scores.take(rows), ignore, costs: "siblings" });
    const all = seeds(truth.size);
    const folds = [2, 0, 1].map((fold) => all.filter((row) => row % 3 === fold));
    const pooled = poolReports(
      folds.map((rows) => ({ report: on(rows), rows })),
      "Out of fold.",
    );
    expect(pooled.summary).toEqual(on(all).summary);
    expect(pooled.examples.rows).toEqual(on(all).examples.rows);
    expect(pooled.method).toMatch(/^Out of fold\. /);
  }
});

test("readers are spared the columns that a report cannot fill, and programs get them all", () => {
  const report = assess(truth, predicted);
  for (const table of [report.nodes, report.levels, report.examples]) {
    expect(String(table.head(2))).not.toMatch(/averagePrecision|trainPositives/);
    expect(table.toCSV()).toContain("averagePrecision");
  }
  const scored = assess(truth, predicted, { scores: scores(zoo, Array(4).fill({ cat: 0.5 })) });
  for (const table of [scored.nodes, scored.levels, scored.examples])
    expect(String(table)).toContain("averagePrecision");
});

test("the table of nodes sorts by name, and shows a perfect rate with its decimals", () => {
  const { nodes } = assess(truth, truth);
  expect(String(nodes.sort("name").select(["name", "f1"]).head(1))).toMatch(/cat +1\.000$/);
});
