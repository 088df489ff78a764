import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  compare,
  comparePolicies,
  customLearner,
  dataset,
  decoders,
  evaluate,
  flat,
  Hierarchy,
  labelFrequencies,
  logistic,
  metrics,
  perNode,
  policies,
  split,
} from "../../../src";
import { atOnce } from "../../../src/basics/work";
import { assignFolds } from "../../../src/data/folds";
import { measureNamed } from "../../../src/measures/catalogue";
import { captureWarnings } from "../../support/warnings";
import { randomRows } from "../../training/examples";

const learner = logistic({ C: 1 });
const classifiers = { local: perNode({ learner }), flat: flat({ learner }), baseline: labelFrequencies() };
const { data, rows, options } = randomRows(1, { size: 120 });
const positions = (folds, keep) => [...folds.keys()].filter((row) => keep(folds[row]));
const untimed = (table) => table.rows.map((row) => ({ ...row, fitSeconds: 0 }));
const leaves = (more = []) =>
  dataset(
    [
      ...Array.from({ length: 48 }, (_, i) => ({ label: ["a/1", "a/2", "b/1", "b/2"][i % 4], x: (i % 4) + i / 30 })),
      ...more,
    ],
    { labels: "label", features: ["x"] },
  );
/** A learner that tells `onFit` of each fit, and answers a half. */
const watched = (onFit) =>
  customLearner({ name: "watched", fit: async (x) => (await onFit(x), 0), predict: (_, x) => x.map(() => [0.5, 0.5]) });

let warnings;
beforeEach(() => void (warnings = captureWarnings()));

describe("over folds", () => {
  test("each fold's measures, their mean and spread, and the pooled report are those of fitting by hand", async () => {
    const { folds, summary, spread, reports } = await compare(data, classifiers, { folds: 3, seed: 7 });
    const foldOf = atOnce(assignFolds(data, 3, 7));
    const losses = [];
    for (const fold of [0, 1, 2]) {
      const held = positions(foldOf, (own) => own === fold);
      const model = await classifiers.flat.fit(data.take(positions(foldOf, (own) => own !== fold)));
      const report = evaluate(model, data.take(held));
      expect(folds.rows[3 + fold]).toMatchObject({ classifier: "flat", fold: fold + 1, rows: 40, ...report.summary });
      expect(reports.flat.scores.take(held).toArray()).toEqual(report.scores.toArray());
      losses.push(report.summary.hLoss);
    }
    const mean = (losses[0] + losses[1] + losses[2]) / 3;
    expect(summary.rows[1].hLoss).toBeCloseTo(mean, 12);
    expect(spread.rows[1].hLoss).toBeCloseTo(Math.hypot(...losses.map((loss) => loss - mean)) / Math.SQRT2, 12);
    expect(reports.flat.truth.toArray()).toEqual(data.labels.toArray());
    expect(reports.flat.method).toMatch(/^Cross-validated on 3 folds of 120 rows, seed 7/);
    expect(summary.columns).toEqual(
      expect.arrayContaining(Object.keys(metrics).filter((name) => !name.endsWith("AtK"))),
    );
  });

  test("the seed decides the results, and the threads do not", async () => {
    const run = async (more) => untimed((await compare(data, classifiers, { folds: 3, ...more })).folds);
    expect(await run({ threads: 1 })).toEqual(await run({ threads: 2 }));
    expect(await run({ seed: 2 })).not.toEqual(await run({}));
  });

  test("no group is both trained on and tested", async () => {
    const grouped = dataset(
      Array.from({ length: 36 }, (_, i) => ({ label: "ab"[i % 2], site: `s${i % 9}`, copy: `s${i % 9}` })),
      { labels: "label", features: ["copy"], group: "site" },
    );
    const sitesSeen = [];
    const learner = watched((x) => sitesSeen.push(new Set(x.map(String)).size));
    const { folds } = await compare(grouped, { one: flat({ learner }) }, { folds: 3 });
    expect([sitesSeen, folds.rows.map(({ rows }) => rows)]).toEqual([Array(3).fill(6), Array(3).fill(12)]);
  });

  test("differences are paired by fold, and taken from the best by the measure's own direction", async () => {
    const comparison = await compare(data, classifiers, { measure: "hLoss" });
    const losses = (name) => comparison.folds.rows.filter((row) => row.classifier === name).map((row) => row.hLoss);
    expect(comparison.best).toBe(comparison.summary.sort("hLoss").rows[0].classifier);
    const paired = losses("baseline").map((loss, fold) => loss - losses(comparison.best)[fold]);
    const mean = paired.reduce((a, b) => a + b) / 5;
    const margin = 2.776445 * (Math.hypot(...paired.map((one) => one - mean)) / 2) * Math.sqrt(1 / 5 + 1 / 4);
    const { difference, low, high } = comparison.summary.rows[2];
    expect([difference, low, high]).toEqual([mean, mean - margin, mean + margin].map((x) => expect.closeTo(x, 5)));
    expect(comparison.differences().rows[0]).toMatchObject({ difference: 0, low: null, high: null });
    expect(comparison.differences("lcaF").rows.at(-1).difference).toBeLessThan(0);
  });

  test("unlabelled rows and a class in one fold only are each warned of once, and rows keep their positions", async () => {
    const { reports } = await compare(
      leaves([
        { label: null, x: 0 },
        { label: "c", x: 9 },
      ]),
      classifiers,
      { folds: 3 },
    );
    expect(warnings.filter((text) => /Left out of compare.s data: 1 row/.test(text))).toHaveLength(1);
    expect(warnings.filter((text) => /true class/.test(text))).toEqual([expect.stringMatching(/one fold only.*"c"/)]);
    expect(reports.local.examples.rows.at(-1)).toMatchObject({ row: 49, truth: ["c"] });
  });

  test("a class that every classifier learns from the taxonomy's words is not said to be a miss", async () => {
    const rows = ["cat", "dog", "cat", "dog", "cat", "dog", "heron"].map((label) => ({ label, title: `a ${label}` }));
    const animals = dataset(rows, { labels: "label", text: ["title"] });
    const { reports } = await compare(animals, { words: flat({ taxonomyRows: true }) }, { folds: 3 });
    expect(reports.words.examples.rows.at(-1)).toMatchObject({ truth: ["heron"], predicted: ["heron"] });
    expect(warnings.filter((text) => /true class/.test(text))).toEqual([]);
  });
});

describe("on a given test set", () => {
  const { train, test: held } = split(data, { test: 0.25 });

  test("the report is evaluate's, under the same decoder and settings", async () => {
    const judging = { decoder: decoders.threshold(0.8), ignore: [data.hierarchy.nodes[0]], costs: "siblings" };
    const { reports, summary, spread } = await compare(train, classifiers, { test: held, ...judging });
    const report = evaluate(await classifiers.local.fit(train), held, judging);
    expect(summary.rows[0]).toMatchObject({ ...report.summary });
    expect([reports.local.method, reports.local.nodes.rows]).toEqual([report.method, report.nodes.rows]);
    expect(spread.rows[0].hLoss).toBeNull();
  });

  test("on 20 rows the interval of a mean is the paired t interval", async () => {
    const few = held.take([...Array(20).keys()]);
    const { reports, best, summary } = await compare(train, classifiers, { test: few, measure: "treeDistance" });
    const [own, theirs] = [reports.baseline, reports[best]].map(({ examples }) => examples.rows);
    const paired = own.map((row, i) => row.treeDistance - theirs[i].treeDistance);
    const mean = paired.reduce((a, b) => a + b) / 20;
    const margin = (2.093024 * Math.hypot(...paired.map((one) => one - mean))) / Math.sqrt(19 * 20);
    expect(margin).toBeGreaterThan(0);
    expect(summary.rows[2].high).toBeCloseTo(mean + margin, 5);
  });

  test("one test group gives no interval", async () => {
    const sites = dataset(
      rows.map((row, i) => ({ ...row, site: i < 100 ? "a" : "b" })),
      { ...options, group: "site" },
    );
    const part = (from, length) => sites.take(Array.from({ length }, (_, i) => from + i));
    const { summary } = await compare(part(0, 100), classifiers, { test: part(100, 20) });
    expect(summary.rows.map(({ low }) => low)).toEqual([null, null, null]);
  });

  test("a class that the training file lacks is a miss, named once", async () => {
    const { nodes } = await compare(leaves(), classifiers, { test: leaves([{ label: "c", x: 9 }]) });
    expect(nodes.rows.filter(({ node }) => node === "c").map(({ recall }) => recall)).toEqual([0, 0, 0]);
    expect(warnings).toEqual([expect.stringMatching(/not in the training rows: "c"/)]);
  });
});

describe("comparePolicies", () => {
  test("fits policies with identical example sets once, and says which they are", async () => {
    const onFit = vi.fn();
    const comparison = await comparePolicies(leaves(), { folds: 2, learner: watched(onFit) });
    expect(Object.keys(comparison.reports)).toEqual(policies);
    expect(comparison.identical).toEqual([policies.slice(0, 2), policies.slice(2, 4), policies.slice(4)]);
    expect(onFit).toHaveBeenCalledTimes(2 * (4 + 6 + 6));
    expect(String(comparison)).toContain("fitted once: exclusive = less-exclusive; less-inclusive = inclusive;");
    expect(comparison.summary.rows.map(({ fellBack }) => fellBack)).toEqual([0, 0, 0, 0, 0, 2, 0]);
    const fellBack = comparison.nodes.rows.filter((row) => row.fellBack === 2);
    expect(fellBack.map(({ node }) => node)).toEqual(["a", "b"]);
    expect(String(comparison.nodes).split("\n")[1]).toMatch(/ hLoss +fellBack$/);
  });

  test("a policy that shared a fit has the results and the method that it would have alone", async () => {
    for (const shape of [
      leaves(),
      dataset(
        rows.map(({ x, colour }) => ({ x, colour })),
        { labels: "colour" },
      ),
    ]) {
      const { reports } = await comparePolicies(shape, { test: shape, learner });
      for (const policy of policies) {
        const alone = evaluate(await perNode({ policy, learner }).fit(shape), shape);
        expect([reports[policy].method, reports[policy].nodes.rows]).toEqual([alone.method, alone.nodes.rows]);
        expect(reports[policy].scores.toArray()).toEqual(alone.scores.toArray());
      }
    }
  });

  test("rows that stop early set policies apart, and what each fold warns of is said once", async () => {
    const stopping = leaves(Array.from({ length: 8 }, (_, i) => ({ label: "ab"[i % 2], x: i })));
    const { identical } = await comparePolicies(stopping, { folds: 4, learner });
    expect(identical).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(/"exclusive-siblings" \(the first of 4 like it\).*gates/)]);
  });
});

test("there is one progress, which never falls and names the fold", async () => {
  const seen = [];
  await compare(data, classifiers, { folds: 2, threads: 1, onProgress: (progress) => seen.push(progress) });
  const done = seen.map((progress) => progress.done);
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect(done.indexOf(100)).toBe(done.length - 1);
  expect(seen.some(({ message }) => message.startsWith("flat, fold 2 of 2"))).toBe(true);
});

test("a signal stops it with its reason, and no further fold is fitted", async () => {
  const controller = new AbortController();
  const onFit = vi.fn(() => controller.abort(new Error("enough")));
  const two = dataset(
    rows.map(({ x }, i) => ({ x, label: "ab"[i % 2] })),
    { labels: "label" },
  );
  const running = compare(two, { one: flat({ learner: watched(onFit) }) }, { signal: controller.signal, threads: 1 });
  await expect(running).rejects.toThrow(/^enough$/);
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(onFit).toHaveBeenCalledTimes(1);
});

test.each([
  ["the measures of a fit", 1],
  ["the blocks of the jackknife", 3],
])("a stop is seen between %s", async (_, stopsAt) => {
  const controller = new AbortController();
  const over = vi.fn(() => (over.mock.calls.length === stopsAt && controller.abort(new Error("enough")), 0));
  for (const name of stopsAt === 1 ? ["hLoss", "logLoss"] : ["hLoss"]) {
    const spy = vi.spyOn(measureNamed(name), "statistic").mockReturnValue({ over });
    onTestFinished(() => spy.mockRestore());
  }
  const options = { test: data, measure: "hLoss", signal: controller.signal };
  await expect(compare(data, { baseline: labelFrequencies() }, options)).rejects.toThrow(/^enough$/);
  await new Promise((resolve) => setImmediate(resolve));
  expect(over).toHaveBeenCalledTimes(stopsAt);
});

test("a fit that fails is named with its fold", async () => {
  const broken = perNode({ learner: watched(() => Promise.reject(new Error("no luck"))) });
  await expect(compare(data, { ...classifiers, broken })).rejects.toThrow(/^"broken", fold 1 of 5: .*no luck/);
});

test("past 100 million scores the reports keep only labels, and the summary still has every measure", async () => {
  const hierarchy = Hierarchy.fromPaths(Array.from({ length: 2000 }, (_, node) => `n${node}`));
  const records = Array.from({ length: 501 }, (_, i) => ({ label: `n${i % 2}`, x: (i % 2) + i / 400 }));
  const wide = dataset(records, { labels: "label", hierarchy });
  const many = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`copy ${i}`, classifiers.local]));
  const comparison = await compare(wide, many, { test: wide, measure: "logLoss" });
  expect(comparison.reports["copy 0"].scores).toBeNull();
  expect(comparison.summary.rows[99]).toMatchObject({ logLoss: expect.any(Number), difference: 0, low: null });
  expect(String(comparison)).toContain("The reports hold no scores");
}, 60_000);

test("a classifier may have any name", async () => {
  const named = Object.fromEntries(["__proto__", "<b>"].map((name) => [name, labelFrequencies()]));
  const comparison = await compare(data, named, { folds: 2 });
  expect(Object.keys(comparison.reports)).toEqual(["__proto__", "<b>"]);
  expect(comparison.richForms()["text/html"]).toContain("&lt;b&gt;");
});

test.each([
  [() => compare(rows, classifiers), /compare needs a Dataset/],
  [() => compare(data, {}), /at least one classifier by name/],
  [() => compare(data, [perNode()]), /at least one classifier by name/],
  [() => compare(data, { a: perNode }), /"a" must be a classifier.*Call it/],
  [async () => compare(data, { a: await labelFrequencies().fit(data) }), /is a fitted model/],
  [() => compare(data, classifiers, { fold: 3 }), /no option "fold".*"folds"/],
  [() => compare(data, classifiers, { folds: 1 }), /folds must be .* at least 2/],
  [() => compare(data, classifiers, { folds: 121 }), /120 rows cannot be divided/],
  [() => compare(data, classifiers, { folds: 3, test: data }), /folds or test, but not both/],
  [() => compare(data, classifiers, { test: 0.25 }), /test option of compare needs a Dataset/],
  [() => compare(data, classifiers, { test: data.take([]) }), /the test data has none/],
  [() => compare(data, classifiers, { measure: "hloss" }), /no measure "hloss".*"hLoss"/],
  [() => compare(data, classifiers, { decoder: "topDown" }), /decoder must be a decoder/],
  [() => compare(data, classifiers, { ignore: ["nowhere"] }), /^ignore.*"nowhere"/],
  [() => comparePolicies(data, { policies: ["cousins"] }), /no policy "cousins"/],
  [() => comparePolicies(data, { policies: [] }), /at least one policy.*but is empty/],
])("bad input %# is refused with the way out", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});

test("options are read at the call, so one object can be changed for the next", async () => {
  const shared = { folds: 2 };
  const told = [];
  const running = [1, 2].map((seed) =>
    compare(data, { baseline: labelFrequencies() }, Object.assign(shared, { seed, onProgress: () => told.push(seed) })),
  );
  const methods = (await Promise.all(running)).map(({ reports }) => reports.baseline.method);
  expect(methods).toEqual([expect.stringContaining("seed 1"), expect.stringContaining("seed 2")]);
  expect(new Set(told)).toEqual(new Set([1, 2]));
});
