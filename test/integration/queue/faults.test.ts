import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../src/platform/package";
import { withSession } from "../../../src/runners/session";
import { ascentJob, endlessJob } from "../../support/jobs.cjs";
import { freePort, hierlabWorker, startProcess } from "../../support/queue.mjs";
import { copyOfPackage, locally, PASSWORD, startJob, startQueue, until } from "./setup";

const SIX_JOBS = { rows: 8000, columns: 100, tasks: 6 };
const sixJobs = () => ascentJob(1, SIX_JOBS);

/** Both a fit and a worker must fail with the message, and without the password. */
async function expectRefusal(url, message) {
  const worker = hierlabWorker(["--queue", url]);
  const error = await startJob(ascentJob(1), { queue: url }).outcome;
  expect(await worker.ended).toBe(1);
  for (const text of [inspect(error, { depth: null, showHidden: true }), worker.output]) {
    expect(text).toMatch(message);
    expect(text).not.toContain("sesame");
  }
}

describe("a worker", () => {
  test("that is killed has its job run again by the other", async () => {
    const { url, workers, untilActive, release, redis } = await startQueue({ held: true });
    const fit = startJob(sixJobs(), { queue: url });
    await untilActive(2);
    await workers[0].stop("SIGKILL");
    release();
    expect(await fit.outcome).toEqual(await locally(sixJobs()));
    expect((await redis.xrange("hierlab:tasks:events", "-", "+")).flat(2)).toContain("stalled");
  });

  test("that is asked to stop hands in its job first", async () => {
    const { url, workers, untilActive, release, redis } = await startQueue({ held: true });
    startJob(sixJobs(), { queue: url });
    await untilActive(2);
    const ended = workers[0].stop("SIGTERM");
    await workers[0].printed(/Stopping once the jobs in hand are done/);
    // With the other worker gone, a result can come only from this one.
    await workers[1].stop();
    release();
    expect(await ended).toBe(0);
    expect((await redis.xrange("hierlab:tasks:events", "-", "+")).flat(2)).toContain("completed");
  });

  test("takes a Ctrl-C that npm repeats as one, and ends at once on a later one", async () => {
    const { url, workers, untilActive, release } = await startQueue({ held: true });
    const fit = startJob(sixJobs(), { queue: url });
    await untilActive(2);
    for (const worker of workers) {
      void worker.stop("SIGINT");
      await worker.printed(/Stopping/);
      void worker.stop("SIGINT");
    }
    await new Promise((resolve) => setTimeout(resolve, 1500));
    expect(await workers[1].stop("SIGINT")).toBe(null);
    release();
    expect(await workers[0].ended).toBe(0);
    fit.abort();
  });

  test("of another version fails the fit, naming both versions", async () => {
    const queue = await startQueue({ workers: 1 });
    await queue.addWorker({ root: copyOfPackage({ version: "0.0.1" }) });
    const error = await startJob(endlessJob(SIX_JOBS), { queue: queue.url }).outcome;
    expect(error.message).toMatch(/runs hierlab version 0\.0\.1, but the fit comes from version "\d.*same version/);
  });

  test("whose task throws fails the fit with that error, and serves the next", async () => {
    const { url } = await startQueue();
    const error = await startJob({ ...ascentJob(1), kind: "unheard-of" }, { queue: url }).outcome;
    expect(error.message).toMatch(/no learner of the kind "unheard-of"/);
    expect(await startJob(ascentJob(1), { queue: url }).outcome).toHaveLength(8);
  });

  test("has no default address", async () => {
    const worker = hierlabWorker([]);
    expect(await worker.ended).toBe(1);
    expect(worker.output).toMatch(/give --queue redis:\/\/HOST:PORT, or set HIERLAB_QUEUE/);
  });

  test.each([["--queu=URL"], ["--threads", "URL"], ["URL"], ["--help"]])(
    "keeps the password out of its answer to %s",
    async (...args) => {
      const url = `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`;
      const worker = hierlabWorker(
        args.map((arg) => arg.replace("URL", url)),
        { env: { HIERLAB_QUEUE: url } },
      );
      await worker.ended;
      expect(worker.output).toMatch(/error|Usage/);
      expect(worker.output).not.toContain(PASSWORD);
    },
  );
});

describe("a server", () => {
  test("that restarts with its data is survived, and the progress tells of the wait", async () => {
    const queue = await startQueue({ settings: { appendonly: "yes" }, held: true });
    const fit = startJob(sixJobs(), { queue: queue.url });
    await queue.untilActive(2);
    await queue.server.stop("SIGTERM");
    await until(() => expect(fit.messages.at(-1)).toMatch(/Waiting for the queue at 127\.0\.0\.1:\d+ to answer/));
    queue.release();
    await queue.startAgain();
    expect(await fit.outcome).toEqual(await locally(sixJobs()));
  });

  test("that restarts without its data fails the fit, and the same workers serve the next", async () => {
    const queue = await startQueue();
    const fit = startJob(endlessJob(SIX_JOBS), { queue: queue.url });
    await queue.untilActive(2);
    await queue.server.stop();
    await queue.startAgain();
    expect((await fit.outcome).message).toMatch(/has lost this fit's data.*appendonly yes/);
    expect(await startJob(sixJobs(), { queue: queue.url }).outcome).toHaveLength(6);
  });

  test("that restarts with another password fails the fit and ends the workers", async () => {
    const queue = await startQueue();
    const fit = startJob(endlessJob(SIX_JOBS), { queue: queue.url });
    await queue.untilActive(2);
    await queue.server.stop();
    await queue.startAgain({ requirepass: "another" });
    expect(inspect(await fit.outcome)).toMatch(/refused the user name or password/);
    for (const worker of queue.workers) expect(await worker.ended).toBe(1);
  });

  test("that is away holds up neither an interrupt nor a worker's end", async () => {
    const queue = await startQueue();
    const fit = startJob(endlessJob(SIX_JOBS), { queue: queue.url });
    await queue.untilActive(2);
    await queue.server.stop();
    await queue.workers[0].printed(/Lost the queue/);
    fit.abort("enough");
    expect(await fit.outcome).toBe("enough");
    expect(await queue.workers[0].stop("SIGTERM")).toBe(0);
  });

  test("that hangs holds up no interrupt, and has its jobs cleared once it answers", async () => {
    const { url, server, redis, jobKeys } = await startQueue({ workers: 0 });
    const fit = startJob(sixJobs(), { queue: url });
    await until(async () => expect(await redis.llen("hierlab:tasks:wait")).toBe(6));
    process.kill(server.pid, "SIGSTOP");
    fit.abort("enough");
    expect(await fit.outcome).toBe("enough");
    process.kill(server.pid, "SIGCONT");
    await until(async () => expect(await jobKeys()).toEqual([]));
  });

  test("that hangs just after a fit has connected does not keep the program from ending", async () => {
    const { url, server } = await startQueue({ workers: 0 });
    const program = startProcess(process.execPath, [
      "-e",
      `const { parseAddress } = require(${JSON.stringify(packagePath("dist", "runners", "queue", "address.js"))});
       const { QueueClient } = require(${JSON.stringify(packagePath("dist", "runners", "queue", "client.js"))});
       const { Connection } = require(${JSON.stringify(packagePath("dist", "runners", "queue", "connection.js"))});
       const connection = new Connection(parseAddress("${url}"));
       connection.open().then(() => {
         process.kill(${server.pid}, "SIGSTOP");
         return new QueueClient(connection).close().then(() => connection.close());
       });`,
    ]);
    onTestFinished(() => program.stop());
    expect([await program.ended, program.output]).toEqual([0, ""]);
  });

  test("is not blamed while the caller is too busy to hear its answer", async () => {
    const { url } = await startQueue({ workers: 1 });
    const parts = await withSession({ queue: url, onProgress() {} }, (session) => {
      const running = session.run(ascentJob(1), "Fitting");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5500);
      return running;
    });
    expect(parts).toHaveLength(8);
  });

  test("that is full fails the fit with its reason", async () => {
    const { url } = await startQueue({ settings: { maxmemory: "3mb" } });
    expect((await startJob(sixJobs(), { queue: url }).outcome).message).toMatch(/failed: OOM.*maxmemory/);
  });

  test("that is not there is named", async () => {
    const port = await freePort();
    await expectRefusal(
      `redis://:${PASSWORD}@127.0.0.1:${port}`,
      `reach the queue at 127.0.0.1:${port} (ECONNREFUSED)`,
    );
  });

  test("that is not there fails a fit that is still encoding its features", async () => {
    const encoding = (session) => new Promise(() => session.warmUp([]));
    await expect(withSession({ queue: `redis://127.0.0.1:${await freePort()}` }, encoding)).rejects.toThrow(
      "ECONNREFUSED",
    );
  });

  test("that accepts a connection and never answers is given up on", async () => {
    const silent = createServer((socket) => socket.resume().on("error", () => {})).listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    await expectRefusal(`redis://:${PASSWORD}@127.0.0.1:${silent.address().port}`, "no answer in 5 s");
  });

  test("refuses a wrong or missing password, and a database that it lacks", async () => {
    const { port, url } = await startQueue({ workers: 0 });
    await expectRefusal(`redis://:shut-sesame@127.0.0.1:${port}`, "refused the user name or password");
    await expectRefusal(`redis://127.0.0.1:${port}`, "needs a password");
    await expectRefusal(`${url}/99`, "DB index is out of range");
  });
});

test("without BullMQ, a fit and a worker say what to install", async () => {
  const root = copyOfPackage({ without: "bullmq" });
  const url = `redis://127.0.0.1:${await freePort()}`;
  const session = JSON.stringify(join(root, "dist", "runners", "session.js"));
  const code = `require(${session}).withSession({ queue: "${url}" }, async () => {})`;
  const env = { NODE_PATH: undefined };
  for (const program of [
    startProcess(process.execPath, ["-e", code], env),
    hierlabWorker(["--queue", url], { root, env }),
  ]) {
    expect(await program.ended).toBe(1);
    expect(program.output).toMatch(/A queue needs BullMQ.*npm install "bullmq@\^5/);
  }
});
