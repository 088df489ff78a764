import { Worker } from "node:worker_threads";
import { sum } from "../../basics/numbers";
import type { State } from "../../basics/state";
import type { Seat } from "../../learners/task";
import { packagePath } from "../../platform/package";
import type { SharedJob } from "./shared-job";
import { memoryOf } from "./shared-memory";
import type { TaskLine } from "./task-line";

/** A job in shared memory, and the line from which to take its tasks. */
export type Assignment = { job: SharedJob; line: TaskLine; seat?: Seat };
export type Reply = { index: number; part: State } | "finished";

/** Shared memory never prompts a thread's garbage collector, so only ending the thread is sure to free it. */
const MOST_STALE_BYTES = 128 * 2 ** 20;

/** One worker thread. It never keeps the process alive: whoever waits for it must. */
export class Thread {
  // The caller's own flags, such as --input-type or a loader, would break or slow the start.
  private readonly worker = new Worker(packagePath("dist", "thread-bundle", "worker.js"), { execArgv: [] });
  private readonly seen = new WeakSet<ArrayBufferLike>();
  private seenBytes = 0;
  private onReply?: (reply: Reply) => void;
  private onCrash?: (error: Error) => void;
  /** False once it has ended, or should end. */
  reusable = true;

  constructor() {
    this.worker.on("message", (reply: Reply) => this.onReply?.(reply));
    this.worker.on("error", (cause) => this.crash(cause?.message ?? String(cause), cause));
    this.worker.on("exit", (code) => this.crash(`it ended with exit code ${code}.`));
    this.worker.unref();
  }

  /** Fits tasks from the line until none is left. The signal ends the thread, even in the middle of a task. */
  async work(assignment: Assignment, signal: AbortSignal, onPart: (index: number, part: State) => void): Promise<void> {
    signal.throwIfAborted();
    this.noteMemory(assignment.job);
    const stop = (): void => {
      this.onCrash?.(signal.reason);
      this.end();
    };
    signal.addEventListener("abort", stop);
    try {
      await new Promise<void>((resolve, reject) => {
        this.onCrash = reject;
        this.onReply = (reply) => (reply === "finished" ? resolve() : onPart(reply.index, reply.part));
        this.worker.postMessage(assignment);
      });
    } finally {
      signal.removeEventListener("abort", stop);
      this.onReply = this.onCrash = undefined;
    }
  }

  end(): void {
    this.reusable = false;
    void this.worker.terminate();
  }

  private crash(reason: string, cause?: unknown): void {
    this.reusable = false;
    this.onCrash?.(new Error(`A worker thread failed: ${reason}`, { cause }));
  }

  private noteMemory(job: SharedJob): void {
    const blocks = [...memoryOf(job)];
    this.seenBytes += sum(blocks.filter((block) => !this.seen.has(block)).map((block) => block.byteLength));
    for (const block of blocks) this.seen.add(block);
    if (this.seenBytes - sum(blocks.map((block) => block.byteLength)) > MOST_STALE_BYTES) this.reusable = false;
  }
}
