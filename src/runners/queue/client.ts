import type { Queue, QueueEvents } from "bullmq";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { State } from "../../basics/state";
import type { Task } from "../../learners/task";
import { queueLibraries, type Connection } from "./connection";
import { QueueError } from "./errors";
import { partsKey, QUEUE_NAME, tasksKey, type JobData } from "./job-data";
import { KEPT_SECONDS, Store } from "./store";

/** How long clearing up may go on. What it leaves behind expires. */
const CLEAR_MS = 5000;
const CLEAR_AGAIN_MS = 50;

interface Pending {
  data: JobData;
  stage: "uploading" | "queued" | "downloading";
  resolve(parts: State[]): void;
  reject(error: unknown): void;
}

/** One session's jobs on a queue. Their ids are random, and it touches no others, so users can share a server. */
export class QueueClient {
  readonly store: Store;
  private readonly queue: Queue<JobData>;
  private readonly events: QueueEvents;
  private readonly pending = new Map<string, Pending>();
  private closed = false;

  /** Takes a connection that is open. */
  constructor(private readonly connection: Connection) {
    const { Queue, QueueEvents } = queueLibraries().bullmq;
    this.store = new Store(connection.redis);
    this.queue = new Queue(QUEUE_NAME, { ...connection.options, streams: { events: { maxLen: 1000 } } });
    // From the oldest event, since a quick job can end before this connection is listening.
    this.events = new QueueEvents(QUEUE_NAME, { ...connection.options, lastEventId: "0" });
    // These repeat the connection's errors, which BullMQ would print if nobody listened.
    this.queue.on("error", () => {});
    this.events.on("error", () => {});
    this.events.on("completed", ({ jobId }) => void this.collect(jobId));
    this.events.on("failed", ({ jobId }) => void this.collect(jobId));
  }

  /** Has a worker fit the tasks. */
  submit(data: JobData, tasks: Task[]): Promise<State[]> {
    return new Promise((resolve, reject) => {
      const id = randomUUID();
      const entry: Pending = { data, stage: "uploading", resolve, reject };
      this.pending.set(id, entry);
      this.enqueue(id, entry, tasks).catch(reject);
    });
  }

  /** Asks after every job, since events go missing when a server restarts, and keeps their data from expiring. */
  async review(): Promise<void> {
    const keys = [...this.pending].flatMap(([id, { data }]) => [tasksKey(id), partsKey(id), data.matrix, data.setting]);
    const queued = [...this.pending].filter(([, { stage }]) => stage === "queued");
    await Promise.all([this.store.keep(new Set(keys)), ...queued.map(([id]) => this.collect(id))]);
  }

  /** The threads of all the workers that serve this queue. Each worker's name is its number of threads. */
  async workerThreads(): Promise<number> {
    const workers = await this.queue.getWorkers();
    // The server lists the clients of all its databases. One that lists none gives BullMQ's placeholder.
    const ours = workers.filter(({ db }) => db === undefined || Number(db) === this.connection.address.db);
    return ours.reduce((total, { rawname }) => total + (Number(rawname?.split(":").at(-1)) || 1), 0);
  }

  /** Takes back every job that has not been collected. */
  async close(): Promise<void> {
    this.closed = true;
    const ids = [...this.pending.keys()];
    this.pending.clear();
    const cleared = Promise.allSettled([...ids.map((id) => this.withdraw(id)), this.events.close()]);
    await Promise.race([cleared, sleep(CLEAR_MS, undefined, { ref: false })]);
  }

  private async enqueue(id: string, entry: Pending, tasks: Task[]): Promise<void> {
    if (!this.closed) await this.store.write(tasksKey(id), tasks);
    if (this.closed) return;
    await this.queue.add("fit", entry.data, { jobId: id, removeOnComplete: true, removeOnFail: { age: KEPT_SECONDS } });
    if (entry.stage === "uploading") entry.stage = "queued";
  }

  private async collect(id: string): Promise<void> {
    const entry = this.pending.get(id);
    if (entry === undefined) return;
    try {
      const state = await this.queue.getJobState(id);
      if (state === "failed") throw failure((await this.queue.getJob(id))?.failedReason);
      // BullMQ forgets a job once it is complete. If it has lost the job instead, reading the result says so.
      if (state !== "unknown" || entry.stage === "downloading") return;
      entry.stage = "downloading";
      const parts = await this.store.read<State[]>(partsKey(id));
      await this.store.remove([tasksKey(id), partsKey(id)]);
      this.pending.delete(id);
      entry.resolve(parts);
    } catch (error) {
      entry.reject(error);
    }
  }

  private async withdraw(id: string): Promise<void> {
    const deadline = performance.now() + CLEAR_MS;
    await this.store.remove([tasksKey(id)]);
    // A running job is locked until its worker sees that the tasks have gone.
    while ((await this.queue.remove(id)) === 0 && performance.now() < deadline) await sleep(CLEAR_AGAIN_MS);
    await this.store.remove([tasksKey(id), partsKey(id)]);
  }
}

function failure(reason = "A job failed on the queue."): QueueError {
  if (!reason.startsWith("job stalled")) return new QueueError(reason);
  return new QueueError("Several workers in turn died on the same job. Check that they have enough memory for it.");
}
