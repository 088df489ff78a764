// nearest() on the ESCO job titles and, if @huggingface/transformers is installed, a sentence model on clinc150.
// HIERLAB_PEER_PYTHON names a Python that has sentence-transformers. Arguments choose among: esco, speed, clinc.
import { flat, nearest, readDataset, readHierarchy, taxonomyRows } from "hierlab";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { dataPath, printTable, timed, verdict } from "./support/measure.mjs";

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
  const accuracy = mean(results.map((result) => result.accuracy));
  console.log(verdict(`Mean top-1 of ${accuracy.toFixed(3)}, against .525`, accuracy >= 0.525));
  console.log(
    verdict(
      "Every fit within 3 s",
      results.every(({ seconds }) => seconds <= 3),
    ),
  );
  console.log(
    verdict(
      "2,000 queries a second in every language",
      results.every(({ rate }) => rate >= 2000),
    ),
  );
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
    console.log(verdict("No slower than Python", results.hierlab.seconds <= peer.seconds));
  } else console.log("Set HIERLAB_PEER_PYTHON to time the Python peer in the same run.");
  printTable(
    Object.entries(results).map(([system, { seconds, cpu }]) => ({
      [`Embedding ${texts.length} texts`]: system,
      "Rows a second": Math.round(texts.length / seconds),
      "Rows a CPU second": Math.round(texts.length / cpu),
    })),
  );
}

async function intents() {
  const [ten, all, test] = await Promise.all(["train-10", "train", "test"].map(clinc));
  const rows = [];
  for (const encoding of [{}, { sentences: SENTENCES }]) {
    for (const approach of [flat, nearest]) {
      const accuracy = async (train) =>
        (await judged(await approach({ encoding }).fit(train), test)).accuracy.toFixed(3);
      const name = `${approach.name}${encoding.sentences ? ", with sentences" : ""}`;
      rows.push({ clinc150: name, "Ten rows an intent": await accuracy(ten), "All rows": await accuracy(all) });
    }
  }
  printTable(rows);
}

function hasSentenceModels() {
  try {
    return Boolean(require.resolve("@huggingface/transformers"));
  } catch {
    console.log("Install @huggingface/transformers to measure the sentence model.");
    return false;
  }
}

const parts = { esco, ...(hasSentenceModels() && { speed, clinc: intents }) };
for (const [name, run] of Object.entries(parts))
  if (process.argv.length === 2 || process.argv.includes(name)) await run();
