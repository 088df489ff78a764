import { join } from "node:path";
import { expect, test } from "vitest";
import * as hierlab from "../../src";
import { scratchFolder } from "../support/scratch";

const { compare, dataset, datasets, decoders, evaluate, Hierarchy, labelFrequencies, plot } = hierlab;

test("a function that takes no options refuses them, and does not ignore them", async () => {
  const data = dataset(
    Array.from({ length: 12 }, (_, i) => ({ x: i % 5, label: i % 2 ? "a/b" : "a/c" })),
    { labels: "label" },
  );
  const model = await labelFrequencies().fit(data);
  const report = evaluate(model, data);
  const comparison = await compare(data, { one: labelFrequencies(), two: labelFrequencies() }, { folds: 2 });
  const figure = plot.hierarchy(data.hierarchy);
  const path = (name) => join(scratchFolder(), name);
  const calls = [
    [comparison, "differences", "hLoss"],
    ...["toCSV", "toMarkdown", "toLatex", "toHTML"].map((name) => [report.nodes, name]),
    [report.nodes, "save", path("a.csv")],
    [figure, "save", path("a.svg")],
    [figure, "toSVG"],
    [plot, "reliability", report],
    [plot, "depthAccuracy", report],
    ...["topDown", "bestPath", "likeliest"].map((name) => [decoders, name]),
    [decoders, "threshold", 0.5],
    [datasets, "animals"],
    [datasets, "foods"],
    [Hierarchy, "fromEdges", [["a", "b"]]],
    [hierlab, "labelFrequencies"],
    [hierlab, "scores", data.hierarchy, []],
    [hierlab, "exampleSets", data, "b", "siblings"],
    [model, "save", path("a.hierlab")],
    [hierlab, "misclassified", report, data, "b"],
    [hierlab, "writeHierarchy", data.hierarchy, path("a.txt")],
  ];
  for (const [owner, name, ...given] of calls) {
    await expect(async () => owner[name](...given, { against: "x" })).rejects.toThrow(
      `${name} has no option "against"`,
    );
  }
  expect([0.3, 0.5].map(decoders.threshold)).toHaveLength(2);
});
