// What it costs to leave C out: a whole fit with the search, against a fit that is given the C which the search found.
import { logistic, perNode } from "hierlab";
import { median, printTable, timed } from "./support/measure.mjs";
import { workloads } from "./support/workloads.mjs";

const RUNS = 3;

const rows = [];
for (const [name, { policy, ...files }] of Object.entries(workloads)) {
  const train = await files.train();
  const fit = (C) => perNode({ policy, learner: logistic({ C }) }).fit(train, { threads: 1, onProgress() {} });
  const model = await fit(undefined);
  const { C } = model.state.fitted.prepared;
  const [searching, given] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    searching.push((await timed(() => fit(undefined))).cpu);
    given.push((await timed(() => fit(C))).cpu);
  }
  const ratio = median(searching) / median(given);
  rows.push({
    Workload: name,
    "C chosen": C,
    "CPU s, C left out": median(searching).toFixed(3),
    "CPU s, C given": median(given).toFixed(3),
    Ratio: `${ratio.toFixed(1)}×`,
  });
}
printTable(rows);
