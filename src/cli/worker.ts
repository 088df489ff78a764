import { InvalidArgumentError, Option, type Command } from "commander";
import { availableParallelism } from "node:os";
import { MOST_THREADS } from "../runners/fit-options";

/** npm passes on a signal that the terminal has sent to the worker too, so one Ctrl-C arrives twice within this time. */
const ECHO_MS = 500;

interface WorkerFlags {
  queue?: string;
  threads?: number;
}

export function register(program: Command): void {
  // Commander quotes an argument that it refuses, such as a misspelt --queue=URL, password and all.
  program.configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*@/g, "://***@")) });
  program
    .command("worker")
    .description("fit the jobs of a queue on Redis or Valkey, until stopped")
    .addOption(new Option("--queue <url>", "the server, as redis://[USER:PASSWORD@]HOST:PORT").env("HIERLAB_QUEUE"))
    .option("--threads <count>", "how many jobs to fit at a time (default: all cores)", threadCount)
    .action(serve);
}

function threadCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_THREADS}.`);
}

async function serve({ queue, threads = availableParallelism() }: WorkerFlags): Promise<void> {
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
