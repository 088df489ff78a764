import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { compare, dataset, flat, labelFrequencies, logistic, perNode, plot, split } from "../../../src";
import { correctedError, holm, pValue, standardDeviation } from "../../../src/analysis/comparison/intervals";
import { mean } from "../../../src/basics/numbers";
import { atOnce } from "../../../src/basics/work";
import { assignFolds } from "../../../src/data/folds";
import { scratchFolder } from "../../support/scratch";
import { captureWarnings } from "../../support/warnings";
import { randomRows } from "../../training/examples";
import expected from "../../fixtures/expected/significance.json";

const local = (C) => perNode({ learner: logistic({ C }) });
const classifiers = {
  stiff: local(0.03),
  local: local(1),
  flat: flat({ learner: logistic({ C: 1 }) }),
  baseline: labelFrequencies(),
};
const { data, rows, options } = randomRows(1, { size: 120 });
const untimed = (table) => table.rows.map((row) => ({ ...row, fitSeconds: 0 }));

let warnings;
beforeEach(() => void (warnings = captureWarnings()));

test.each(expected.correctedT)("the corrected t-test gives SciPy's p (%#)", ({ differences, repeats, p }) => {
  expect(pValue(mean(differences), correctedError(differences, repeats), differences.length - 1) / p).toBeCloseTo(1, 5);
});

test("Holm's correction steps down, never falls, stops at 1 and passes over what was not tested", () => {
  expect(holm([0.04, 0.01, NaN, 0.03, 0.7]).map((p) => Number(p.toFixed(9)))).toEqual([0.09, 0.04, NaN, 0.09, 0.7]);
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

test("equal classifiers have a p of 1, and a gap that never varies has a p of 0", () => {
  expect([pValue(0, 0, 4), pValue(0.1, 0, 4), pValue(0, NaN, 0)]).toEqual([1, 0, NaN]);
});

describe("tests", () => {
  test("over repeated folds, each other classifier is tested against the best or the one named", async () => {
    const comparison = await compare(data, classifiers, { folds: 3, repeats: 2 });
    const losses = (name) => comparison.folds.rows.filter((row) => row.classifier === name).map((row) => row.hLoss);
    const paired = losses("flat").map((loss, i) => loss - losses("baseline")[i]);
    const difference = paired.reduce((a, b) => a + b) / 6;
    const tests = comparison.tests({ measure: "hLoss", against: "baseline" });
    expect(tests.columns).toEqual(["classifier", "difference", "p", "pHolm"]);
    expect(tests.rows.find(({ classifier }) => classifier === "flat")).toMatchObject({
      difference: expect.closeTo(difference, 12),
      p: expect.closeTo(pValue(difference, correctedError(paired, 2), 5), 12),
    });
    expect(tests.rows.map(({ pHolm }) => pHolm)).toEqual(holm(tests.rows.map(({ p }) => p)));
    expect(comparison.tests().rows).toEqual(comparison.tests({ against: comparison.best }).rows);
    expect(() => comparison.tests({ against: "flta" })).toThrow(/no classifier "flta".*"flat"/);
    expect(() => comparison.tests({ versus: "flat" } as never)).toThrow(/versus/);
  });

  test("p is below 0.05 just where the interval leaves out zero, and figures say Worse by Holm's p alone", async () => {
    let stricter = 0;
    for (const seed of [1, 2, 3, 4]) {
      const { train, test } = split(data, { seed });
      for (const comparison of [
        await compare(data, classifiers, { folds: 3, seed }),
        await compare(train, classifiers, { test }),
      ]) {
        for (const measure of ["hierarchicalF", "hLoss", "macroF1", "brierScore"]) {
          const [tests, [, ...others]] = [comparison.tests({ measure }).rows, comparison.differences(measure).rows];
          expect(tests.map(({ p }) => p < 0.05)).toEqual(others.map(({ low, high }) => low * high > 0));
          const traces = plot.comparison(comparison, { measure }).data;
          const red = traces.find(({ name }) => name === "Worse")?.marker.color;
          const marked = traces
            .filter(({ marker, xaxis }) => red && xaxis && marker?.color === red)
            .flatMap(({ y }) => y);
          expect(marked).toEqual(tests.flatMap(({ pHolm }, i) => (pHolm < 0.05 ? [i + 1] : [])));
          stricter += tests.filter(({ p, pHolm }) => p < 0.05 && pHolm >= 0.05).length;
        }
      }
    }
    expect(stricter).toBeGreaterThan(0);
  });

  test("on a small test set, the test of a mean is the paired t-test of the rows, whatever the seed", async () => {
    const { train, test } = split(data, { test: 0.5 });
    const pair = { local: classifiers.local, stiff: classifiers.stiff };
    for (const seed of [1, 2]) {
      const comparison = await compare(train, pair, { test, seed, measure: "hLoss" });
      const [one, other] = Object.values(comparison.reports).map(({ examples }) => examples.rows);
      const gaps = one.map(({ hLoss }, row) => hLoss - other[row].hLoss);
      const p = pValue(mean(gaps), standardDeviation(gaps) / Math.sqrt(gaps.length), gaps.length - 1);
      expect(p).toBeLessThan(1);
      expect(comparison.tests().rows[0].p / p).toBeCloseTo(1, 8);
    }
  });

  test("a figure without its notes explains a triangle in its legend", async () => {
    const close = { a: local(1), b: local(1.2), c: local(1.4), baseline: classifiers.baseline };
    const figure = plot.comparison(await compare(data, close, { folds: 3, measure: "brierScore" }));
    const legend = (heading) => figure.laidOut({ width: 85, heading }).data.map(({ name }) => name);
    expect(legend(false)).toContain("Far off the scale");
    expect(legend(true)).not.toContain("Far off the scale");
  });
});

describe("the table for a paper", () => {
  test("gives readers mean ± SD with the best in bold, by each measure's direction, and programs the numbers", async () => {
    const comparison = await compare(data, classifiers, { folds: 3 });
    const table = comparison.table({ measures: ["hLoss"], caption: "H-loss & more", label: "tab:h" });
    const at = Object.keys(classifiers).indexOf(comparison.differences("hLoss").rows[0].classifier);
    const [loss, sd] = [comparison.summary.rows[at].hLoss, comparison.spread.rows[at].hLoss];
    expect(table.rows[at]).toEqual({ classifier: Object.keys(classifiers)[at], hLoss: loss, hLossSD: sd });
    const cell = `${loss.toFixed(3)} ± ${sd.toFixed(3)}`;
    expect(table.toMarkdown().match(/(?<=\| \*\*).*(?=\*\*)/g)).toEqual([cell]);
    expect(table.toHTML()).toContain(`<b>${cell}</b>`);
    expect(table.toLatex()).toContain(`\\textbf{${loss.toFixed(3)}$\\pm$${sd.toFixed(3)}}`);
    expect(table.toLatex()).toContain("\\caption{H-loss \\& more}\\label{tab:h}");
    expect(comparison.tests().toLatex()).toMatch(/baseline & \$-\$0\.\d{3} /);
    expect(() => comparison.table({ label: "a}b" })).toThrow(/label may hold only/);
    expect(() => comparison.table({ measures: [] })).toThrow(/at least one measure/);
  });

  test("of tests takes its label from its file, so that two differ", async () => {
    const tests = (await compare(data, classifiers, { folds: 2 })).tests();
    for (const [name, label] of [
      ["tests", "tab:tests"],
      ["h loss%", "tab:h-loss25"],
    ]) {
      const path = join(scratchFolder(), `${name}.tex`);
      await tests.save(path);
      expect(readFileSync(path, "utf8")).toContain(`\\label{${label}}`);
    }
    expect(tests.toLatex()).not.toContain("\\label");
  });

  test("keeps each heading's arrow beside its last word", async () => {
    const latex = (await compare(data, { baseline: classifiers.baseline }, { folds: 2 })).table().toLatex();
    expect(latex.match(/\w+~\$\\(up|down)arrow/g)).toEqual(["F~$\\uparrow", "loss~$\\downarrow", "F1~$\\uparrow"]);
  });

  test("has no SD on a test set", async () => {
    const table = (await compare(data, { baseline: classifiers.baseline }, { test: data })).table();
    expect(table.columns).toEqual(["classifier", "hierarchicalF", "hLoss", "macroF1"]);
    expect(String(table)).not.toContain("±");
  });
});

describe("folds", () => {
  const some = { local: classifiers.local, baseline: classifiers.baseline };

  test("repeats divide the rows afresh, and the reports pool the first", async () => {
    const [once, twice] = [
      await compare(data, some, { folds: 3 }),
      await compare(data, some, { folds: 3, repeats: 2 }),
    ];
    expect(
      twice.folds.rows
        .slice(0, 6)
        .map(({ repeat, fold }) => `${repeat}.${fold}`)
        .join(" "),
    ).toBe("1.1 1.2 1.3 2.1 2.2 2.3");
    expect(twice.folds.rows[3].logLoss).not.toBe(twice.folds.rows[0].logLoss);
    expect(twice.reports.local.summary).toEqual(once.reports.local.summary);
    expect(String(twice)).toContain("2 × 3 folds of 120 rows");
  });

  test("the user's own give what the same folds give when hierlab draws them", async () => {
    const [first, second] = [1, 2].map((seed) => atOnce(assignFolds(data, 3, seed)));
    const named = Array.from(first, (fold) => `part ${[2, 10, 11][fold]}`);
    const run = async (more) => untimed((await compare(data, some, more)).folds);
    expect(await run({ folds: named })).toEqual(await run({ folds: 3 }));
    expect(await run({ folds: [named, second] })).toEqual(await run({ folds: 3, repeats: 2 }));
  });

  test("own folds that part a group are used, with a warning", async () => {
    const grouped = dataset(
      rows.map((row, i) => ({ ...row, pair: i >> 1 })),
      { ...options, group: "pair" },
    );
    await compare(grouped, some, { folds: rows.map((_, i) => (i >> 1) % 2) });
    expect(warnings.join()).not.toContain("several folds");
    await compare(grouped, some, { folds: rows.map((_, i) => i % 2) });
    expect(warnings.join()).toContain("The group of row 0 is in several folds");
  });

  const halves = rows.map((_, i) => i % 2);
  test.each([
    [{ folds: "part" }, /give data.toFrame\(\).column\("part"\).values/],
    [{ folds: [0, 1] }, /each of the 120 rows, but has 2 values/],
    [{ folds: halves.with(7, null) }, /Row 7 has a label, so its fold/],
    [{ folds: halves.map(() => "a") }, /at least two folds/],
    [{ folds: [halves, halves.with(0, 2)] }, /same number of folds, but they have 2, 3/],
    [{ folds: halves, repeats: 2 }, /a list for each repeat/],
    [{ repeats: 0 }, /repeats must be/],
    [{ repeats: 2, test: data }, /repeats or test, but not both/],
  ])("bad folds are refused (%#)", async (more, message) => {
    await expect(compare(data, some, more)).rejects.toThrow(message);
  });
});
