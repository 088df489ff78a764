// manyClass beside napkinXC and Omikuji on ESCO's job titles, and alone on a million generated rows.
// HIERLAB_PEER_PYTHON names a Python with napkinxc, omikuji and scikit-learn; without it the peers are left out.
// To run a part, name systems (hierlab, napkinXC, Omikuji), features (characters, words), or zipf.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dataset, evaluate, loadModel, manyClass, readHierarchy } from "hierlab";
import { dataPath, inFreshProcess, median, peakMegabytes, printTable, timed } from "./support/measure.mjs";
import { zipfRows } from "./support/zipf.mjs";

const THREADS = 2;
const ENCODINGS = { characters: { charNgrams: [3, 5] }, words: {} };

async function throughAFile(model) {
  const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
  try {
    const path = join(folder, "model.hierlab");
    await model.save(path);
    return { loaded: await loadModel(path), megabytes: statSync(path).size / 1e6 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const shareOf = (items, holds) => items.filter(holds).length / items.length;

async function onEsco(features) {
  const hierarchy = await readHierarchy(dataPath("esco", "taxonomy.csv"), {
    id: "code",
    parent: "parent",
    name: "name",
  });
  const rows = readdirSync(dataPath("esco", "titles"))
    .sort()
    .flatMap((file) => [...readFileSync(dataPath("esco", "titles", file), "utf8").matchAll(/^([\d.]+),(.*)/gm)])
    .map(([, code, title]) => ({ code, title }));
  const test = rows.filter((_, i) => i % 10 === 0);
  const train = dataset(
    rows.filter((_, i) => i % 10 > 0),
    { labels: "code", text: ["title"], hierarchy },
  );
  const fit = await timed(() => manyClass({ encoding: ENCODINGS[features] }).fit(train, { threads: THREADS }));
  const peak = peakMegabytes();
  const { loaded, megabytes } = await throughAFile(fit.result);
  const predict = await timed(() => loaded.suggest(test, { top: 5 }));
  const single = [];
  for (const row of test.slice(0, 3000)) single.push((await timed(() => loaded.suggest([row], { top: 5 }))).seconds);

  const codes = predict.result.map((best) => best.map(({ code }) => code));
  // The same model with a beam that leaves no fork out, on every fifth row.
  const { fitted } = loaded.state;
  fitted.prepared.beam = { ...fitted.prepared.beam, forks: Infinity, share: 0 };
  const sample = test.filter((_, i) => i % 5 === 0);
  const exact = loaded.suggest(sample, { top: 5 }).map((best) => best.map(({ code }) => code));
  return {
    top1: shareOf(test, ({ code }, i) => codes[i][0] === code),
    top5: shareOf(test, ({ code }, i) => codes[i].includes(code)),
    fit: fit.seconds,
    fitCpu: fit.cpu,
    predict: predict.seconds,
    predictCpu: predict.cpu,
    oneRow: median(single),
    model: megabytes,
    peak,
    confidence: predict.result.reduce((total, [best]) => total + best.confidence, 0) / test.length,
    firstChanged: shareOf(exact, (best, i) => best[0] !== codes[5 * i][0]),
    anyChanged: shareOf(exact, (best, i) => String(best) !== String(codes[5 * i])),
  };
}

async function onZipf(rows, nodes) {
  const { rows: all, hierarchy } = zipfRows(rows + rows / 10, nodes);
  const between = (from, to) => dataset(all.slice(from, to), { labels: "label", text: ["text"], hierarchy });
  const [train, test] = [between(0, rows), between(rows)];
  const fit = await timed(() => manyClass().fit(train, { threads: THREADS }));
  const judge = await timed(() => evaluate(fit.result, test));
  const file = await timed(() => throughAFile(fit.result));
  return {
    Rows: rows,
    Nodes: nodes,
    Accuracy: judge.result.summary.subsetAccuracy.toFixed(3),
    "Fit, s": fit.seconds.toFixed(1),
    "Evaluate, s": judge.seconds.toFixed(1),
    "Save and load, s": file.seconds.toFixed(1),
    "In all, s": (fit.seconds + judge.seconds + file.seconds).toFixed(1),
    "CPU, s": (fit.cpu + judge.cpu + file.cpu).toFixed(1),
    "Model, MB": Math.round(file.result.megabytes),
    "Peak, MB": Math.round(peakMegabytes()),
  };
}

const fresh = await inFreshProcess(({ features, rows, nodes }) => (features ? onEsco(features) : onZipf(rows, nodes)));

function peer(system, features) {
  const script = join(import.meta.dirname, "peers", "many-class.py");
  const args = [script, system, features, String(THREADS), dataPath("esco", "titles")];
  const printed = execFileSync(process.env.HIERLAB_PEER_PYTHON, args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(printed.trim().split("\n").at(-1));
}

function printEsco(features, results) {
  printTable(
    Object.entries(results).map(([system, result]) => ({
      System: system,
      Features: features,
      "Top 1": result.top1.toFixed(3),
      "Top 5": result.top5.toFixed(3),
      "Fit, s (CPU)": `${result.fit.toFixed(1)} (${result.fitCpu.toFixed(1)})`,
      "All test rows, s (CPU)": `${result.predict.toFixed(2)} (${result.predictCpu.toFixed(2)})`,
      "One row, ms": (1000 * result.oneRow).toFixed(2),
      "Model, MB": Math.round(result.model),
      "Peak in the fit, MB": Math.round(result.peak),
    })),
  );
  const { hierlab: ours } = results;
  if (!ours) return;
  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  console.log(
    `The beam changes the first answer in ${percent(ours.firstChanged)} of rows, and the top 5 in ${percent(ours.anyChanged)}.`,
  );
  console.log(`The first answer's mean confidence is ${ours.confidence.toFixed(3)}.\n`);
}

const named = process.argv.slice(2);
const chosen = (all) => (all.some((name) => named.includes(name)) ? all.filter((name) => named.includes(name)) : all);
if (String(named) !== "zipf") {
  const systems = chosen(["hierlab", "napkinXC", "Omikuji"]).filter(
    (name) => name === "hierlab" || process.env.HIERLAB_PEER_PYTHON,
  );
  for (const features of chosen(Object.keys(ENCODINGS))) {
    const measure = (system) => {
      const result = system === "hierlab" ? fresh({ features }) : peer(system, features);
      // A peer takes minutes, so each result is shown as it comes.
      console.error(system, JSON.stringify(result));
      return result;
    };
    printEsco(features, Object.fromEntries(systems.map((system) => [system, measure(system)])));
  }
}
if (named.length === 0 || named.includes("zipf")) {
  printTable([fresh({ rows: 1e5, nodes: 3000 }), fresh({ rows: 1e6, nodes: 30_000 })]);
}
