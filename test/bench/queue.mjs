// Comparisons on one and on two one-thread workers, and what a job and an upload cost.
// It starts redis-server and the workers on loopback, and reads hmc/ from HIERLAB_DATA. Arguments: none, or "costs" to
// leave out the comparisons.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { compare, flat, logistic, perNode, readDataset } from "../../dist/index.js";
import { version } from "../../dist/platform/package.js";
import { parseAddress } from "../../dist/runners/queue/address.js";
import { QueueClient } from "../../dist/runners/queue/client.js";
import { Connection } from "../../dist/runners/queue/connection.js";
import { withSession } from "../../dist/runners/session.js";
import { ascentJob, endlessJob } from "../support/jobs.cjs";
import { freePort, hierlabWorker, startRedis } from "../support/queue.mjs";
import { dataPath, printTable } from "./support/measure.mjs";

/** Only fitting is spread. It is most of the first comparison, while the caller's scoring is much of the second. */
const COMPARISONS = [
  {
    name: "Diatoms, flat and two policies, logistic()",
    file: "Diatoms_train.arff",
    classifiers: { flat: flat(), ...byPolicy(["less-inclusive", "siblings"], logistic()) },
  },
  {
    name: "ImCLEF07A, four policies, C = 1",
    file: "ImCLEF07A_Train.arff",
    classifiers: byPolicy(["exclusive", "less-exclusive", "less-inclusive", "siblings"], logistic({ C: 1 })),
  },
];
const FOLDS = 5;
const JOBS = 1000;
const UPLOAD_MB = 100;

const folder = mkdtempSync(join(tmpdir(), "hierlab-bench-"));
const port = await freePort();
const queue = `redis://127.0.0.1:${port}`;
const server = await startRedis(port, folder);
const connection = new Connection(parseAddress(queue));
const figures = [];

function byPolicy(policies, learner) {
  return Object.fromEntries(policies.map((policy) => [policy, perNode({ policy, learner })]));
}

async function serverSeconds() {
  const cpu = await connection.redis.info("cpu");
  return Number(cpu.match(/used_cpu_sys:(\S+)/)[1]) + Number(cpu.match(/used_cpu_user:(\S+)/)[1]);
}

/** Seconds: on the clock, and of the caller's and the server's CPU. */
async function timed(work) {
  const [serverBefore, cpuBefore, start] = [await serverSeconds(), process.cpuUsage(), performance.now()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  const clock = (performance.now() - start) / 1000;
  return { result, clock, caller: (user + system) / 1e6, server: (await serverSeconds()) - serverBefore };
}

/** Fresh workers and an empty server, so that no run gains from another's uploads. */
async function withWorkers(count, work) {
  await connection.redis.flushdb();
  const workers = Array.from({ length: count }, () => hierlabWorker(["--queue", queue, "--threads", "1"]));
  try {
    await Promise.all(workers.map((worker) => worker.printed(/is serving/)));
    return await work(workers);
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}

async function measureCosts() {
  const client = new QueueClient(connection);
  const { kind, prepared, training, tasks } = ascentJob(1, { rows: 10, columns: 2, tasks: 1 });
  const matrix = await client.store.share(training.matrix);
  const setting = await client.store.share({ kind, prepared, weights: null, groups: null });
  const submit = () => client.submit({ version, matrix, setting }, tasks);
  await submit();
  const jobs = await timed(async () => {
    for (let job = 0; job < JOBS; job++) await submit();
  });
  const perJob = (seconds) => `${((1000 * seconds) / JOBS).toFixed(2)} ms`;
  figures.push(["A job with next to no work: round trip", perJob(jobs.clock)]);
  figures.push(["The same: CPU of the caller; of the server", `${perJob(jobs.caller)}; ${perJob(jobs.server)}`]);

  const values = new Float32Array((UPLOAD_MB * 1e6) / 4).map((_, i) => i);
  const upload = await timed(() => client.store.share(values));
  const download = await timed(() => client.store.read(upload.result));
  for (const [name, { clock, caller, server }] of Object.entries({ Upload: upload, Download: download }))
    figures.push([
      `${name} of ${UPLOAD_MB} MB, hashing included: clock; CPU of the caller; of the server`,
      `${clock.toFixed(2)} s; ${caller.toFixed(2)} s; ${server.toFixed(2)} s`,
    ]);
  await client.close();
}

/** Each of two workers has a job that never ends, until one is killed and a third takes its place. */
async function measureRecovery([victim]) {
  const { redis } = connection;
  const started = async () =>
    (await redis.xrange("hierlab:tasks:events", "-", "+")).flat(2).filter((word) => word === "active").length;
  const controller = new AbortController();
  const job = endlessJob({ rows: 8000, columns: 100, tasks: 2 });
  const fit = withSession({ queue, signal: controller.signal }, (session) => session.run(job, "")).catch(() => {});
  while ((await started()) < 2) await sleep(20);
  const spare = hierlabWorker(["--queue", queue, "--threads", "1"]);
  try {
    await victim.stop();
    const recovery = await timed(async () => {
      while ((await started()) < 3) await sleep(100);
    });
    controller.abort();
    const stop = await timed(async () => {
      await fit;
      while ((await redis.exists("hierlab:tasks:active", "hierlab:tasks:wait")) > 0) await sleep(10);
    });
    figures.push(["A killed worker's job starts again after", `${recovery.clock.toFixed(1)} s`]);
    figures.push(["A signal ends the fit and clears its jobs after", `${stop.clock.toFixed(2)} s`]);
  } finally {
    await spare.stop();
  }
}

async function measureComparison({ name, file, classifiers }) {
  const data = await readDataset(dataPath("hmc", file));
  const run = (options) =>
    timed(() => compare(data, classifiers, { folds: FOLDS, seed: 1, onProgress() {}, ...options }));
  // First, so that neither run on the queue pays for compiling the caller's code.
  const local = await run({ threads: 2 });
  const one = await withWorkers(1, () => run({ queue }));
  const two = await withWorkers(2, () => run({ queue }));
  const summaries = ({ result }) => JSON.stringify(Object.values(result.reports).map(({ summary }) => summary));
  if (new Set([local, one, two].map(summaries)).size > 1)
    throw new Error("The queue's result differs from the local one.");
  const seconds = (...times) => times.map((time) => `${time.toFixed(1)} s`).join("; ");
  const gain = one.clock / two.clock;
  figures.push(
    [`${name}: two local threads; one worker; two workers`, seconds(local.clock, one.clock, two.clock)],
    ["The same: CPU of the local run; of the caller with two workers", seconds(local.caller, two.caller)],
    ["The same: two workers against one", `${gain.toFixed(2)}×`],
  );
}

try {
  await connection.open();
  await withWorkers(1, measureCosts);
  await withWorkers(2, measureRecovery);
  if (process.argv[2] !== "costs") for (const comparison of COMPARISONS) await measureComparison(comparison);
} finally {
  connection.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
printTable(figures.map(([Queue, Figure]) => ({ Queue, Figure })));
