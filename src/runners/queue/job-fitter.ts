import { hostname, totalmem } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { State } from "../../basics/state";
import { quoted } from "../../basics/wording";
import { atOnce } from "../../basics/work";
import type { Task } from "../../learners/task";
import type { Matrix } from "../../matrix/matrix";
import { version } from "../../platform/package";
import { withThread } from "../threads/pool";
import { shareJob } from "../threads/shared-job";
import { lineUp } from "../threads/task-line";
import { DownloadCache } from "./cache";
import { QueueError } from "./errors";
import { partsKey, tasksKey, type JobData, type Setting } from "./job-data";
import type { Store } from "./store";

const STILL_WANTED_MS = 200;
const CACHE_BYTES = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 4;

/** Does a worker's jobs, each in a thread, so that the main one is always free to renew BullMQ's locks. */
export class JobFitter {
  private readonly cache: DownloadCache;

  constructor(private readonly store: Store) {
    this.cache = new DownloadCache((key) => store.read(key), CACHE_BYTES);
  }

  /** A job that nobody wants any more ends without an error, so that BullMQ forgets it. */
  async fit(id: string, data: JobData): Promise<void> {
    if (data.version !== version) {
      throw new QueueError(
        `The worker on ${hostname()} runs hierlab version ${version}, but the fit comes from version ` +
          `${quoted(data.version)}. Install the same version on both, or give each its own database.`,
      );
    }
    const unwanted = new AbortController();
    const done = new AbortController();
    // It ends with an error when the job does, or when the connection does, which the job then meets too.
    this.untilUnwanted(id, done.signal).then(
      () => unwanted.abort(),
      () => {},
    );
    try {
      await this.store.write(partsKey(id), await this.fitTasks(id, data, unwanted.signal));
    } catch (error) {
      if (await this.store.has(tasksKey(id))) throw error;
    } finally {
      done.abort();
    }
  }

  private async untilUnwanted(id: string, signal: AbortSignal): Promise<void> {
    // A job must not keep a worker alive that has closed its connection.
    do await sleep(STILL_WANTED_MS, undefined, { signal, ref: false });
    while (await this.store.has(tasksKey(id)));
  }

  private async fitTasks(id: string, data: JobData, signal: AbortSignal): Promise<State[]> {
    const tasks = await this.store.read<Task[]>(tasksKey(id));
    const [matrix, { kind, prepared, weights, groups }] = await Promise.all([
      this.cache.get<Matrix>(data.matrix),
      this.cache.get<Setting>(data.setting),
    ]);
    const job = atOnce(shareJob({ kind, prepared, training: { matrix, weights, groups }, tasks }));
    const parts: State[] = [];
    try {
      const line = lineUp(tasks.map(() => 1));
      await withThread((thread) => thread.work({ job, line }, signal, (index, part) => (parts[index] = part)));
    } catch (error) {
      throw new QueueError(`On ${hostname()}: ${(error as Error).message}`);
    }
    return parts;
  }
}
