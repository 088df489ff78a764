import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import {
  comparePolicies,
  dataset,
  evaluate,
  Hierarchy,
  labelFrequencies,
  perNode,
  split,
  Table,
  writeUp,
} from "../../../src";
import { seededRandom } from "../../../src/basics/random";
import { withoutWarnings } from "../../../src/basics/warn";
import { resultOf, resultTable } from "../../../src/notebook/analysis/result";

const HOSTILE = `<img src=x onerror="alert(1)">`;

/** Each label has a word of its own, but that of the last is the same as that of the one before. */
function findingsOn(labels, classifier = perNode()) {
  const random = seededRandom(1);
  const rows = Array.from({ length: 600 }, () => {
    const at = Math.floor(random() * labels.length);
    return { label: labels[at], text: `word${Math.min(at, labels.length - 2)} noise${Math.floor(random() * 9)}` };
  });
  const { train, test } = split(dataset(rows, { labels: "label", text: ["text"] }));
  return withoutWarnings(async () => {
    const [model, comparison] = [await classifier.fit(train), await comparePolicies(train, { test })];
    const findings = await writeUp({ model, report: evaluate(model, test), train, test, comparison });
    return { findings, comparison, test, answer: String(findings.answer).replace(/\s+/g, " ") };
  });
}

test("where policies tie none is called best, and the confused classes are named and linked as text", async () => {
  const { findings, answer, test } = await findingsOn(["a/x", "a/y", "b/z", `b/${HOSTILE}`]);
  expect(answer).toContain("None is shown to be better");
  expect(answer).toMatch(/commonest confusion is “(z|<img.*?)” taken for “(z|<img.*?)”/);
  const page = JSDOM.fragment(
    Object.values(findings)
      .map((part) => part.richForms()["text/html"])
      .join(""),
  );
  expect(page.querySelector("img")).toBeNull();
  const linked = [...page.querySelectorAll("a")].map(({ href }) => decodeURIComponent(href.split("#node=")[1]));
  expect(linked).toContain(`b/${HOSTILE}`);
  expect(test.hierarchy.nodes).toEqual(expect.arrayContaining(linked));
});

test("the policies that are called worse are those that the corrected tests find so", async () => {
  const { findings, comparison } = await findingsOn(["a", "a/x", "a/y", "b", "b/w", "b/v", "c/u", "c/t"]);
  const worse = comparison.tests().rows.filter(({ pHolm }) => pHolm < 0.05);
  const called = Array.from(String(findings.policies).matchAll(/^(\S+) +[\d.]+ +worse *$/gm), ([, policy]) => policy);
  expect(called.length).toBeGreaterThan(0);
  expect(called.sort()).toEqual(worse.map(({ classifier }) => classifier).sort());
});

test("a model that is no better than the baseline is not recommended", async () => {
  const { answer } = await findingsOn(["a/x", "a/y", "b"], labelFrequencies());
  expect(answer).toMatch(/do not show that the model is better than the baseline.*before relying on this model/);
});

test("with several labels a row, the baseline still gives an answer", async () => {
  const rows = ["a/x;b", "a/x;b", "a/y", "c", "d", "e", "f"].map((label, x) => ({ label, x }));
  const data = dataset(rows, { labels: "label", multiple: ";" });
  const result = await resultOf(evaluate(await labelFrequencies().fit(data), data), data);
  expect(result.subsetAccuracy.baseline).toBeCloseTo(2 / 7);
  expect(result.hierarchicalF.baseline).toBeGreaterThan(0.3);
});

/** A model that always answers "big", since nothing tells the two small classes from it. */
async function lopsided(labels, parts) {
  const counts = { big: 40, rare: 3, rarer: 2, ...labels };
  const rows = Object.entries(counts).flatMap(([label, rows]) =>
    Array(rows).fill({ label, x: Number(label in labels) }),
  );
  const data = dataset(rows, { labels: "label", features: ["x"] });
  return withoutWarnings(async () => {
    const [model, comparison] = [await perNode().fit(data), await comparePolicies(data, { test: data })];
    const findings = await writeUp({
      model,
      report: evaluate(model, data),
      train: data,
      test: data,
      comparison,
      ...parts,
    });
    return Object.values(findings).join(" ").replace(/\s+/g, " ");
  });
}

test("small classes that are never found are named, and the advice is to check the most doubtful labels first", async () => {
  const doubt = (_, row) => ({ row, given: "rare", suggested: "big", doubt: 0.95, level: 1 });
  const parts = { suspects: new Table(Array.from({ length: 20 }, doubt)), saved: { file: "m.hierlab", rows: 1 } };
  const words = await lopsided({ apart: 40 }, parts);
  expect(words).toContain("Of the classes with 5 or more test rows, the weakest is “big”");
  expect(words).toContain("2 classes with fewer than 5 test rows are never found: “rare” and “rarer”.");
  expect(words).toMatch(/ big 5 0\.94 rare /);
  expect(words).toMatch(/Check the 15 most doubtful labels.* Otherwise go on through the 20 .*Label new rows/);
  expect(await lopsided({}, parts)).not.toMatch(/Check the|Label new rows/);
});

test("a doubtful row's labels are kept apart although their names hold commas", async () => {
  const suspects = new Table([{ row: 0, given: "rare; pots, pans", suggested: "big", doubt: 0.95, level: 1 }]);
  expect(await lopsided({ "pots, pans": 40 }, { suspects })).toContain(" 0 rare · pots, pans big");
});

test("in a taxonomy that the rows only partly use, each count is of the classes that it speaks of", async () => {
  const declared = Hierarchy.fromPaths(["a/x", "a/y", "a/z", "b/v", "b/w", "c/alone"]);
  const rowsOf = (labels) =>
    dataset(
      labels.flatMap((label, x) => Array(12).fill({ label, x })),
      { labels: "label", features: ["x"], hierarchy: declared },
    );
  const [train, test] = [rowsOf(["a/x", "a/y", "b/v"]), rowsOf(["a/x", "a/y", "b/v", "b/w"])];
  const words = await withoutWarnings(async () => {
    const [model, comparison] = [await perNode().fit(train), await comparePolicies(train, { test })];
    const findings = await writeUp({ model, report: evaluate(model, test), train, test, comparison });
    return Object.values(findings).join(" ").replace(/\s+/g, " ");
  });
  expect(words).toContain("1 of the 4 labels in use has fewer than 10 training rows");
  expect(words).toMatch(/classes tested right \(%\) [─ ]+ 1 2 [\d.]+ 2 4 /);
  expect(words).toContain("has seen no example: 4.");
});

test("a perfect result on a few rows is given no interval", async () => {
  const data = dataset(
    ["a", "a", "b", "b"].map((label) => ({ label, x: Number(label === "a") })),
    { labels: "label", features: ["x"] },
  );
  const result = await resultOf(evaluate(await perNode().fit(data), data), data);
  expect(resultTable(result, 4).rows[0]).toMatchObject({ model: 1, "95% interval": null });
});
