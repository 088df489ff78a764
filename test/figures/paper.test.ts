import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { comparePolicies, Hierarchy, logistic, plot, rankTest } from "../../src";
import { everyFigure, randomReport, wolfReport, wolves } from "../support/figures";
import { scratchFolder } from "../support/scratch";
import { captureWarnings } from "../support/warnings";
import { randomRows } from "../training/examples";

/** In points, when the figure is that many millimetres wide. */
function smallestText({ layout }, width) {
  return (10 * (width / 25.4) * 72) / layout.width;
}

describe.each([85, 180])("at %i mm", (width) => {
  const large = randomReport({ size: 300, dag: true, name: (node) => `regulation of some long process ${node}` });
  const makers = [everyFigure(wolfReport(), "Wolf"), everyFigure(large)].flatMap(Object.entries);

  test("every kind of figure keeps text of 7 pt, and fits a sheet", async () => {
    captureWarnings();
    const compared = await comparePolicies(randomRows(1).data, { folds: 2, learner: logistic({ C: 1 }) });
    const others = {
      comparison: () => plot.comparison(compared),
      heatmap: () => plot.heatmap(compared),
      ranks: () => plot.ranks(rankTest({ x: { a: 1, b: 2 }, y: { a: 1, b: 3 } })),
      learningCurve: () => plot.learningCurve([{ classifier: "a", rows: 5, value: 0.5 }]),
    };
    const misfits = [...makers, ...Object.entries(others)].flatMap(([kind, make]) => {
      const figure = make().laidOut({ width });
      const height = (width * figure.layout.height) / figure.layout.width;
      return smallestText(figure, width) > 6.99 && height < 250 ? [] : [[kind, figure.layout.width, height]];
    });
    expect(misfits).toEqual([]);
  });
});

test("a PDF has the width asked for, embeds its font and holds no bitmap", async () => {
  const path = join(scratchFolder(), "figure.pdf");
  await plot.confusion(wolfReport()).save(path, { width: 85 });
  const pdf = readFileSync(path, "latin1");
  expect(Number(/MediaBox \[0 0 ([\d.]+)/.exec(pdf)[1])).toBeCloseTo((85 / 25.4) * 72, 3);
  expect(pdf).toMatch(/\/FontFile2/);
  expect(pdf).toMatch(/\/ToUnicode/);
  expect(pdf).not.toMatch(/\/Subtype \/Image|Helvetica/);
});

test("saving at a width keeps the user's changes, and leaves the figure as it was", async () => {
  const path = join(scratchFolder(), "figure.svg");
  const figure = plot.levels(wolfReport());
  figure.layout.yaxis.title.text = "My own axis";
  const before = JSON.stringify(figure);
  await figure.save(path, { width: 85, heading: false });
  expect(readFileSync(path, "utf8")).toMatch(/ width="85mm"[^]*My own axis/);
  expect(readFileSync(path, "utf8")).not.toMatch(/by level|Each point/);
  expect(JSON.stringify(figure)).toBe(before);
  expect(plot.levels(wolfReport()).layout.width).toBe(figure.layout.width);
});

test("what a saved figure cannot show is warned of", async () => {
  const [warnings, path] = [captureWarnings(), join(scratchFolder(), "figure.pdf")];
  const { hierarchy } = randomReport({ size: 200 });
  await plot.hierarchy(Hierarchy.fromPaths(["漢/ą"])).save(path);
  await plot.hierarchy(hierarchy, { limit: 150 }).save(path, { width: 85, heading: false });
  expect(warnings.join("\n")).toMatch(/font lacks 漢, so[^]*mm tall[^]*caption: Showing 150 of 200 nodes/);
});

test.each([
  [{ width: 8.5 }, /width, in millimetres, must be a number that is at least 70/],
  [{ height: 50 }, /no option "height"/],
])("bad options %# are refused", async (options, message) => {
  await expect(plot.hierarchy(wolves).save(join(scratchFolder(), "figure.pdf"), options)).rejects.toThrow(message);
});
