import type { State } from "../basics/state";
import type { Checkpoint } from "../basics/work";
import type { Job, Task } from "../learners/task";

/** A job's link to the session that it runs in. */
export interface JobControl {
  /** Once it is aborted, the job fails with its reason and leaves no work behind. */
  signal: AbortSignal;
  checkpoint: Checkpoint;
  /** This fraction of the job has just been done. */
  advance(fraction: number): void;
}

/** A place where tasks run. */
export interface Runner {
  /** How many fits in flight keep it busy. */
  readonly concurrency: number;
  /** Gets ready for tasks whose features are still being encoded. */
  warmUp?(tasks: readonly Task[]): void;
  /** The tasks' states, in the tasks' order. */
  run(job: Job, control: JobControl): Promise<State[]>;
  close(): Promise<void>;
}

/** How a runner tells its session of what happens between jobs. */
export interface RunnerListener {
  /** What the work is held up by, or null once it goes on. */
  waiting(message: string | null): void;
  failed(error: Error): void;
}
