import { describe, expect, test } from "vitest";
import {
  calibrate,
  dataset,
  decoders,
  evaluate,
  flat,
  Hierarchy,
  logistic,
  manyClass,
  modelFromBytes,
} from "../../src";
import { upTo } from "../../src/basics/numbers";
import { seededRandom } from "../../src/basics/random";
import { atOnce } from "../../src/basics/work";
import { Dataset } from "../../src/data/dataset";
import { denseMatrix } from "../../src/matrix/matrix";
import { withSession } from "../../src/runners/session";
import { clusters, neighbours } from "../../src/training/approaches/many-class/clusters";
import { TrainingData } from "../../src/training/training-data";
import { randomRows } from "./examples";

const CLASSES = 400;
const labelOf = (label: number): string => `g${label % 7}/c${label}`;

/** A row has its topic's word, mostly its own class's, and noise. The topics cut across the hierarchy. */
function titles(seed: number, size: number, classesOf = (row: number) => [row % CLASSES]) {
  const random = seededRandom(seed);
  const below = (count: number) => Math.floor(random() * count);
  return Array.from({ length: size }, (_, row) => {
    const words = classesOf(row).map((label) => `topic${label % 20} ${random() < 0.8 ? `own${label}` : ""}`);
    return { label: classesOf(row).map(labelOf).join("|"), title: `${words.join(" ")} noise${below(50)}` };
  });
}
const roles = { labels: "label", separator: "/", multiple: "|", text: ["title"] };
const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

const train = dataset(titles(1, 10 * CLASSES), roles);
const rows = titles(2, CLASSES);
const model = await manyClass().fit(train, { threads: 1 });

describe("manyClass", () => {
  test("is as right as the words allow, and about as sure as it is right", () => {
    const best = model.suggest(rows, { top: 1 }).flat();
    const right = best.map(({ code }, row) => Number(code === rows[row].label));
    expect(mean(right.filter((_, row) => rows[row].title.includes("own")))).toBeGreaterThan(0.97);
    expect(Math.abs(mean(best.map(({ confidence }) => confidence)) - mean(right))).toBeLessThan(0.05);
    const report = evaluate(model, dataset(rows, roles), { decoder: decoders.likeliest() });
    expect(report.summary.subsetAccuracy).toBeCloseTo(mean(right), 9);
    expect(String(model)).toContain("of 400 labels");
  });

  test("suggests what its scores say, and they are the sums of its outputs", () => {
    const some = rows.slice(0, 20);
    const [scores, outputs] = [false, true].map((local) => model.score(some, { local }).toArray());
    const { graph } = model.hierarchy;
    model.suggest(some).forEach((best, row) => {
      const leaves = scores[row].filter((_, node) => graph.isLeaf(node)).sort((a, b) => b - a);
      expect(best.map(({ confidence }) => confidence)).toEqual(leaves.slice(0, 5));
      for (const top of graph.top) {
        const below = graph.children.at(top).reduce((sum, node) => sum + outputs[row][node], 0);
        expect(scores[row][top]).toBeCloseTo(below, 12);
      }
    });
  });

  test("ranks the labels that its beam does not reach, when asked for them", () => {
    const row = { title: "topic3 own3 own23 own3 topic3 own104" };
    const [all] = model.suggest([row], { top: CLASSES });
    expect(new Set(all.map(({ code }) => code)).size).toBe(CLASSES);
    expect(all.slice(0, 5)).toEqual(model.suggest([row])[0]);
    expect(all.every(({ confidence }, i) => confidence > 0 && confidence <= (all[i - 1]?.confidence ?? 1))).toBe(true);
    const [under] = model.suggest([row], { under: "g6", top: 40 });
    const expected = all.filter(({ code }) => code.startsWith("g6/")).slice(0, 40);
    expect(under.map(({ code }) => code)).toEqual(expected.map(({ code }) => code));
    expect(model.predictions([row, row], { top: 50 }).rows[1].top50Code).toBe(all[49].code);
  });

  test("gives the same model on any number of threads, and after saving", async () => {
    const bytes = (await manyClass().fit(train, { threads: 3 })).toBytes();
    expect(Buffer.compare(bytes, model.toBytes())).toBe(0);
    expect((await modelFromBytes(bytes)).suggest(rows)).toEqual(model.suggest(rows));
  });

  test.each([undefined, logistic({ C: 10 })])("names the telling words (%#)", async (learner) => {
    const fitted = learner ? await manyClass({ learner }).fit(train) : model;
    const strongest = fitted.strongestFeatures(labelOf(45), { top: 1 }).rows.map(({ feature }) => feature);
    expect(strongest[0]).toBe('title: "own45"');
    const terms = fitted.explain([{ title: "topic5 own45 noise1" }]).rows.filter(({ node }) => node === labelOf(45));
    expect(terms[0].feature).toBe('title: "own45"');
  });

  test("finds several labels, one of which every row has", async () => {
    const classesOf = (row: number) => [0, ...(row % 5 ? [1 + (row % 99), 100 + ((row * 7) % 31)] : [])];
    const several = await manyClass().fit(dataset(titles(3, 2000, classesOf), roles));
    const predicted = several.predict([{ title: "topic0 own0 topic5 own5 topic10 own110" }, { title: "topic0 own0" }]);
    expect(predicted.toArray().map((ids) => ids.sort())).toEqual([[0, 5, 110].map(labelOf).sort(), [labelOf(0)]]);
  });

  test("keeps its beam for several labels, unless that loses many of them", async () => {
    const random = seededRandom(5);
    const clear = (row: number) => [row % 300, 300 + (row % 97)];
    expect(String(await manyClass().fit(dataset(titles(3, 2000, clear), roles)))).not.toContain("searched in full");

    // Nothing tells the labels apart, so the scores of the leaves must add up to about the three that a row has.
    const noise = Array.from({ length: 1500 }, () => ({
      label: [0, 1, 2].map(() => labelOf(Math.floor(random() * 900))).join("|"),
      title: `noise${Math.floor(random() * 5)}`,
    }));
    const fitted = await modelFromBytes((await manyClass().fit(dataset(noise, roles))).toBytes());
    const [all] = fitted.score(noise.slice(0, 1), { local: true }).toArray();
    expect(all.reduce((a, b) => a + b)).toBeCloseTo(3, 0);
    expect(String(fitted)).toContain("searched in full");
  });

  test("follows the heavier rows, whatever the unit of the weights", async () => {
    const disputed = [5, 6, 7].flatMap((label) => Array(4).fill({ label: labelOf(label), title: "disputed" }));
    for (const [heavy, unit] of [
      [5, 1],
      [7, 1e-4],
    ]) {
      const weighted = [...titles(1, 3 * CLASSES), ...disputed].map((row) => ({
        ...row,
        w: unit * (row.title === "disputed" && row.label === labelOf(heavy) ? 5 : 1),
      }));
      const fitted = await manyClass().fit(dataset(weighted, { ...roles, weight: "w" }));
      expect(fitted.suggest([{ title: "disputed" }])[0][0].code).toBe(labelOf(heavy));
    }
  });

  test("learns from vectors, and from one row a label", async () => {
    const random = seededRandom(4);
    const centres = Array.from({ length: 150 }, () => Array.from({ length: 24 }, random));
    const points = () => centres.map((centre, i) => ({ label: `c${i}`, v: centre.map((x) => x + 0.1 * random()) }));
    const fitted = await manyClass().fit(dataset(points(), { labels: "label", vectors: ["v"] }));
    expect(mean(fitted.suggest(points()).map(([best], i) => Number(best.code === `c${i}`)))).toBeGreaterThan(0.8);
  });

  test("can be calibrated again", () => {
    const [best] = calibrate(model, dataset(rows, roles)).suggest([{ title: "topic5 own45" }])[0];
    expect(best.code).toBe(labelOf(45));
  });

  test("is flat() where the labels are few", async () => {
    const { data } = randomRows(1);
    const [ours, theirs] = await Promise.all([manyClass(), flat()].map((classifier) => classifier.fit(data)));
    expect(ours.score(data).toArray()).toEqual(theirs.score(data).toArray());
  });

  test("stops when it is told to, in the middle of a fit", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort(new Error("Enough."));
    await expect(manyClass().fit(train, { signal: controller.signal, onProgress })).rejects.toThrow("Enough.");
  });

  test("refuses too many labels, and unknown options", async () => {
    const labels = Array.from({ length: 100_001 }, (_, i) => `c${i}`);
    const hierarchy = Hierarchy.fromEdges(labels.map((label) => [null, label]));
    const data = dataset(
      labels.map((label, i) => ({ label, x: i % 7 })),
      { labels: "label", hierarchy },
    );
    await expect(manyClass().fit(data)).rejects.toThrow("at most 100,000 different labels, but the rows have 100,001");
    expect(() => manyClass({ beam: 3 })).toThrow("beam");
  });

  describe("past its limits on features", () => {
    const rows = Array.from({ length: 100 }, (_, i) => ({ label: `c${i}`, v: [i, 1] }));
    const data = dataset(rows, { labels: "label", vectors: ["v"] });

    test.each([
      [16_000_001, "at most 16,000,000 features, but the rows have 16,000,001"],
      [5_000_001, "at most 500,000,000 feature values, but the rows have 500,000,100"],
    ])("refuses vectors of %i numbers before it encodes them", async (width, message) => {
      // Only the stated width is read, so the numbers themselves need not exist.
      const columns = data.parts.columns.map((column) => (column.type === "vector" ? { ...column, width } : column));
      await expect(manyClass().fit(new Dataset({ ...data.parts, columns }))).rejects.toThrow(message);
    });

    test("refuses too many terms once they are known", async () => {
      class ManyTerms extends TrainingData {
        protected override async encode(...given) {
          const encoded = await super.encode(...given);
          encoded.training.matrix.sparse.columns = 16_000_000;
          return encoded;
        }
      }
      const fit = withSession({ threads: 1 }, (session) => manyClass().fitIn(session, new ManyTerms(data)));
      await expect(fit).rejects.toThrow(/at most 16,000,000 features, but the rows have 16,000,002\. .*maxVocabulary/);
    });
  });
});

test("classes whose rows look alike fall into one group", () => {
  const [classes, topics] = [90, 3];
  const values = Float32Array.from({ length: classes * topics }, (_, k) =>
    Number(Math.floor(k / topics) % topics === k % topics),
  );
  const training = { matrix: denseMatrix(classes, topics, values), weights: null, groups: null };
  const near = atOnce(
    neighbours(
      training,
      Array.from(upTo(classes), (row) => Int32Array.of(row)),
    ),
  );
  const groups = atOnce(clusters(near, upTo(classes), topics, seededRandom(1)));
  expect(groups.map((group) => [group.length, new Set(group.map((own) => own % topics)).size])).toEqual(
    Array(3).fill([30, 1]),
  );
});
