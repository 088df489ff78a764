// How many changed labels suspectLabels puts on top. 3% of clinc150's training labels are changed, to any other intent or to a
// sibling, and that many top rows are looked at. With HIERLAB_PEER_PYTHON, a Python that has cleanlab, it ranks the same scores.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { permutation, seededRandom } from "../../dist/basics/random.js";
import { rankSuspects } from "../../dist/coding/suspects.js";
import { dataset } from "../../dist/data/index.js";
import { readDataset } from "../../dist/files/index.js";
import { dataPath, printTable, timed } from "./support/measure.mjs";

const SEEDS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 2, 3];
const python = process.env.HIERLAB_PEER_PYTHON;

const clean = await readDataset(dataPath("clinc150", "train.csv"), { labels: ["domain", "intent"], text: ["text"] });
const { hierarchy, size } = clean;
const texts = clean.parts.columns.find(({ name }) => name === "text").values;
const truth = clean.labels.toArray().flat();
const intents = [...new Set(truth)];
const count = Math.round(0.03 * size);

function byCleanlab(scores, labels) {
  const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
  const files = [scores, labels].map(
    (values, i) => (writeFileSync(join(folder, `${i}`), values), join(folder, `${i}`)),
  );
  try {
    return JSON.parse(execFileSync(python, [join(import.meta.dirname, "peers", "suspects.py"), ...files]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function trial(choicesFor, seed) {
  const random = seededRandom(seed);
  const changed = new Set(permutation(size, random).subarray(0, count));
  const given = truth.map((id, row) => {
    const others = changed.has(row) ? choicesFor(id).filter((other) => other !== id) : [id];
    return others[Math.floor(random() * others.length)];
  });
  const data = dataset(
    given.map((label, row) => ({ label, text: texts[row] })),
    { labels: "label", text: ["text"], hierarchy },
  );
  const [scores, nodes] = [new Float64Array(size * intents.length), intents.map((id) => hierarchy.indexOf(id))];
  const keep = (row, byNode) =>
    scores.set(
      nodes.map((node) => byNode[node]),
      row * nodes.length,
    );
  const { result, cpu } = await timed(() => rankSuspects(data, {}, keep));
  const labels = Int32Array.from(given, (id) => intents.indexOf(id));
  const own = (row) => scores[row * nodes.length + labels[row]];
  const rankings = {
    suspectLabels: result.rows.map(({ row }) => row),
    "log loss": [...given.keys()].sort((a, b) => own(a) - own(b)),
    ...(python && byCleanlab(scores, labels)),
  };
  const found = (rows) => (100 * rows.slice(0, count).filter((row) => changed.has(row)).length) / count;
  return {
    ...Object.fromEntries(Object.entries(rankings).map(([name, rows]) => [name, found(rows)])),
    "CPU s": cpu,
  };
}

const changes = { "any intent": () => intents, "a sibling": (id) => hierarchy.children(hierarchy.parents(id)[0]) };
const rows = [];
for (const [name, choicesFor] of Object.entries(changes)) {
  const trials = [];
  for (const seed of SEEDS) trials.push(await trial(choicesFor, seed));
  const meanOf = (key) => trials.reduce((sum, one) => sum + one[key], 0) / trials.length;
  const mean = Object.fromEntries(Object.keys(trials[0]).map((key) => [key, meanOf(key)]));
  for (const [i, figures] of [...trials, mean].entries()) {
    const shown = Object.entries(figures).map(([key, value]) => [key, value.toFixed(1) + (key === "CPU s" ? "" : "%")]);
    rows.push({ "Changed to": name, Seed: SEEDS[i] ?? "mean", ...Object.fromEntries(shown) });
  }
}
printTable(rows);
if (!python) console.log("Set HIERLAB_PEER_PYTHON to run cleanlab too.");
