import { counted } from "../../basics/wording";
import { version } from "../../platform/package";
import { parseAddress } from "./address";
import { Connection, queueLibraries } from "./connection";
import { explained, refusedLogin } from "./errors";
import { QUEUE_NAME, type JobData } from "./job-data";
import { JobFitter } from "./job-fitter";
import { Store } from "./store";

/** A dead worker's job is back in line within the lock's duration and two checks for stalled jobs: 14 s. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 2000, maxStalledCount: 3, runRetryDelay: 500 };

export interface ServeOptions {
  threads: number;
  /** Once it is aborted, the worker takes no more jobs, and ends when those that it has are done. */
  signal: AbortSignal;
  log(line: string): void;
}

/** Fits a queue's jobs, one for each thread at a time. It outlasts a server's absence, but not a refused password. */
export async function serveQueue(queue: string, { threads, signal, log }: ServeOptions): Promise<void> {
  const address = parseAddress(queue);
  const connection = new Connection(address);
  await connection.open();
  const { redis } = connection;
  const fitter = new JobFitter(new Store(redis));
  const worker = new (queueLibraries().bullmq.Worker)<JobData>(
    QUEUE_NAME,
    (job) => fitter.fit(job.id as string, job.data).catch((error) => Promise.reject(explained(error, address))),
    { ...connection.options, ...RECOVERY, concurrency: threads, name: String(threads) },
  );
  worker.on("failed", (_, error) => log(`A job failed. ${error.message}`));
  // While the server is away, every attempt to reconnect is an error.
  worker.on("error", (error) => redis.status === "ready" && log(explained(error, address).message));
  const reportLoss = (): void => {
    log(`Lost the queue at ${address.shown}. Reconnecting.`);
    redis.once("ready", () => {
      log("Reconnected.");
      redis.once("reconnecting", reportLoss);
    });
  };
  redis.once("reconnecting", reportLoss);
  try {
    await new Promise<void>((resolve, reject) => {
      redis.on("error", (error) => refusedLogin(error) && reject(error));
      signal.addEventListener("abort", () => resolve());
      if (signal.aborted) resolve();
      worker
        .waitUntilReady()
        .then(() => log(`hierlab ${version} is serving ${address.shown} with ${counted(threads, "thread")}.`), reject);
    });
  } catch (error) {
    throw explained(error, address);
  } finally {
    // Without a server, the jobs in hand could never be handed in.
    await worker.close(redis.status !== "ready");
    connection.close();
  }
}
