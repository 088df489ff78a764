// What a worker thread costs to start and to keep, and how soon a signal stops a fit or a comparison.
import { setTimeout as sleep } from "node:timers/promises";
import { compare, dataset, kernelLearner, logistic, mlLogistic, perNode, perParent } from "../../dist/index.js";
import { atOnce } from "../../dist/basics/work.js";
import { withThread } from "../../dist/runners/threads/pool.js";
import { shareJob } from "../../dist/runners/threads/shared-job.js";
import { lineUp } from "../../dist/runners/threads/task-line.js";
import { ascentJob } from "../support/jobs.cjs";
import { printTable } from "./support/measure.mjs";

const THREADS = 8;
const STOPS_MS = [50, 150, 300, 600, 1000];

const figures = [];
const visit = (thread) =>
  thread.work(
    { job: atOnce(shareJob(ascentJob(1, { rows: 4, tasks: 1 }))), line: lineUp([]) },
    new AbortController().signal,
    () => {},
  );
// Threads never keep a process alive.
const alive = setInterval(() => {}, 1000);

/** Milliseconds on the clock and of CPU, for each of the threads, which are all held at once. */
async function visitThreads() {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  const hold = (left) => (left === 0 ? undefined : withThread((thread) => visit(thread).then(() => hold(left - 1))));
  await hold(THREADS);
  const { user, system } = process.cpuUsage(cpu);
  return `${((performance.now() - start) / THREADS).toFixed(1)} ms; ${((user + system) / 1000 / THREADS).toFixed(1)} ms`;
}

const memory = process.memoryUsage.rss();
figures.push(["Starting a thread: clock; CPU", await visitThreads()]);
figures.push(["Memory of an idle thread", `${((process.memoryUsage.rss() - memory) / 1e6 / THREADS).toFixed(0)} MB`]);
figures.push(["Reusing a thread: clock; CPU", await visitThreads()]);
clearInterval(alive);

const rows = Array.from({ length: 50_000 }, (_, i) => ({
  label: `${i % 10}/${i % 11}`,
  vector: Array.from({ length: 80 }, (_, j) => Math.sin(i * j + j * j) + ((i % 110) % (j + 2)) / (j + 2)),
}));
const data = dataset(rows, { labels: "label", vectors: ["vector"] });

/** From the moment that the signal was due, so that a step which holds up the timer counts too. */
async function msToStop(learner, after) {
  const controller = new AbortController();
  const due = performance.now() + after;
  void sleep(after).then(() => controller.abort());
  const fit = perNode({ policy: "less-inclusive", learner }).fit(data, { signal: controller.signal, onProgress() {} });
  await fit.catch((error) => (error === controller.signal.reason ? undefined : Promise.reject(error)));
  return performance.now() - due;
}

for (const [name, learner] of Object.entries({ logistic, kernelLearner, mlLogistic })) {
  const waits = [];
  for (const after of STOPS_MS) waits.push(await msToStop(learner(), after));
  figures.push([`Longest wait for a stop: ${name}, 50,000 × 80`, `${Math.max(...waits).toFixed(0)} ms`]);
}

/** A stop is seen at the next turn of the event loop, so the longest gap between turns is the longest wait. */
async function longestGap(work) {
  let [last, longest] = [performance.now(), 0];
  const turn = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(turn, 1);
  await work();
  clearInterval(timer);
  turn();
  return longest;
}

const manyRows = Array.from({ length: 100_000 }, (_, i) => {
  const [a, b, c] = [i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100) % 9];
  return { label: `${a}/${b}/${c}`, a: a + Math.sin(i), b: b + Math.sin(2 * i), c: c + Math.sin(3 * i) };
});
const large = dataset(manyRows, { labels: "label" });
const classifiers = { local: perParent({ learner: logistic({ C: 1 }) }) };
for (const [name, options] of Object.entries({ "5 folds": {}, "one test set": { test: large } })) {
  const wait = await longestGap(() => compare(large, classifiers, { ...options, onProgress() {} }));
  figures.push([`Longest wait for a stop: compare, 100,000 rows × 1,010 nodes, ${name}`, `${wait.toFixed(0)} ms`]);
}

printTable(figures.map(([Threads, Figure]) => ({ Threads, Figure })));
