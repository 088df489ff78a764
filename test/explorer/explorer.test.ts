import { join } from "node:path";
import { expect, test } from "vitest";
import {
  assess,
  compare,
  dataset,
  evaluate,
  explore,
  flat,
  forest,
  Hierarchy,
  labels,
  logistic,
  perNode,
  Table,
} from "../../src";
import { Atlas } from "../../src/explorer/atlas";
import { nodeTitles, titleText } from "../../src/hierarchy/titles";
import { MARKUP, workedExample } from "../support/explored";
import { scratchFolder } from "../support/scratch";

const { data, report } = workedExample();
const { snapshot } = explore(report, { data, train: data });
const at = (id) => snapshot.ids.indexOf(id);
const named = (tallies) => tallies.map(([node, rows]) => [snapshot.ids[node] ?? null, rows]);
const [{ misses, falseAlarms, confusions }] = snapshot.results;

test("a node's confusions reach across the hierarchy, and an inner node's stay at its level", () => {
  expect(named(misses.confusedWith[at("cat")])).toEqual([
    ["dog", 2],
    ["טלפון 5G", 1],
  ]);
  expect(named(misses.confusedWith[at("pets")])).toEqual([["goods", 1]]);
  expect(named(misses.confusedWith[at("dog")])).toEqual([["pets", 1]]);
  expect(named(falseAlarms.confusedWith[at("dog")])).toEqual([["cat", 2]]);
  expect(confusions[0]).toEqual([at("cat"), at("dog"), 2]);
});

test("a mistake is the node's own unless an ancestor was wrong too", () => {
  expect([misses.count[at("cat")], misses.own[at("cat")]]).toEqual([3, 2]);
  expect(named(misses.beganAt[at("cat")])).toEqual([["pets", 1]]);
  expect(named(falseAlarms.beganAt[at("טלפון 5G")])).toEqual([["goods", 1]]);
});

test("the most confident mistakes come first", () => {
  const [{ missed, extra, found, worst }] = snapshot.sample.picks;
  expect(missed[at("cat")]).toEqual([
    [2, 0.1],
    [3, 0.15],
    [1, 0.2],
  ]);
  expect(extra[at("dog")]).toEqual([
    [2, 0.8],
    [1, 0.6],
  ]);
  expect(found[at("cat")]).toEqual([[0, 0.9]]);
  expect(worst.map(([row]) => row)).toEqual([2, 3, 1]);
});

test("a row keeps the number that it had before the data was split", () => {
  const part = data.take([0, 1, 2, 3]).take([3, 1]);
  const { sample } = explore(assess(part.labels, labels(part.hierarchy, ["dog", "dog"])), { data: part }).snapshot;
  expect(sample.picks[0].missed[at("cat")].map(([row]) => row)).toEqual([3, 1]);
  expect(sample.rows).toEqual({ 1: snapshot.sample.rows[1], 3: snapshot.sample.rows[3] });
});

test("only the features of rows are held, and without data no row is", () => {
  const html = (options) => explore(report, options).richForms()["text/html"];
  expect(html({ data })).toContain("guards the house");
  expect(html({ data })).not.toContain("private guards");
  expect(html({ train: data })).not.toContain("guards the house");
});

test("fewer rows are kept for each node where they would be too large", () => {
  const records = Array.from({ length: 8000 }, (_, i) => ({
    label: `n${i % 400}`,
    text: `${i} ${"word ".repeat(200)}`,
  }));
  const large = dataset(records, { labels: "label", text: ["text"] });
  const wrong = labels(
    large.hierarchy,
    records.map((_, i) => `n${(i * 7 + (i >> 5) + 1) % 400}`),
  );
  const { sample } = explore(assess(large.labels, wrong), { data: large }).snapshot;
  expect(sample.quota).toBeLessThan(10);
  expect(sample.picks[0].missed.every(({ length }) => length === sample.quota)).toBe(true);
  expect(JSON.stringify(sample).length).toBeLessThan(2e6);
});

test.each([logistic({ C: 1 }), forest({ trees: 5 })])(
  "the features are the model's own strongest, with $kind",
  async (learner) => {
    const twice = data.take([...Array(14).keys()].map((row) => row % 7));
    const model = await perNode({ learner }).fit(twice);
    const { features, ids } = explore(evaluate(model, data), { model }).snapshot;
    const expected = model.strongestFeatures("cat", { top: 8 }).rows.map(({ feature }) => feature);
    expect(expected.length).toBeGreaterThan(0);
    expect(features.weights[ids.indexOf("cat")].map(([feature]) => features.names[feature])).toEqual(expected);
  },
);

test("a comparison has each classifier's results, the best first", async () => {
  const learner = logistic({ C: 10 });
  const comparison = await compare(
    data,
    { weak: flat({ learner: logistic({ C: 1e-4 }) }), good: perNode({ learner }) },
    { test: data },
  );
  const { results, ids } = explore(comparison, { data }).snapshot;
  expect(results.map(({ name }) => name)).toEqual(["good", "weak"]);
  for (const { name, values } of results) {
    const { f1 } = comparison.reports[name].nodes.rows.find(({ node }) => node === "cat");
    expect(values.f1[ids.indexOf("cat")]).toBeCloseTo(f1, 5);
  }
});

test("without its scripts the output is a summary, in which users' text stays text", () => {
  const html = explore(report, { data }).richForms()["text/html"];
  expect(html).not.toContain(MARKUP);
  expect(html.match(/<\/script/g)).toHaveLength(2);
  expect(html.replace(/<script[^]*?<\/script>/g, "")).toMatch(/commonest confusions[^]*>cat<[^]*>dog<[^]*>2</);
  expect(html.length).toBeLessThan(150_000);
  expect(String(explore(report))).toMatch(/cat +dog +2/);
});

test("search ignores case and accents, and puts an exact match before a partial one", () => {
  const found = (query) => new Atlas(snapshot).search(query).map((node) => snapshot.ids[node]);
  expect(found("BRULEE creme")).toEqual(["=Crème brûlée"]);
  expect(found("creme_ \tbrulee")).toEqual(["=Crème brûlée"]);
  expect(found("g")[0]).toBe("goods");
  expect(found(" dog ")).toEqual(["dog"]);
  expect(found("zebra")).toEqual([]);
});

test("a title has the code and the name, and a bare code shows what is under it", () => {
  const titles = ({ nodes, names, graph }) => nodeTitles(nodes, names, graph).map(titleText);
  const records = [
    ["111", "Legislators"],
    ["112", "Chefs"],
  ].map(([code, name]) => ({ code, name, x: 1 }));
  const { hierarchy } = dataset(records, { labels: "code", prefixes: [2, 3], names: "name", features: ["x"] });
  expect(titles(hierarchy)).toEqual(["11 (Chefs · Legislators)", "111 Legislators", "112 Chefs"]);
  expect(titles(Hierarchy.fromPaths(["a/other", "b/other", "b/c"])).sort()).toEqual([
    "a",
    "a/other",
    "b",
    "b/other",
    "c",
  ]);
});

test("only the labels in doubt are kept as suspects, several become nodes, and one that is not a node stays text", () => {
  const suspects = new Table([
    { row: 4, text: "meows", given: "emu", suggested: "cat; dog", doubt: 0.95 },
    { row: 1, text: "barks", given: "dog", suggested: "cat", doubt: 0.4 },
    { row: 2, text: "purrs", given: "cat", suggested: "cat", doubt: 0.01 },
  ]);
  expect(explore(report, { suspects }).snapshot.suspects).toEqual([
    { ...suspects.rows[0], suggested: [at("cat"), at("dog")] },
  ]);
  expect(() => explore(report, { suspects: report.nodes })).toThrow("suspectLabels");
});

test("wrong arguments are refused with the way out", async () => {
  expect(() => explore(data)).toThrow(/needs a Report or a Comparison.*evaluate/);
  expect(() => explore(report, { test: data })).toThrow('has no option "test"');
  expect(() => explore(report, { data: data.take([6, 5, 4, 3, 2, 1, 0]) })).toThrow(
    "not the data that the report judged",
  );
  expect(() => explore(report, { model: report })).toThrow("needs a Model");
  await expect(explore(report).save(join(scratchFolder(), "x.png"))).rejects.toThrow("End the path with .html");
});
