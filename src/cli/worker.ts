import { availableParallelism } from "node:os";

/** npm passes on a signal that the terminal has sent to the worker too, so one Ctrl-C arrives twice within this time. */
const ECHO_MS = 500;

interface WorkerFlags {
  queue?: string;
  threads?: number;
}

export async function serve({ queue, threads = availableParallelism() }: WorkerFlags): Promise<void> {
  if (!queue) throw new Error("A worker needs its queue: give --queue redis://HOST:PORT, or set HIERLAB_QUEUE.");
  const stopping = new AbortController();
  const stop = (): void => {
    if (stopping.signal.aborted) return;
    // Without the listeners, a further signal ends the process at once.
    setTimeout(() => process.off("SIGINT", stop).off("SIGTERM", stop), ECHO_MS).unref();
    console.log("Stopping once the jobs in hand are done. Press Ctrl-C again to leave them to another worker.");
    stopping.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const { serveQueue } = await import("../runners/queue/worker.js");
  await serveQueue(queue, { threads, signal: stopping.signal, log: console.log });
}
