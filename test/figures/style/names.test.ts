import { expect, test } from "vitest";
import { assess, dataset, Hierarchy, labels, plot, surveys } from "../../../src";
import { literal } from "../../../src/figures/style/literal";

const textsOf = (figure) => figure.data.flatMap(({ text, labels }) => text ?? labels ?? []);

test("long names that differ only in the middle keep their codes, and use the whole width", () => {
  const name = (kind) =>
    `Meat and edible offal; of the poultry of heading no. 0105, ${kind}, not cut in pieces, fresh or chilled`;
  const records = [
    ["020711", "fowls"],
    ["020724", "turkeys"],
  ].map(([code, kind]) => ({ code, name: name(kind), x: 1 }));
  const data = dataset(records, { labels: "code", prefixes: [6], names: "name", features: ["x"] });
  const texts = textsOf(plot.nodeMetrics(assess(data.labels, data.labels))).join();
  expect(texts).toContain(`020711 ${name("fowls")}`);
  expect(texts).toContain(`020724 ${name("turkeys")}`);
});

test("a right-to-left name is isolated from the numbers beside it, even when it is cut", () => {
  const truth = labels(Hierarchy.fromPaths(["טלפון 5G", "TV"]), ["טלפון 5G", "TV"]);
  expect(textsOf(plot.nodeMetrics(assess(truth, truth))).join()).toContain("\u2068טלפון 5G\u2069 <span");
  expect(literal("\u2068هاتف")).toBe("\u2068هاتف\u2069");
  expect(literal("TV")).toBe("TV");
});

test("inner nodes are hollow in plot.support, and the double arrows of plot.policies are large", () => {
  const truth = labels(surveys.wolfTree, ["Dog", "Cat"]);
  expect(plot.support(assess(truth, truth)).data[1].marker.symbol).toBe("diamond-open");
  expect(textsOf(plot.policies(surveys.wolfTree, "Wolf")).join()).toContain('font-size:17px">⇓');
});
