// All seven policies over five folds on the embedded animals, with the default learner, which chooses C in every fit.
import { comparePolicies, datasets } from "hierlab";
import { inFreshProcess, peakMegabytes, printTable, timed } from "./support/measure.mjs";

const measure = await inFreshProcess(async (options) => {
  // Exclusive-siblings rightly warns on this data, which is not what is measured.
  console.warn = () => {};
  const animals = await datasets.animals();
  const { result, seconds, cpu } = await timed(() => comparePolicies(animals, { folds: 5, ...options }));
  const fitting = result.folds.rows.reduce((sum, { fitSeconds }) => sum + fitSeconds, 0);
  const values = result.folds.rows.map(({ hierarchicalF }) => hierarchicalF);
  return { seconds, cpu, fitting, megabytes: peakMegabytes(), values };
});

const runs = Object.entries({ all: {}, one: { threads: 1 } }).map(([threads, options]) => ({
  threads,
  ...measure(options),
}));
if (new Set(runs.map(({ values }) => String(values))).size > 1) throw new Error("The result depends on the threads.");
printTable(
  runs.map(({ threads, seconds, cpu, fitting, megabytes }) => ({
    "7 policies × 5 folds on animals, threads": threads,
    Time: `${seconds.toFixed(1)} s`,
    "Of that, fitting": `${fitting.toFixed(1)} s`,
    "CPU time": `${cpu.toFixed(1)} s`,
    "Peak memory": `${megabytes.toFixed(0)} MB`,
  })),
);
