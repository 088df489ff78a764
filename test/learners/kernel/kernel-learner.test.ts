import { join } from "node:path";
import { expect, test } from "vitest";
import { flat, loadModel, perLevel, perNode, perParent } from "../../../src/training";
import { dataset } from "../../../src/data";
import { kernelLearner, logistic } from "../../../src/learners";
import { policies } from "../../../src/policies";
import { seededRandom } from "../../../src/basics/random";
import { threadCounts } from "../../../src/runners/threads/pool";
import { scratchFolder } from "../../support/scratch";
import { captureWarnings } from "../../support/warnings";

const here = { threads: 1 };

/** A disc and the ring around it, each cut into opposite quadrants: no straight line separates any two classes. */
function ringRows(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const inside = random() < 0.5;
    const [radius, angle] = [(inside ? 0.5 : 1.5) + 0.5 * random(), 2 * Math.PI * random()];
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return { x, y, label: `${inside ? "disc" : "ring"}/${x * y > 0 ? "even" : "odd"}` };
  });
}

const rings = (count, seed) => dataset(ringRows(count, seed), { labels: "label" });
const [train, unseen] = [rings(200, 1), rings(200, 2)];

function accuracy(model, data) {
  const truth = data.labels.toArray();
  return (
    model
      .predict(data)
      .toArray()
      .filter(([label], row) => label === truth[row][0]).length / data.size
  );
}

function expectClose(actual, expected, tolerance) {
  const wanted = expected.flat();
  expect(actual.flat()).toHaveLength(wanted.length);
  expect(Math.max(...actual.flat().map((value, i) => Math.abs(value - wanted[i])))).toBeLessThan(tolerance);
}

test.each(Object.entries({ perNode, perParent, perLevel, flat }))(
  "%s learns curved boundaries",
  async (_, approach) => {
    const model = await approach({ learner: kernelLearner() }).fit(train, here);
    expect(accuracy(model, unseen)).toBeGreaterThan(0.9);
    expect(model.method).toMatch(/Cauchy kernel.*bandwidth and penalty chosen on held-back training rows/);
  },
);

test("logistic regression cannot learn those boundaries", async () => {
  expect(accuracy(await perNode({ learner: logistic({ C: 1 }) }).fit(train, here), unseen)).toBeLessThan(0.5);
});

test.each(policies)("it works under the %s policy, with rows that stop early", async (policy) => {
  const warnings = captureWarnings();
  const rows = ringRows(300, 3).map((row, i) => (i % 4 === 0 ? { ...row, label: row.label.split("/")[0] } : row));
  const learner = kernelLearner({ bandwidth: 0.5, penalty: 0.3 });
  const model = await perNode({ policy, learner }).fit(dataset(rows, { labels: "label" }), here);
  const [disc, ring] = ["disc", "ring"].map((node) => model.hierarchy.nodes.indexOf(node));
  const truth = unseen.labels.toArray();
  const right = model
    .score(unseen)
    .toArray()
    .filter((s, row) => s[disc] > s[ring] === truth[row][0].startsWith("disc"));
  expect(right.length).toBeGreaterThan(180);
  expect(warnings.filter((warning) => warning.includes("converge"))).toEqual([]);
});

test("landmarks bound the size of the model, and still learn", async () => {
  const model = await perNode({ learner: kernelLearner({ landmarks: 40 }) }).fit(rings(600, 1), here);
  expect(accuracy(model, unseen)).toBeGreaterThan(0.9);
  expect(model.method).toContain("40 landmarks past 40 rows");
  expect(model.state.fitted.parts.map((part) => part.centres.length)).toEqual([40, 40, 40]);
  expect(model.state.fitted.prepared.centres.matrix.rows).toBeLessThanOrEqual(120);
});

test("it learns from words and categories that matter only together", async () => {
  const random = seededRandom(1);
  const pick = (words) => words[Math.floor(random() * words.length)];
  const rows = Array.from({ length: 240 }, () => {
    const [word, colour] = [pick(["warm", "cold"]), pick(["red", "blue"])];
    const label = (word === "warm") === (colour === "red") ? "usual" : "odd";
    return { note: `${pick(["a", "one", "the"])} ${word} ${pick(["day", "room", "sea"])}`, colour, label };
  });
  const make = (some) => dataset(some, { labels: "label", text: ["note"] });
  const model = await perNode({ learner: kernelLearner() }).fit(make(rows.slice(0, 160)), here);
  expect(accuracy(model, make(rows.slice(160)))).toBe(1);
});

test("scores are probabilities: near the true ones where labels are noisy", async () => {
  const random = seededRandom(1);
  const chance = (x) => 0.1 + 0.8 * Math.exp(-2 * x * x);
  const rows = Array.from({ length: 800 }, () => 4 * random() - 2).map((x) => ({
    x,
    label: random() < chance(x) ? "yes" : "no",
  }));
  const model = await flat({ learner: kernelLearner() }).fit(dataset(rows, { labels: "label" }), here);
  const points = [-1.5, -0.6, 0, 0.6, 1.5];
  const scores = model.score(points.map((x) => ({ x }))).toArray();
  expectClose(
    scores.map((row) => row[model.hierarchy.nodes.indexOf("yes")]),
    points.map(chance),
    0.1,
  );
  for (const [a, b] of scores) expect(a + b).toBeCloseTo(1, 6);
});

test("many columns of noise give no confident score", async () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 200 }, (_, i) => ({
    noise: Array.from({ length: 300 }, random),
    label: i % 2 ? "a" : "b",
  }));
  const data = dataset(rows.slice(0, 100), { labels: "label", vectors: ["noise"] });
  const model = await perNode({ learner: kernelLearner() }).fit(data, here);
  const scores = model.score(rows.slice(100)).toArray().flat();
  expect(scores.reduce((sum, score) => sum + Math.abs(score - 0.5), 0) / scores.length).toBeLessThan(0.1);
});

test("a constant feature gives the label frequencies", async () => {
  captureWarnings();
  const labels = [...Array(5).fill("gift"), ...Array(3).fill("book/novel"), ...Array(2).fill("book/atlas")];
  const data = dataset(
    labels.map((label) => ({ x: 1, label })),
    { labels: "label" },
  );
  const model = await perNode({ learner: kernelLearner() }).fit(data, here);
  expectClose(model.score([{ x: 1 }]).toArray(), [0.5, 0.5, 0.3, 0.2], 1e-3);
});

test("with one row a class nothing can be held back, yet each row is recognised", async () => {
  const data = dataset(
    ["a", "b", "c"].map((label, x) => ({ x, label })),
    { labels: "label" },
  );
  const model = await perNode({ learner: kernelLearner() }).fit(data, here);
  expect(accuracy(model, data)).toBe(1);
  expect(model.method).not.toContain("chosen");
});

test("a row of weight 2 gives the same model as the row twice in one group", async () => {
  const rows = ringRows(90, 1).map((row, id) => ({ ...row, id, weight: id % 3 === 0 ? 2 : 1 }));
  const fit = (some, options) =>
    perNode({ learner: kernelLearner({ penalty: 0.1 }) }).fit(
      dataset(some, { labels: "label", group: "id", ...options }),
      here,
    );
  const weighted = await fit(rows, { weight: "weight" });
  const repeated = await fit(
    rows.flatMap((row) => Array(row.weight).fill(row)),
    { ignore: ["weight"] },
  );
  expectClose(weighted.score(unseen).toArray(), repeated.score(unseen).toArray(), 1e-3);
});

test.each([1e-9, 1e9])("weights that are all %d change nothing", async (weight) => {
  const data = dataset(
    ringRows(200, 1).map((row) => ({ ...row, weight })),
    { labels: "label", weight: "weight" },
  );
  const classifier = perNode({ learner: kernelLearner() });
  const [weighted, plain] = [await classifier.fit(data, here), await classifier.fit(train, here)];
  expectClose(weighted.score(unseen).toArray(), plain.score(unseen).toArray(), 1e-3);
});

test("a row scores the same alone, in a batch, and after saving and loading", async () => {
  const withNotes = (rows) => rows.map((row, i) => ({ ...row, note: `word${i % 5} word${i % 3}` }));
  const data = dataset(withNotes(ringRows(150, 1)), { labels: "label", text: ["note"] });
  const model = await perParent({ learner: kernelLearner({ landmarks: 100 }) }).fit(data, here);
  const rows = [...withNotes(ringRows(70, 2)), { x: 1e30, y: null, note: "" }];
  const together = model.score(rows).toArray();
  expect(together.flat().every((score) => score >= 0 && score <= 1)).toBe(true);
  expect(rows.map((row) => model.score([row]).toArray()[0])).toEqual(together);
  const path = join(scratchFolder(), "rings.hierlab");
  await model.save(path);
  expect((await loadModel(path)).score(rows).toArray()).toEqual(together);
});

test("a fit stops when it is aborted", async () => {
  const controller = new AbortController();
  const options = { ...here, signal: controller.signal, onProgress: () => controller.abort() };
  await expect(perNode({ learner: kernelLearner() }).fit(train, options)).rejects.toThrow(/abort/i);
});

test.each([
  [{ bandwith: 1 }, /no option "bandwith".*bandwidth/],
  [{ bandwidth: 0 }, /bandwidth must be a number that is at least 0.05/],
  [{ penalty: "1" }, /penalty must be a number/],
  [{ landmarks: 2.5 }, /landmarks must be a whole number/],
  [{ landmarks: 1e6 }, /at most 20000/],
])("the options %j are refused", (options, message) => {
  expect(() => kernelLearner(options)).toThrow(message);
});

test("threads give the same model as one thread", async () => {
  const classifier = perNode({ learner: kernelLearner({ bandwidth: 0.5, penalty: 0.1 }) });
  const random = seededRandom(1);
  const rows = ringRows(1500, 1).map((row) => ({ ...row, wide: Array.from({ length: 100 }, random) }));
  const data = dataset(rows, { labels: "label", vectors: ["wide"] });
  const threaded = await classifier.fit(data, { threads: 2 });
  expect(threadCounts().idle + threadCounts().busy).toBeGreaterThan(0);
  expect(threaded.state.fitted).toEqual((await classifier.fit(data, here)).state.fitted);
});

test("the trials that choose the kernel move the progress in even steps", async () => {
  const reports = [];
  await flat({ learner: kernelLearner() }).fit(rings(200, 1), { ...here, onProgress: (now) => reports.push(now) });
  const done = reports.filter(({ message }) => message === "Choosing the kernel").map((report) => report.done);
  expect(done.at(-1)).toBeGreaterThan(40);
  expect(Math.max(...done.slice(1).map((percent, i) => percent - done[i]))).toBeLessThan(5);
});
