// What auto() and the forest gain over the default, beside scikit-learn's classifiers on the same splits.
// HIERLAB_PEER_PYTHON names a Python with scikit-learn; without it only hierlab's figures are shown. Name sets as arguments
// to run only those. "forest" races the forest against ExtraTrees, and "ESCO" runs only when it is named.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { auto, datasets, flat, forest, labels, metrics, perNode, readDataset, split } from "hierlab";
import { dataPath, inFreshProcess, median, peakMegabytes, printTable, timed } from "./support/measure.mjs";
import { escoTitles, everyNth } from "./support/workloads.mjs";

const THREADS = 2;
const python = process.env.HIERLAB_PEER_PYTHON;

const read = (folder, file, options) => readDataset(dataPath(folder, file), options);
const clinc = (part) => read("clinc150", `${part}.csv`, { labels: ["domain", "intent"], text: ["text"] });
const ONET = {
  labels: "O*NET-SOC Code",
  prefixes: [2, 4, 6, 7, 10],
  names: "Title",
  features: [],
  text: ["Reported Job Title"],
};
const sets = {
  pgsb: async () =>
    everyNth(await read("pgsb", "PGSB_psednc.csv", { labels: "classification", separator: ".", ignore: ["id"] }), 4),
  anuran: async () =>
    split(await read("anuran", "Frogs_MFCCs.csv", { labels: ["Family", "Genus", "Species"], group: "RecordID" })),
  foods: async () => split(await datasets.foods()),
  animals: async () => split(await datasets.animals()),
  clinc150: async () => ({ train: await clinc("train"), test: await clinc("test") }),
  "O*NET": async () => split(await read("onet", "Sample of Reported Titles.txt", ONET)),
  ESCO: async () => everyNth(await escoTitles(), 10),
};

const ours = {
  "perNode()": () => perNode(),
  "auto(), quick": () => auto({ effort: "quick" }),
  "auto()": () => auto(),
  forest: () => flat({ learner: forest() }),
};
/** Boosting takes no sparse rows, and ExtraTrees keeps a number for every class in every node: 8 GB on O*NET. */
const peers = {
  ExtraTrees: ["pgsb", "anuran", "foods", "animals", "clinc150"],
  HistGradientBoosting: ["pgsb", "anuran", "foods"],
  LinearSVC: ["pgsb", "anuran", "foods", "animals", "clinc150", "O*NET"],
};

const judged = (test, predicted) => ({
  f: metrics.hierarchicalF(test.labels, predicted),
  accuracy: metrics.subsetAccuracy(test.labels, predicted),
});

async function runOurs(name, { train, test }, fits) {
  const runs = [];
  while (runs.length < fits)
    runs.push(await timed(() => ours[name]().fit(train, { threads: THREADS, onProgress() {} })));
  const [{ result: model }] = runs;
  const members = model.candidates?.rows.slice(1).filter(({ share }) => share > 0) ?? [];
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    cpu: median(runs.map(({ cpu }) => cpu)),
    megabytes: peakMegabytes(),
    chose: members.map(({ share, candidate }) => `${share} × ${candidate}`).join(" + "),
    ...judged(test, model.predict(test)),
  };
}

/** The peer gets the rows as hierlab read them. A row's whole set of labels is its class. */
function runPeer(name, { train, test }, fits) {
  const rowsOf = ({ size, parts: { features, columns } }) => {
    const cells = features.map((feature) => columns.find((column) => column.name === feature.name).values);
    return features[0].role === "text"
      ? cells[0]
      : Array.from({ length: size }, (_, row) => cells.map((of) => of[row]));
  };
  const keys = train.labels.toArray().map((ids) => JSON.stringify(ids));
  const known = [...new Set(keys)];
  const classes = keys.map((key) => known.indexOf(key));
  const input = JSON.stringify({ name, fits, threads: THREADS, classes, train: rowsOf(train), test: rowsOf(test) });
  const script = join(import.meta.dirname, "peers", "classifiers.py");
  const { predicted, ...times } = JSON.parse(execFileSync(python, [script], { input, encoding: "utf8" }));
  const answers = predicted.map((number) => JSON.parse(known[number]));
  return { ...times, ...judged(test, labels(train.hierarchy, answers)) };
}

const measure = await inFreshProcess(async ({ set, name, fits = 1 }) =>
  (name in ours ? runOurs : runPeer)(name, await sets[set](), fits),
);

const rowOf = (set, name, { f, accuracy, seconds, cpu, megabytes }) => ({
  Data: set,
  Classifier: name,
  "Hierarchical F": f.toFixed(3),
  Accuracy: accuracy.toFixed(3),
  "Fit, s": seconds.toFixed(2),
  "CPU, s": cpu.toFixed(2),
  "Peak, MB": megabytes?.toFixed(0),
});

function race() {
  const [own, peer] = ["forest", python && "ExtraTrees"].map((name) => name && measure({ set: "pgsb", name, fits: 5 }));
  console.log("The median of five fits of 100 trees:\n");
  printTable([rowOf("pgsb", "forest", own), ...(peer ? [rowOf("pgsb", "ExtraTrees", peer)] : [])]);
}

function compareOn(set) {
  const names = set === "ESCO" ? ["perNode()", "auto()"] : ["perNode()", "auto(), quick", "auto()"];
  const others = Object.keys(peers).filter((name) => python && peers[name].includes(set));
  const results = [...names, ...others].map((name) => ({ name, ...measure({ set, name }) }));
  printTable(results.map((result) => rowOf(set, result.name, result)));
  for (const { name, chose } of results) if (chose) console.log(`${name} chose ${chose}\n`);
}

const all = ["forest", ...Object.keys(sets)];
const named = process.argv.slice(2);
const unknown = named.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no set "${unknown}". There are ${all.join(", ")}.`);
for (const name of named.length > 0 ? named : all.slice(0, -1)) (name === "forest" ? race : compareOn)(name);
if (!python) console.log("Set HIERLAB_PEER_PYTHON to run scikit-learn's classifiers too.");
