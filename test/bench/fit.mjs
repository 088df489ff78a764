// perNode().fit on five workloads, beside the fastest of HiClass and a bare scikit-learn loop.
// HIERLAB_PEER_PYTHON names a Python that has both. Without it only hierlab's figures are shown.
import { join } from "node:path";
import { execFileSync } from "node:child_process";
import { logistic, metrics, perNode } from "hierlab";
import { inFreshProcess, median, printTable, timed } from "./support/measure.mjs";
import { workloads } from "./support/workloads.mjs";

const PROCESSES = 3;
const LATER_FITS = 5;
/** As many as the peer uses. */
const THREADS = 2;

const measure = await inFreshProcess(async (name) => {
  const { policy, C, ignore, ...files } = workloads[name];
  const train = await files.train();
  const fit = () => perNode({ policy, learner: logistic({ C }) }).fit(train, { threads: THREADS, onProgress() {} });
  const first = await timed(fit);
  const later = [];
  for (let run = 0; run < LATER_FITS; run++) later.push(await timed(fit));
  const test = await files.test();
  return {
    first: first.seconds,
    later: median(later.map(({ seconds }) => seconds)),
    cpu: median(later.map(({ cpu }) => cpu)),
    pooledAP: metrics.pooledAveragePrecision(test.labels, first.result.score(test), { ignore }),
  };
});

const python = process.env.HIERLAB_PEER_PYTHON;

/** The peer gets the rows as hierlab read them, so that it needs no reader of its own. */
async function runPeer({ policy, C, ignore = [], ...files }) {
  const [train, test] = [await files.train(), await files.test()];
  const { hierarchy } = train;
  const numberOf = new Map(hierarchy.nodes.map((id, node) => [id, node]));
  const numbered = (ids) => [...new Set(ids)].map((id) => numberOf.get(id)).sort((a, b) => a - b);
  const partOf = ({ size, labels, parts: { features, columns } }) => {
    const cells = features.map(({ name }) => columns.find((column) => column.name === name).values);
    return {
      x:
        features[0].role === "text"
          ? cells[0]
          : Array.from({ length: size }, (_, row) => cells.map((column) => column[row])),
      y: labels.toArray().map((ids) => numbered(ids.flatMap((id) => [id, ...hierarchy.ancestors(id)]))),
    };
  };
  const parents = hierarchy.nodes.map((id) => numbered(hierarchy.parents(id)));
  const scored = numbered(hierarchy.nodes.filter((id) => !ignore.includes(id)));
  const input = JSON.stringify({ policy, C, parents, scored, train: partOf(train), test: partOf(test) });
  return JSON.parse(execFileSync(python, [join(import.meta.dirname, "peers", "fit.py")], { input, encoding: "utf8" }));
}

const medians = (runs) =>
  Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]));
const results = [];
for (const [name, workload] of Object.entries(workloads)) {
  const ours = medians(Array.from({ length: PROCESSES }, () => measure(name)));
  results.push({ name, ...ours, peer: python && (await runPeer(workload)) });
}

printTable(
  results.map(({ name, first, later, cpu, pooledAP, peer }) => ({
    Workload: name,
    "First fit, s": first.toFixed(3),
    "Later fits, s": later.toFixed(3),
    "Their CPU, s": cpu.toFixed(3),
    "Pooled AP": pooledAP.toFixed(4),
    ...(peer && {
      "Peer, s": peer.seconds.toFixed(3),
      "Peer's AP": peer.pooledAP.toFixed(4),
      "Speed-up, first": `${(peer.seconds / first).toFixed(1)}×`,
      "Speed-up, later": `${(peer.seconds / later).toFixed(1)}×`,
    }),
  })),
);

if (results[0].peer) {
  const speeds = ["first", "later"].flatMap((which) => {
    const ratios = results.map((result) => result.peer.seconds / result[which]);
    const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
    const least = Math.min(...ratios);
    return [
      [`Geometric mean speed-up, ${which} fits`, `${mean.toFixed(1)}×`],
      [`Least speed-up, ${which} fits`, `${least.toFixed(1)}×`],
    ];
  });
  const gap = Math.min(...results.map(({ pooledAP, peer }) => pooledAP - peer.pooledAP));
  const quality = ["Pooled AP less the peer's, at worst", gap.toFixed(4)];
  printTable([...speeds, quality].map(([What, Figure]) => ({ What, Figure })));
} else console.log("Set HIERLAB_PEER_PYTHON to time the Python peer in the same run.");
