// Node tells a program of a signal only when its event loop turns, which a busy cell prevents. So a thread waits for
// SIGINT and raises a flag in shared memory, which cells and hierlab look at as they work.
import { once } from "node:events";
import { runInThisContext } from "node:vm";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

interface Bindings {
  binding(name: "contextify"): { startSigintWatchdog(): boolean };
}

const [QUIET, RAISED, ANNOUNCED] = [0, 1, 2];

export class Interrupts {
  private readonly flag = new Int32Array(new SharedArrayBuffer(4));

  /** From then on an interrupt reaches the listeners of `process.on("SIGINT")` through the thread. */
  async watch(): Promise<void> {
    // Node would take the signal from the thread for the first listener, and make it fatal again after the last.
    for (const hook of (process as NodeJS.EventEmitter).listeners("newListener") as ((event: string) => void)[]) {
      process.off("newListener", hook).on("newListener", (event: string) => event === "SIGINT" || hook(event));
    }
    // Node also makes it fatal whenever nothing waits for it, as between two of the thread's waits. Only this call,
    // which Node's own REPL makes, holds the handler in place.
    (process as unknown as Bindings).binding("contextify").startSigintWatchdog();
    const thread = new Worker(__filename, { workerData: this.flag });
    await once(thread, "message");
    thread.on("message", () => this.settle()).unref();
  }

  /** Whether an interrupt has come since the event loop last turned. Its listeners have been called if so. */
  pending(): boolean {
    if (this.flag[0] === QUIET) return false;
    if (Atomics.compareExchange(this.flag, 0, RAISED, ANNOUNCED) === RAISED) process.emit("SIGINT", "SIGINT");
    return true;
  }

  /** Deals with any interrupt so far, so that it cannot stop what comes next. */
  settle(): void {
    this.pending();
    Atomics.compareExchange(this.flag, 0, ANNOUNCED, QUIET);
  }
}

/** Calls `work`, and ends it by force on SIGINT, which is all that can stop a library's own loop. False if it did. */
export function unlessInterrupted(work: () => void): boolean {
  Object.defineProperty(globalThis, "__work", { value: work, configurable: true });
  try {
    runInThisContext("__work()", { breakOnSigint: true, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    return false;
  }
}

function waitForSignals(flag: Int32Array): never {
  const never = new Int32Array(new SharedArrayBuffer(4));
  for (;;) {
    parentPort!.postMessage("waiting");
    unlessInterrupted(() => Atomics.wait(never, 0, 0));
    Atomics.store(flag, 0, RAISED);
  }
}

if (!isMainThread) waitForSignals(workerData);
