// nearest() on the ESCO job titles and, if @huggingface/transformers is installed, a sentence model on clinc150.
// HIERLAB_PEER_PYTHON names a Python that has sentence-transformers. Arguments choose among: esco, speed, clinc, clinc-all.
import { auto, flat, nearest, readDataset, readHierarchy, split, taxonomyRows } from "hierlab";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { dataPath, printTable, timed } from "./support/measure.mjs";

const require = createRequire(import.meta.url);
const COUNTRIES = ["deu-de", "dnk-da", "esp-es", "fra-fr", "hrv-hr", "nld-nl", "pol-pl", "usa-en"];
const SENTENCES = "Xenova/all-MiniLM-L6-v2";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const clinc = (part) =>
  readDataset(dataPath("clinc150", `${part}.csv`), { labels: ["domain", "intent"], text: ["text"] });

/** Top-1 accuracy, the mean confidence of those answers, and how many it gives in a second. */
async function judged(model, test) {
  const { result, seconds } = await timed(() => model.suggest(test, { top: 1 }));
  const truth = test.labels.toArray();
  return {
    accuracy: mean(result.map(([{ code }], row) => +truth[row].includes(code))),
    confidence: mean(result.map(([{ confidence }]) => confidence)),
    rate: test.size / seconds,
  };
}

async function esco() {
  const columns = { id: "code", parent: "parent", name: "name", synonyms: "synonyms", description: "description" };
  const hierarchy = await readHierarchy(dataPath("esco", "taxonomy.csv"), columns);
  const read = (...path) => readDataset(dataPath("esco", ...path), { labels: "code", text: ["title"], hierarchy });
  const results = [];
  for (const country of COUNTRIES) {
    const train = await read("titles", `${country.slice(-2)}.csv`);
    const { result: model, seconds } = await timed(() => nearest().fit(train));
    results.push({
      country,
      size: train.size,
      seconds,
      ...(await judged(model, await read("queries", `${country}.csv`))),
    });
  }
  printTable(
    results.map(({ country, size, seconds, accuracy, confidence, rate }) => ({
      Queries: country,
      Titles: size,
      "Top-1": accuracy.toFixed(3),
      "Mean confidence": confidence.toFixed(3),
      "Fit, s": seconds.toFixed(1),
      "Queries a second": Math.round(rate),
    })),
  );
  const meanOf = (key) => mean(results.map((result) => result[key])).toFixed(3);
  console.log(`Mean top-1 is ${meanOf("accuracy")}, and mean confidence ${meanOf("confidence")}.`);
  const fromWords = await nearest().fit(taxonomyRows(hierarchy, { text: "title" }));
  const alone = await judged(fromWords, await read("queries", "usa-en.csv"));
  console.log(`From the taxonomy alone, top-1 on usa-en is ${alone.accuracy.toFixed(3)}.\n`);
}

async function speed() {
  const { SentenceModel } = require("../../dist/training/sentences/sentence-model.js");
  const { atOnce } = require("../../dist/basics/work.js");
  const all = [...new Set((await clinc("train")).parts.columns.find(({ name }) => name === "text").values)];
  const [texts, warmUp] = [all.filter((_, i) => i % 7 === 0), all.filter((_, i) => i % 70 === 1)];
  const model = SentenceModel.at(SENTENCES);
  atOnce(model.open(() => {}));
  atOnce(model.embed(warmUp, () => {}));
  const results = { hierlab: await timed(() => atOnce(model.embed(texts, () => {}))) };
  const python = process.env.HIERLAB_PEER_PYTHON;
  if (python) {
    const input = JSON.stringify({ texts, warmUp });
    const peer = JSON.parse(execFileSync(python, [join(import.meta.dirname, "peers", "sentences.py")], { input }));
    results["sentence-transformers"] = peer;
    const cosine = (i) => model.vectorOf(texts[i]).reduce((sum, x, j) => sum + x * model.vectorOf(texts[0])[j], 0);
    const gap = Math.max(...peer.cosines.map((theirs, i) => Math.abs(theirs - cosine(i + 1))));
    console.log(`The cosines between texts differ from Python's by at most ${gap.toExponential(1)}.`);
  } else console.log("Set HIERLAB_PEER_PYTHON to time the Python peer in the same run.");
  printTable(
    Object.entries(results).map(([system, { seconds, cpu }]) => ({
      [`Embedding ${texts.length} texts`]: system,
      "Rows a second": Math.round(texts.length / seconds),
      "Rows a CPU second": Math.round(texts.length / cpu),
    })),
  );
}

const encoding = { sentences: SENTENCES };
const CLASSIFIERS = {
  "flat()": flat(),
  "nearest()": nearest(),
  "flat(), with sentences": flat({ encoding }),
  "nearest(), with sentences": nearest({ encoding }),
};

/** `columns` names lists of training sets. A cell is the mean accuracy over its list. */
async function intents(classifiers, columns) {
  const test = await clinc("test");
  const rows = [];
  for (const [name, classifier] of Object.entries(classifiers)) {
    const row = { clinc150: name };
    for (const [column, sets] of Object.entries(columns)) {
      const accuracies = [];
      for (const train of sets) accuracies.push((await judged(await classifier.fit(train), test)).accuracy);
      row[column] = mean(accuracies).toFixed(4);
    }
    rows.push(row);
  }
  printTable(rows);
}

async function tenRows() {
  const all = await clinc("train");
  const draws = [1, 2, 3].map((seed) => split(all, { test: 0.1, seed }).test);
  await intents(
    { ...CLASSIFIERS, "auto(), with sentences": auto(encoding) },
    { "The standard ten rows an intent": [await clinc("train-10")], "Mean of three other draws": draws },
  );
}

const allRows = async () => intents(CLASSIFIERS, { "All rows": [await clinc("train")] });

function hasSentenceModels() {
  try {
    return Boolean(require.resolve("@huggingface/transformers"));
  } catch {
    console.log("Install @huggingface/transformers to measure the sentence model.");
    return false;
  }
}

const parts = { esco, ...(hasSentenceModels() && { speed, clinc: tenRows, "clinc-all": allRows }) };
for (const [name, run] of Object.entries(parts))
  if (process.argv.length === 2 || process.argv.includes(name)) await run();
