import { Hierarchy, assess, dataset, decoders, labels, plot, scores } from "../../src";
import { randomCases } from "./random-cases";

export const wolves = Hierarchy.fromPaths(["Reptile/Snake", "Reptile/Lizard", "Mammal/Cat", "Mammal/Wolf/Dog"]);

/** Eight rows, small enough to count by hand. Lizard is true once and never predicted. */
export function wolfReport(options = {}) {
  const truth = ["Dog", "Dog", "Wolf", "Cat", "Cat", "Snake", "Snake", "Lizard"];
  const predicted = ["Dog", "Cat", "Wolf", "Cat", "Mammal", "Snake", "Cat", "Snake"];
  const given = [
    { Mammal: 1, Wolf: 0.875, Dog: 0.75, Cat: 0.125 },
    { Mammal: 1, Wolf: 0.375, Dog: 0.25, Cat: 0.625 },
    { Mammal: 0.875, Wolf: 0.75, Dog: 0.25, Reptile: 0.125 },
    { Mammal: 1, Cat: 1 },
    { Mammal: 0.75, Cat: 0.375, Wolf: 0.25, Reptile: 0.25 },
    { Reptile: 1, Snake: 0.875, Lizard: 0.125 },
    { Mammal: 0.625, Cat: 0.625, Reptile: 0.375, Snake: 0.375 },
    { Reptile: 0.875, Snake: 0.625, Lizard: 0.25, Mammal: 0.125 },
  ];
  return assess(labels(wolves, truth), labels(wolves, predicted), { scores: scores(wolves, given), ...options });
}

/** A seeded report on a bushy hierarchy, with one label a row in a tree and two in a DAG. */
export function randomReport({ size, dag = false, name = (node) => `node ${node}` }) {
  const { below, random, labels: randomLabels } = randomCases(size);
  const hierarchy = Hierarchy.fromEdges(
    Array.from({ length: size }, (_, node) => {
      const parents =
        node < 3 ? [null] : Array.from({ length: dag && random() < 0.3 ? 2 : 1 }, () => name(below(node / 3)));
      return parents.map((parent) => [parent, name(node)]);
    }).flat(),
  );
  const truth = randomLabels(hierarchy, { rows: 150, most: dag ? 2 : 1 });
  const given = scores(
    hierarchy,
    truth.toArray().map((ids) => {
      const likely = [...ids, hierarchy.nodes[below(size)]].flatMap((id) => [id, ...hierarchy.ancestors(id)]);
      return Object.fromEntries(likely.map((id) => [id, 0.3 + 0.7 * random()]));
    }),
  );
  return assess(truth, decoders.threshold(0.5)(given), { scores: given });
}

/** Makers of every kind of figure, on one report. */
export function everyFigure(report, node = report.hierarchy.nodes[0]) {
  const { hierarchy, truth, predicted } = report;
  const rows = () => truth.toArray().map(([label], x) => ({ label, x }));
  return {
    hierarchy: () => plot.hierarchy(hierarchy),
    policies: () => plot.policies(hierarchy, node),
    exampleCounts: () => plot.exampleCounts(dataset(rows(), { labels: "label", hierarchy, features: ["x"] })),
    tree: () => plot.nodeMetrics(report, { metric: "precision" }),
    icicle: () => plot.nodeMetrics(report, { kind: "icicle" }),
    sunburst: () => plot.nodeMetrics(report, { kind: "sunburst" }),
    bars: () => plot.nodeMetrics(report, { kind: "bars" }),
    support: () => plot.support(report),
    levels: () => plot.levels(report),
    confusion: () => plot.confusion(report, node),
    precisionRecall: () => plot.precisionRecall(report),
    reliability: () => plot.reliability(report),
    depthAccuracy: () => plot.depthAccuracy(report),
    automation: () => plot.automation(report),
    path: () => plot.path(report, 1),
    hLoss: () => plot.hLoss(truth, predicted, { row: 1 }),
  };
}

export function traceNamed(figure, name) {
  return figure.data.find((trace) => trace.name === name);
}

/** The bold heading of each of a trace's hover labels, which is a node's name. */
export function hovered(trace) {
  return trace.hovertext.map((text) => /<b>(.*?)<\/b>/.exec(text)[1]);
}
