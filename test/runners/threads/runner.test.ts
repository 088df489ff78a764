import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { stepsOf } from "../../../src/learners/registry";
import { packagePath } from "../../../src/platform/package";
import { withSession } from "../../../src/runners/session";
import { threadCounts } from "../../../src/runners/threads/pool";
import { ascentJob, endlessJob, problem } from "../../support/jobs.cjs";
import { scratchFolder } from "../../support/scratch";

const run = (job, options) => withSession(options, (session) => session.run(job, "Fitting"));
const untilIdle = () => vi.waitFor(() => expect(threadCounts().busy).toBe(0), 30_000);

/** The array fills with the worker threads that start during the test. */
function watchWorkers() {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on("worker", note);
  onTestFinished(() => void process.off("worker", note));
  return workers;
}

/** Runs a program that has `withSession` and the jobs in scope. */
function runProgram(code, env = {}) {
  const imports = `
    const { withSession } = require(${JSON.stringify(packagePath("dist", "runners", "session.js"))});
    const { ascentJob, endlessJob } = require(${JSON.stringify(packagePath("test", "support", "jobs.cjs"))});`;
  // An idle thread retires after 30 s, so a program that it kept alive would be killed before then.
  return promisify(execFile)(process.execPath, ["-e", imports + code], {
    env: { ...process.env, ...env },
    timeout: 25_000,
  });
}

test("a small job starts no thread", async () => {
  const workers = watchWorkers();
  await run(ascentJob(500, { rows: 50, columns: 4 }), { threads: 4 });
  expect(workers).toEqual([]);
});

test("fits side by side share the threads that are allowed, and a signal ends them all", async () => {
  const workers = watchWorkers();
  const controller = new AbortController();
  const fits = [1, 2, 3].map(() => run(endlessJob(), { threads: 3, signal: controller.signal }));
  await vi.waitFor(() => expect(workers).toHaveLength(2), 30_000);
  await new Promise((resolve) => setTimeout(resolve, 200));
  controller.abort("enough");
  for (const fit of await Promise.allSettled(fits)) expect(fit).toEqual({ status: "rejected", reason: "enough" });
  await vi.waitFor(() => expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]), 30_000);
});

test("a thread that dies fails the fit", async () => {
  process.once("worker", (worker) => worker.once("online", () => worker.terminate()));
  await expect(run(endlessJob(), { threads: 2 })).rejects.toThrow(/A worker thread failed: it ended with exit code/);
});

test.each([
  ["logistic", { C: 1 }],
  ["logistic", {}],
  ["ml-logistic", { numSteps: 3 }],
])("%s %o gives the same states, bit for bit, from workers as from the calling thread", async (kind, options) => {
  const { training, tasks } = problem();
  const steps = stepsOf(kind);
  const fitTask = steps.fit;
  const here = vi.spyOn(steps, "fit");
  const fit = (threads) =>
    withSession({ threads }, async (session) => {
      const preparation = await steps.prepare(options, training, tasks, session.preparing);
      // The calling thread is held up in its first task, so that workers are sure to do the others.
      here.mockClear().mockImplementationOnce(async (...task) => {
        await vi.waitFor(
          () => expect(threadCounts()).toSatisfy(({ busy, idle }) => threads === 1 || (busy === 0 && idle > 0)),
          30_000,
        );
        return fitTask(...task);
      });
      return { prepared: preparation.prepared, parts: await session.run({ kind, ...preparation }, "Fitting") };
    });
  const alone = await fit(1);
  expect(await fit(3)).toEqual(alone);
  expect(here.mock.calls.length).toBeLessThan(alone.parts.length);
});

test("the next fit reuses the threads of the last", async () => {
  await run(ascentJob(1, { rows: 4000, columns: 100 }), { threads: 2 });
  await untilIdle();
  const workers = watchWorkers();
  const controller = new AbortController();
  const running = run(endlessJob(), { threads: 2, signal: controller.signal });
  await vi.waitFor(() => expect(threadCounts().busy).toBe(1), 30_000);
  controller.abort("enough");
  await expect(running).rejects.toBe("enough");
  expect(workers).toEqual([]);
});

test("of two jobs of one task each, such as softmaxes, a thread takes the one that waits", async () => {
  const controller = new AbortController();
  const start = () => run(endlessJob({ rows: 4000, tasks: 1 }), { threads: 4, signal: controller.signal });
  await untilIdle();
  const fits = [start(), start()];
  await vi.waitFor(() => expect(threadCounts().busy).toBeGreaterThan(0), 30_000);
  controller.abort("enough");
  await Promise.allSettled(fits);
});

test("warming up starts the threads that large tasks will need, and none for small ones", async () => {
  const { stdout } = await runProgram(`
    let threads = 0;
    process.on("worker", () => threads++);
    withSession({ threads: 3 }, async (session) => {
      for (const rows of [100, 20000, 20000]) {
        session.warmUp(ascentJob(1, { rows, columns: 2 }).tasks);
        await new Promise(setImmediate);
        console.log(String(threads));
      }
    });`);
  expect(stdout).toBe("0\n2\n2\n");
});

test("a program waits for its workers' tasks, prints no bar to a pipe, and ends although they are idle", async () => {
  const { stdout, stderr } = await runProgram(`
    let threads = 0;
    process.on("worker", () => threads++);
    withSession({ threads: 2 }, (session) => session.run(ascentJob(150, { rows: 2000, tasks: 4 }), "Fitting"))
      .then((parts) => console.log("%s %s %s", parts.length, threads, Object.keys(require.cache).some((f) => /bullmq|runners.queue/.test(f))));`);
  expect({ stdout, stderr }).toEqual({ stdout: "4 1 false\n", stderr: "" });
});

test("an error in a worker fails the fit with that error as the cause", async () => {
  const preload = join(scratchFolder(), "fail.cjs");
  writeFileSync(
    preload,
    `if (!require("node:worker_threads").isMainThread) {
      const { stepsOf } = require(${JSON.stringify(packagePath("dist", "thread-bundle", "registry.js"))});
      stepsOf("ml-logistic").fit = async () => new Float64Array(-1);
    }`,
  );
  const { stdout } = await runProgram(
    `withSession({ threads: 2 }, (session) => session.run(endlessJob(), "Fitting"))
      .catch((error) => console.log(error.message, "|", error.cause.name));`,
    { NODE_OPTIONS: `--unhandled-rejections=none --require ${JSON.stringify(preload)}` },
  );
  expect(stdout).toBe("A worker thread failed: Invalid typed array length: -1 | RangeError\n");
});
