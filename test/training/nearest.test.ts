import { expect, test } from "vitest";
import { dataset, modelFromBytes, nearest } from "../../src";
import { sum, upTo } from "../../src/basics/numbers";
import { seededRandom } from "../../src/basics/random";
import { fullRow } from "../../src/matrix/matrix";
import { takeRows } from "../../src/matrix/rows";
import { indexOf } from "../../src/model/forms/nearest/predict";

const titled = (rows, options = {}) => dataset(rows, { labels: "label", text: ["title"], ...options });
const best = (model, title) => model.suggest([{ title }], { top: 1 })[0][0];

/** More classes than a query has candidates. Each word of a title is its class's, its group's or anyone's. */
function noisyTitles(seed, size) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const word = (n) => (Math.imul(n + 1, 2654435761) >>> 0).toString(36).slice(-5);
  return Array.from({ length: size }, () => {
    const k = below(80);
    const next = () => word(random() < 0.35 ? 4 * k + below(4) : random() < 0.3 ? 1000 + (k % 8) : below(320));
    return { label: `g${k % 8}/c${k}`, title: [next(), next(), next()].join(" ") };
  });
}
const rows = noisyTitles(1, 1000);
const model = await nearest().fit(titled(rows));

test("its confidence in new rows is about as high as its accuracy, whether low or high", () => {
  const fresh = noisyTitles(2, 1500);
  const answers = model
    .suggest(fresh, { top: 1 })
    .map(([one], row) => [one.confidence, +(one.code === fresh[row].label)]);
  for (const half of [answers.filter(([p]) => p < 0.5), answers.filter(([p]) => p >= 0.5)]) {
    expect(half.length).toBeGreaterThan(200);
    expect(Math.abs(sum(half.map(([p, isRight]) => p - isRight)) / half.length)).toBeLessThan(0.07);
  }
  expect(sum(answers.map(([, isRight]) => isRight)) / answers.length).toBeGreaterThan(0.3);
});

test("a few rows with several labels do not make it surer of the rest", async () => {
  const some = rows.map((row, i) => (i % 50 === 0 ? { ...row, label: `${row.label};${rows[i + 1].label}` } : row));
  const several = await nearest().fit(titled(some, { multiple: ";" }));
  const fresh = noisyTitles(3, 200);
  const meanConfidence = (fitted) => sum(fitted.suggest(fresh, { top: 1 }).map(([one]) => one.confidence)) / 200;
  expect(meanConfidence(several)).toBeCloseTo(meanConfidence(model), 1);
});

test("a category or a number that says nothing does not drown the text", async () => {
  const random = seededRandom(4);
  const withNoise = (given) => given.map((row) => ({ ...row, flag: random() < 0.5 ? "Y" : "N", age: random() }));
  const noisy = await nearest().fit(titled(withNoise(rows), { features: ["flag", "age"] }));
  const fresh = withNoise(noisyTitles(5, 300));
  const hits = (fitted) =>
    fitted.suggest(fresh, { top: 1 }).filter(([{ code }], row) => code === fresh[row].label).length;
  expect(hits(noisy)).toBeGreaterThan(0.92 * hits(model));
});

test("every class has some chance, so a subtree without candidates still has suggestions", () => {
  const [all] = model.suggest([{ title: rows[0].title + " x" }], { top: 80 });
  expect(all.filter(({ confidence }) => confidence > 0)).toHaveLength(80);
  expect(sum(all.map(({ confidence }) => confidence))).toBeCloseTo(1, 9);
});

test("the index gives the cosines that plain loops give", () => {
  const { examples } = model.state.fitted.prepared;
  const index = indexOf(examples);
  const unit = (vector, length = Math.sqrt(sum(vector, vector))) => vector.map((value) => value / length);
  const vectors = Array.from(upTo(rows.length), (row) => unit(fullRow(examples.matrix, row)));
  const [{ candidates, evidence }] = index.search(takeRows(examples.matrix, Int32Array.of(5)));
  const sign = (name) => evidence[index.signs.indexOf(name)];
  candidates.forEach((k, i) => {
    const own = Array.from(index.members.at(k), (row) => vectors[row]);
    const centroid = own.reduce((total, vector) => total.map((value, j) => value + vector[j]));
    expect(sign("sparse nearest")[i]).toBeCloseTo(Math.max(...own.map((vector) => sum(vector, vectors[5]))), 5);
    expect(sign("sparse centroid")[i]).toBeCloseTo(sum(unit(centroid), vectors[5]), 5);
    expect(sign("coverage")[i]).toBeCloseTo(sum(vectors[5].map((value, j) => (centroid[j] > 0 ? value ** 2 : 0))), 5);
  });
});

test("among many classes, skipping common terms loses no equal example and changes no cosine", async () => {
  const titles = new Set(noisyTitles(6, 600).map(({ title }) => title));
  const many = [...titles].map((title, i) => ({ label: `g${i % 9}/c${i}`, title: `the ${title}` }));
  const fitted = await nearest().fit(titled(many));
  expect(fitted.predict(many).toArray().flat()).toEqual(many.map(({ label }) => label));
  const { examples } = fitted.state.fitted.prepared;
  const index = indexOf(examples);
  const [{ evidence }] = index.search(takeRows(examples.matrix, Int32Array.of(5)));
  const ofBest = (name) => evidence[index.signs.indexOf(name)][0];
  for (const name of ["sparse nearest", "sparse centroid", "coverage"]) expect(ofBest(name)).toBeCloseTo(1, 5);
});

test("a class is crowded if others are like it, and like classes share their votes", async () => {
  const given = Object.entries({ a: "tax clerk", b: "tax adviser", c: "yoga pupil" });
  const { examples } = (await nearest().fit(titled(given.map(([label, title]) => ({ label, title }))))).state.fitted
    .prepared;
  const index = indexOf(examples);
  const [{ candidates, evidence }] = index.search(takeRows(examples.matrix, Int32Array.of(0)));
  const sign = (name) => [0, 1, 2].map((k) => evidence[index.signs.indexOf(name)][candidates.indexOf(k)]);
  const cosine = sign("sparse centroid")[1];
  expect(cosine).toBeGreaterThan(0.1);
  expect(sign("sparse crowding")).toEqual([cosine / 4, cosine / 4, 0].map((value) => expect.closeTo(value, 5)));
  const [a, b] = sign("sparse vote");
  expect(sign("sparse shared vote")).toEqual(
    [a + cosine * b, b + cosine * a, 0].map((value) => expect.closeTo(value, 5)),
  );
});

test("a query that equals an example gets its label, however many others are close", async () => {
  const crowd = Array.from({ length: 300 }, (_, i) => ({
    label: `sales/c${i % 60}`,
    title: `assistant manager ${i % 7}`,
  }));
  const lone = [
    { label: "office/a", title: "manager assistant" },
    { label: "office/b", title: "assistant manager" },
    { label: "office", title: "manager" },
    { label: "code/c", title: "C++ coder" },
    { label: "code/d", title: "C# coder" },
  ];
  const fitted = await nearest().fit(titled([...crowd, ...lone]));
  for (const given of [lone, lone.map(({ title }) => ({ title: title.toUpperCase() }))]) {
    expect(fitted.predict(given).toArray().flat()).toEqual(lone.map(({ label }) => label));
  }
});

test("an equal example is found when more classes share its text, and its number, than there are candidates", async () => {
  const random = seededRandom(7);
  const grid = Array.from({ length: 2500 }, (_, i) => ({
    label: `c${Math.floor(random() * 300)}`,
    title: rows[i % 50].title,
    size: Math.floor(i / 50),
  }));
  const fitted = await nearest().fit(titled(grid, { features: ["size"] }));
  const some = grid.filter((_, i) => i % 7 === 0);
  const suggestions = fitted.suggest(some, { top: 1 });
  expect(suggestions.map(([{ code }]) => code)).toEqual(some.map(({ label }) => label));
  expect((await modelFromBytes(fitted.toBytes())).suggest(some, { top: 1 })).toEqual(suggestions);
});

test("all equal examples have a say, however many classes they are in", async () => {
  const lone = Array.from({ length: 50 }, (_, i) => ({ label: `c${i}`, title: "other" }));
  const large = Array.from({ length: 100 }, (_, i) => ({ label: "large", title: i < 20 ? "other" : "cook" }));
  const { code, confidence } = best(await nearest().fit(titled([...lone, ...large])), "other");
  expect([code, confidence]).toEqual(["large", expect.closeTo(20 / 70, 1)]);
});

test("equal examples share a query by their weights", async () => {
  const row = (label, title, weight) => ({ label, title, weight });
  const given = [row("a", "clerk", 1), row("a", "clerk", 1), row("b", "clerk", 9), row("c", "cook", 1)];
  expect(best(await nearest().fit(titled(given, { weight: "weight" })), "clerk").code).toBe("b");
  expect(best(await nearest().fit(titled(given, { features: [] })), "clerk").code).toBe("a");
});

test("a class gains from the words of its siblings", async () => {
  const given = [
    ["food/helper", "helper"],
    ["food/cook", "kitchen cook"],
    ["site/helper", "helper"],
    ["site/mason", "building mason"],
  ];
  const fitted = await nearest().fit(titled(given.map(([label, title]) => ({ label, title }))));
  const first = (title) => fitted.suggest([{ title }])[0].find(({ name }) => name === "helper").code;
  expect([first("kitchen helper"), first("building helper")]).toEqual(["food/helper", "site/helper"]);
});

test("explain lists the nearest examples, in a saved model too", async () => {
  const loaded = await modelFromBytes(model.toBytes());
  const listed = loaded.explain(rows, { row: 7, top: 4 }).rows;
  expect(listed).toHaveLength(4);
  expect(listed[0]).toMatchObject({ node: rows[7].label, feature: rows[7].title, value: expect.closeTo(1, 5) });
  expect(listed[3].value).toBeLessThan(listed[0].value);
  const under = loaded.explain(rows, { row: 7, node: "g3" }).rows;
  expect(new Set(under.map(({ node }) => node.slice(0, 3)))).toEqual(new Set(["g3/"]));
});

test("it works on one column of numbers, and scores a blank text", async () => {
  const sizes = Array.from(upTo(30), (size) => ({ size, label: ["small", "middle", "large"][Math.floor(size / 10)] }));
  const fitted = await nearest().fit(dataset(sizes, { labels: "label", features: ["size"] }));
  expect(
    fitted
      .predict([{ size: 2.5 }, { size: 15.5 }, { size: 24.5 }])
      .toArray()
      .flat(),
  ).toEqual(["small", "middle", "large"]);
  expect(best(model, "").confidence).toBeLessThan(0.1);
});

test("it refuses a learner, and an encoding that is none", () => {
  expect(() => nearest({ learner: {} })).toThrow("learner");
  expect(() => nearest({ encoding: "words" })).toThrow("encoding");
  expect(() => nearest({ encoding: { sentences: 3 } })).toThrow("sentences is a model's name");
});
