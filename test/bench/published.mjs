// The protocol of the hierarchical multi-label benchmarks, against the published results. Each fit has a process of
// its own, so that its peak memory can be read. Name sets or classifiers as arguments to run only those.
import { readFileSync } from "node:fs";
import { auto, forest, kernelLearner, labelFrequencies, metrics, perNode, readDataset } from "hierlab";
import { dataPath, inFreshProcess, peakMegabytes, printTable, timed, verdict } from "./support/measure.mjs";

const { sets } = JSON.parse(readFileSync(new URL("../../notebooks/published-benchmarks.json", import.meta.url)));

/** The scores of the training frequencies, computed independently in Python. They check the reader and the measure. */
const PRIORS = {
  cellcycle_FUN: 0.154,
  derisi_FUN: 0.155,
  eisen_FUN: 0.158,
  cellcycle_GO: 0.341,
  derisi_GO: 0.34,
  eisen_GO: 0.364,
  Diatoms: 0.045,
  Enron: 0.654,
  ImCLEF07A: 0.253,
};
const THREADS = 2;
const classifiers = {
  frequencies: () => labelFrequencies(),
  logistic: () => perNode(),
  "kernel, parent": () => perNode({ learner: kernelLearner() }),
  "kernel, less-inclusive": () => perNode({ policy: "less-inclusive", learner: kernelLearner() }),
  forest: () => perNode({ policy: "less-inclusive", learner: forest() }),
  auto: () => auto(),
};

const measure = await inFreshProcess(async ({ set, classifier }) => {
  const read = (files) => readDataset(files.map((file) => dataPath("hmc", file)));
  const train = await read(set.train);
  const {
    result: model,
    seconds,
    cpu,
  } = await timed(() => classifiers[classifier]().fit(train, { threads: THREADS, onProgress: () => {} }));
  const megabytes = peakMegabytes();
  const test = await read([set.test]);
  const score = metrics.pooledAveragePrecision(test.labels, model.score(test), { ignore: set.ignore });
  return { score, seconds, cpu, megabytes };
});

/** For each classifier: on how many ninths of the sets it must reach a rival, its mean share of one, and its limits. */
const kernelTargets = { reaches: ["Clus-Ens", 7], share: ["C-HMCNN", 0.965], seconds: 180, megabytes: 2000 };
const TARGETS = {
  logistic: { reaches: ["Clus-HMC", 9] },
  "kernel, parent": kernelTargets,
  "kernel, less-inclusive": kernelTargets,
  forest: { share: ["Clus-Ens", 1] },
  auto: { share: ["C-HMCNN", 1.01], seconds: 60 },
};

function targets(name, results) {
  const { reaches, share, ...limits } = TARGETS[name] ?? {};
  const rows = [];
  const add = (figure, measured, target, holds) =>
    rows.push({ figure: `${name}: ${figure}`, measured, target: verdict(target, holds) });
  const onSets = (figure, holds, ninths) => {
    const [count, least] = [results.filter(holds).length, Math.ceil((ninths * results.length) / 9)];
    add(figure, `${count} of ${results.length}`, `at least ${least}`, count >= least);
  };
  const over = (rival, { fits, published }) => fits[name].score / published[rival];
  if (name === "frequencies")
    onSets("within .001 of the reference", (set) => Math.abs(set.fits[name].score - PRIORS[set.name]) <= 0.001, 9);
  if (reaches) onSets(`at or above ${reaches[0]}`, (set) => over(reaches[0], set) >= 1, reaches[1]);
  if (share) {
    const mean = results.reduce((sum, set) => sum + over(share[0], set), 0) / results.length;
    add(`mean share of ${share[0]}`, mean.toFixed(3), `at least ${share[1]}`, mean >= share[1]);
  }
  for (const [unit, limit] of Object.entries(limits)) {
    const most = Math.max(...results.map(({ fits }) => fits[name][unit]));
    add(`most ${unit} of a fit on ${THREADS} threads`, most.toFixed(0), `at most ${limit}`, most <= limit);
  }
  return rows;
}

const named = process.argv.slice(2);
const known = [...Object.keys(PRIORS), ...Object.keys(classifiers)];
const unknown = named.find((name) => !known.includes(name));
if (unknown) throw new Error(`There is no set or classifier "${unknown}". There are: ${known.join("; ")}.`);
const among = (names) =>
  names.some((name) => named.includes(name)) ? names.filter((name) => named.includes(name)) : names;
const chosen = among(Object.keys(classifiers));

const each = (names, cell) => Object.fromEntries(names.map((name) => [name, cell(name)]));
const results = sets
  .filter(({ name }) => among(Object.keys(PRIORS)).includes(name))
  .map((set) => ({ ...set, fits: each(chosen, (classifier) => measure({ set, classifier })) }));
const cost = ({ seconds, cpu, megabytes }) =>
  `${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU), ${megabytes.toFixed(0)} MB`;

printTable(
  results.map(({ name, published, fits }) => ({
    set: name,
    ...each(Object.keys(published), (key) => published[key].toFixed(3)),
    ...each(Object.keys(fits), (key) => fits[key].score.toFixed(3)),
  })),
);
printTable(results.map(({ name, fits }) => ({ set: name, ...each(chosen, (key) => cost(fits[key])) })));
printTable(chosen.flatMap((name) => targets(name, results)));
