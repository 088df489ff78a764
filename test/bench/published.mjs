// The protocol of the hierarchical multi-label benchmarks, against the published results. Each fit has a process of
// its own, so that its peak memory can be read. Name sets or classifiers as arguments to run only those.
import { readFileSync } from "node:fs";
import { auto, forest, kernelLearner, labelFrequencies, metrics, perNode, readDataset } from "hierlab";
import { dataPath, inFreshProcess, peakMegabytes, printTable, timed } from "./support/measure.mjs";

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

/** A classifier's score as a share of C-HMCNN's, averaged over the sets. */
function meanShare(name, results) {
  const shares = results.map(({ fits, published }) => fits[name].score / published["C-HMCNN"]);
  return (shares.reduce((sum, share) => sum + share, 0) / shares.length).toFixed(3);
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
const withoutDiatoms = results.filter(({ name }) => name !== "Diatoms");
printTable(
  chosen.map((name) => ({
    classifier: name,
    "mean share of C-HMCNN": meanShare(name, results),
    "without Diatoms": meanShare(name, withoutDiatoms),
  })),
);
for (const { name, fits } of results)
  if (fits.frequencies && Math.abs(fits.frequencies.score - PRIORS[name]) > 0.001)
    throw new Error(`The frequencies score ${fits.frequencies.score} on ${name}, but ${PRIORS[name]} in Python.`);
