import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { warn } from "../basics/warn";
import type { Checkpoint } from "../basics/work";
import type { LearnerSteps, PrepareContext } from "../learners/learner";
import type { RunJob, Task } from "../learners/task";
import { onInterrupt } from "../platform/interrupt";
import { progressBar, type Track } from "../platform/progress";
import { checkpointFor } from "./checkpoint";
import { checkFitOptions, type FitOptions } from "./fit-options";
import { Meter, Stretch } from "./meter";
import type { JobControl, Runner, RunnerListener } from "./runner";
import { thisThreadRunner } from "./this-thread";
import { threadRunner } from "./threads/runner";

export { FIT_OPTIONS, type FitOptions } from "./fit-options";

/** One call of `fit` or `compare`: where its jobs run, how it stops, and its one progress bar. */
export interface Session {
  /** The job fills what is left of this session's progress. May be called again before an earlier job has ended. */
  run: RunJob;
  /** Starts the threads or the connection that these tasks will need, so that they are up by the time the features are encoded. */
  warmUp(tasks: readonly Task[]): void;
  /** This session, for a learner that is code and not a name in the registry. Its jobs run in this thread, so a queue refuses it. */
  withSteps(steps: LearnerSteps): Session;
  checkpoint: Checkpoint;
  /** For long work that is no job. */
  track: Track;
  /** For a learner's `prepare`. Its trial jobs leave room in the progress for the job that follows them. */
  preparing: PrepareContext;
  /** How many fits to keep in flight. Read it before starting each, since a queue's workers come and go. */
  readonly concurrency: number;
  /** Does one part of the work, such as a fold, as a fraction of this session's progress. Parts may overlap in time. */
  share<T>(fraction: number, label: string, work: (session: Session) => Promise<T>): Promise<T>;
}

/** What all the parts of a session have in common. */
interface Context {
  runner: Runner;
  meter: Meter;
  signal: AbortSignal;
  checkpoint: Checkpoint;
  queued: boolean;
}

/** For a learner that runs one trial job, and does not say how large it is. */
const USUAL_TRIAL_SHARE = 0.4;

/** Checks the values of the options; the caller checks their names. No job outlives the call. */
export async function withSession<T>(given: FitOptions, work: (session: Session) => Promise<T>): Promise<T> {
  // The caller may change its object for the next call while this one waits.
  const options = { ...given };
  checkFitOptions(options);
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const stop = (reason: unknown): void => controller.abort(reason);
  const forwardAbort = (): void => stop(options.signal?.reason);
  const ignoreInterrupts = await onInterrupt(() => stop(new DOMException("The fit was interrupted.", "AbortError")));
  const bar = options.onProgress === undefined ? progressBar() : undefined;
  const show = options.onProgress ?? bar?.update;
  const meter = new Meter((progress) => {
    try {
      if (!signal.aborted) show?.(progress);
    } catch (error) {
      stop(error);
    }
  });
  // Where progress is not shown, a wait that may never end must still be explained.
  const waiting = (message: string | null): void => (show || !message ? meter.wait(message) : warn(message));
  let runner: Runner | undefined;
  try {
    options.signal?.throwIfAborted();
    options.signal?.addEventListener("abort", forwardAbort);
    runner = await runnerFor(options, { waiting, failed: stop });
    const context = { runner, meter, signal, checkpoint: checkpointFor(signal), queued: options.queue !== undefined };
    const result = await untilAborted(signal, () => work(sessionOver(new Stretch(meter, 1), context)));
    meter.finish();
    signal.throwIfAborted();
    return result;
  } finally {
    stop(new Error("The fit has ended."));
    options.signal?.removeEventListener("abort", forwardAbort);
    ignoreInterrupts();
    bar?.close();
    await runner?.close();
  }
}

/** Starts the work for each item in turn, with as many under way as keep the session busy. */
export async function inFlight<T>(
  session: Session,
  items: readonly T[],
  work: (item: T, index: number) => Promise<void>,
): Promise<void> {
  const underWay = new Set<Promise<void>>();
  for (const [index, item] of items.entries()) {
    while (underWay.size >= session.concurrency) await Promise.race(underWay);
    const running: Promise<void> = work(item, index).then(() => void underWay.delete(running));
    // A failure stays in the set until the next wait throws it.
    running.catch(() => {});
    underWay.add(running);
  }
  await Promise.all(underWay);
}

async function runnerFor(
  { queue, threads = availableParallelism() }: FitOptions,
  listener: RunnerListener,
): Promise<Runner> {
  if (queue === undefined) return threadRunner(threads);
  const { QueueRunner } = await import("./queue/runner.js");
  return new QueueRunner(queue, listener);
}

function untilAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    work().then(resolve, reject);
  });
}

function sessionOver(stretch: Stretch, context: Context, label?: string): Session {
  const { runner, meter, signal, checkpoint } = context;
  const labelled = (message: string): string => (label === undefined ? message : `${label}: ${message}`);

  async function track<T>(fraction: number, message: string, start: (control: JobControl) => Promise<T>): Promise<T> {
    const part = stretch.take(fraction);
    const end = meter.begin(labelled(message));
    try {
      signal.throwIfAborted();
      return await start({ signal, checkpoint, advance: (done) => part.fill(done) });
    } finally {
      end();
    }
  }

  return {
    checkpoint,
    track: (share, message, work) =>
      track(share * stretch.left, message, ({ advance }) => {
        let before = 0;
        return work((done) => {
          advance(done - before);
          before = done;
        });
      }),
    warmUp: (tasks) => runner.warmUp?.(tasks),
    run: (job, message) => track(1, message, (control) => runner.run(job, control)),
    preparing: {
      checkpoint,
      run: (job, message, share = USUAL_TRIAL_SHARE) =>
        track(share * stretch.left, message, (control) => runner.run(job, control)),
    },
    withSteps(steps) {
      if (context.queued) {
        throw new Error(
          "A custom learner cannot run on a queue: it is code, and a queue carries only data. " +
            "Leave out `queue`, or use one of hierlab's own learners.",
        );
      }
      return sessionOver(stretch, { ...context, runner: thisThreadRunner(steps) }, label);
    },
    get concurrency() {
      return runner.concurrency;
    },
    async share(fraction, name, work) {
      signal.throwIfAborted();
      const part = stretch.take(fraction);
      const result = await work(sessionOver(part, context, labelled(name)));
      part.fill(1);
      return result;
    },
  };
}
