import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../../basics/numbers";
import type { State } from "../../basics/state";
import type { Job } from "../../learners/task";
import { version } from "../../platform/package";
import { taskCosts } from "../cost";
import type { JobControl, Runner, RunnerListener } from "../runner";
import { parseAddress } from "./address";
import { batchTasks } from "./batches";
import { QueueClient } from "./client";
import { Connection } from "./connection";
import { explained, refusedLogin, unreachable } from "./errors";
import type { Setting } from "./job-data";

/** How long clearing up may delay the end of a fit. After that it goes on in the background. */
const CLOSE_MS = 700;
const REVIEW_MS = 1000;
/** A server that has been away for this many reviews is not restarting. */
const MOST_MISSED_REVIEWS = 60;
const MISSED_REVIEWS_TO_TELL = 2;
/** A fit's jobs differ in size, so each fit in flight keeps only a few threads busy to its end. */
const THREADS_A_FIT = 4;
const MOST_FITS_IN_FLIGHT = 32;

/** Runs tasks on the `hierlab worker`s that serve a queue. It connects once it is told of tasks. */
export class QueueRunner implements Runner {
  private readonly connection: Connection;
  private readonly closing = new AbortController();
  private opened?: Promise<QueueClient>;
  private client?: QueueClient;
  private workerThreads = 0;
  private heldUpBy: string | null = null;
  private readonly fail = (error: unknown): void => this.listener.failed(explained(error, this.connection.address));

  constructor(
    address: string,
    private readonly listener: RunnerListener,
  ) {
    this.connection = new Connection(parseAddress(address));
  }

  get concurrency(): number {
    return Math.min(MOST_FITS_IN_FLIGHT, 2 + Math.ceil(this.workerThreads / THREADS_A_FIT));
  }

  /** So that a wrong address fails the fit before its features are encoded. */
  warmUp(): void {
    (this.opened ??= this.open()).catch(this.fail);
  }

  async run(job: Job, control: JobControl): Promise<State[]> {
    try {
      const client = await (this.opened ??= this.open());
      return job.tasks.length === 0 ? [] : await runOn(client, job, control);
    } catch (error) {
      control.signal.throwIfAborted();
      throw explained(error, this.connection.address);
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.connection.stopReconnecting();
    const closed = Promise.resolve(this.client?.close()).then(() => this.connection.close());
    await Promise.race([closed, sleep(CLOSE_MS, undefined, { ref: false })]);
  }

  private async open(): Promise<QueueClient> {
    await this.connection.open();
    this.closing.signal.throwIfAborted();
    this.connection.redis.on("error", (error) => refusedLogin(error) && this.fail(error));
    this.client = new QueueClient(this.connection);
    this.watch(this.client).catch(this.fail);
    return this.client;
  }

  /** Until the runner closes. It counts reviews, not seconds, lest a busy or suspended caller blame the server. */
  private async watch(client: QueueClient): Promise<void> {
    const { shown } = this.connection.address;
    const pause = (): Promise<"late"> => sleep(REVIEW_MS, "late" as const, { signal: this.closing.signal });
    for (;;) {
      const review = Promise.all([client.workerThreads(), client.review()]);
      for (let missed = 1; (await Promise.race([review, pause()])) === "late"; missed++) {
        if (missed >= MISSED_REVIEWS_TO_TELL) this.holdUp(`Waiting for the queue at ${shown} to answer`);
        if (missed >= MOST_MISSED_REVIEWS) throw unreachable(shown, "it has not answered for a minute");
      }
      [this.workerThreads] = await review;
      this.holdUp(this.workerThreads === 0 ? `Waiting for a worker on ${shown}: start one with hierlab worker` : null);
      await pause();
    }
  }

  private holdUp(message: string | null): void {
    if (message !== this.heldUpBy) this.listener.waiting(message);
    this.heldUpBy = message;
  }
}

async function runOn(client: QueueClient, job: Job, control: JobControl): Promise<State[]> {
  const { kind, prepared, training, tasks } = job;
  const setting: Setting = { kind, prepared, weights: training.weights, groups: training.groups };
  const data = {
    version,
    matrix: await client.store.share(training.matrix),
    setting: await client.store.share(setting),
  };
  const costs = taskCosts(job);
  const total = sum(costs);
  const parts: State[] = [];
  await Promise.all(
    batchTasks(costs).map(async (batch) => {
      const own = batch.map((index) => tasks[index]);
      const fitted = await client.submit(data, own);
      batch.forEach((index, i) => (parts[index] = fitted[i]));
      control.advance(sum(batch.map((index) => costs[index])) / total);
    }),
  );
  return parts;
}
