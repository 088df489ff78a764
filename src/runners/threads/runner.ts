import { setMaxListeners } from "node:events";
import { sum } from "../../basics/numbers";
import type { State } from "../../basics/state";
import { finish, type Checkpoint } from "../../basics/work";
import { stepsOf } from "../../learners/registry";
import type { Job } from "../../learners/task";
import { taskCost, taskCosts } from "../cost";
import type { JobControl, Runner } from "../runner";
import { growPool, threadCounts, withThread } from "./pool";
import { shareJob, type SharedJob } from "./shared-job";
import { lineUp, takeTask, tasksLeft, type TaskLine } from "./task-line";
import { fitAsTeam } from "./team";

/** Below this cost a job never leaves the calling thread. */
const SMALL_JOB = 2e5;
/** The cost that pays for starting a thread. One that is already idle joins any job that is not small. */
const COST_OF_A_THREAD = 4e6;
/** Costs say nothing of how slow a learner is, so a job earns one more thread each time it has run this long. */
const MS_TO_EARN_A_THREAD = 50;
/** More than this join only as they are earned, which keeps a short fit small on a machine with many cores. */
const MOST_THREADS_AT_ONCE = 7;
/** On an overloaded machine any job runs long, so beyond those the job must also have this cost for each thread. */
const LEAST_COST_A_THREAD = 5e5;

/** Runs tasks in the calling thread and, for jobs that are worth it, in worker threads beside it. */
export function threadRunner(threads: number): Runner {
  return {
    // With a second fit in flight the workers have tasks while the caller encodes features or scores rows.
    concurrency: Math.min(2, threads),
    warmUp(tasks) {
      // A learner may cut a task into batches of its outputs, or give them to a team.
      const pieces = sum(tasks.map(({ outputs }) => outputs.length));
      growPool(Math.min(threads - 1, pieces - 1, threadsPaidFor(sum(tasks.map((task) => taskCost(task))))));
    },
    run: (job, control) => runOnThreads(job, control, threads),
    close: async () => {},
  };
}

/** A task that is much of the job would leave the others idle, so they all fit it together. */
async function runOnThreads(job: Job, control: JobControl, threads: number): Promise<State[]> {
  const { team } = stepsOf(job.kind);
  const costs = taskCosts(job);
  const cost = sum(costs);
  const isLarge = job.tasks.map(
    (task, i) => team && threads > 1 && costs[i] > cost / threads / 2 && team.most(job.training, task) > 1,
  );
  const smallShare = sum(costs.filter((_, i) => !isLarge[i])) / cost;
  const small = { ...job, tasks: job.tasks.filter((_, i) => !isLarge[i]) };
  const advance = (done: number): void => control.advance(done * smallShare);
  const parts = await new ThreadedJob(small, { ...control, advance }, threads - 1).run();
  for (const [i, task] of job.tasks.entries()) {
    if (!isLarge[i]) continue;
    await inTurn(async () => void parts.splice(i, 0, await fitAsTeam(job, task, control, threads - 1)));
    control.advance(costs[i] / cost);
  }
  return parts;
}

function threadsPaidFor(cost: number): number {
  return Math.min(MOST_THREADS_AT_ONCE, Math.floor(cost / COST_OF_A_THREAD));
}

/** Oldest first, which is the order in which they get threads. */
const runningJobs = new Set<ThreadedJob>();
let callerIsFree: Promise<unknown> = Promise.resolve();

/** The calling thread fits one task at a time, as a worker does, however many jobs are running. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const turn = callerIsFree.then(work);
  callerIsFree = turn.catch(() => {});
  return turn;
}

class ThreadedJob {
  private readonly costs: number[];
  private readonly cost: number;
  private readonly line: TaskLine;
  private readonly parts: State[] = [];
  private readonly failure = new AbortController();
  private readonly started = performance.now();
  private missing: number;
  private helpers = 0;
  private shared?: Promise<SharedJob>;
  private succeed?: () => void;
  private readonly checkpoint: Checkpoint = () => {
    this.failure.signal.throwIfAborted();
    return this.control.checkpoint();
  };

  constructor(
    private readonly job: Job,
    private readonly control: JobControl,
    private readonly mostHelpers: number,
  ) {
    this.costs = taskCosts(job);
    this.cost = sum(this.costs);
    this.line = lineUp(this.costs);
    this.missing = job.tasks.length;
    setMaxListeners(0, this.failure.signal);
  }

  async run(): Promise<State[]> {
    if (this.missing === 0) return [];
    const { signal } = this.control;
    const stop = (): void => this.failure.abort(signal.reason);
    signal.addEventListener("abort", stop);
    // This timer is also what keeps the process alive while only workers are busy.
    const timer = setInterval(() => this.recruit(), MS_TO_EARN_A_THREAD);
    runningJobs.add(this);
    try {
      await new Promise<void>((resolve, reject) => {
        this.succeed = resolve;
        this.failure.signal.addEventListener("abort", () => reject(this.failure.signal.reason));
        this.recruit();
        this.workHere().catch((error) => this.failure.abort(error));
      });
      return this.parts;
    } finally {
      runningJobs.delete(this);
      clearInterval(timer);
      signal.removeEventListener("abort", stop);
    }
  }

  private async workHere(): Promise<void> {
    const { kind, prepared, training, tasks } = this.job;
    const steps = stepsOf(kind);
    const { checkpoint } = this;
    // Workers cannot start until the copy is made, so it must not take turns with a task.
    await this.shared;
    while (tasksLeft(this.line) > 0) {
      await inTurn(async () => {
        await checkpoint();
        const index = takeTask(this.line);
        if (index !== undefined) this.keep(index, await steps.fit(prepared, training, tasks[index], checkpoint));
      });
    }
  }

  private recruit(): void {
    if (this.cost < SMALL_JOB) return;
    // One task is the calling thread's, unless it has another job too.
    const unserved = this.job.tasks.length - this.helpers - (runningJobs.size > 1 ? 0 : 1);
    const earned = Math.floor((performance.now() - this.started) / MS_TO_EARN_A_THREAD);
    const justified = Math.max(MOST_THREADS_AT_ONCE, this.cost / LEAST_COST_A_THREAD);
    const deserved = Math.min(justified, threadsPaidFor(this.cost) + earned);
    for (let wanted = Math.min(tasksLeft(this.line), unserved); wanted > 0; wanted--) {
      const { busy, idle } = threadCounts();
      if (this.failure.signal.aborted || busy >= this.mostHelpers) return;
      if (idle === 0 && this.helpers >= deserved) return;
      this.helpers++;
      void this.workInAThread();
    }
  }

  private async workInAThread(): Promise<void> {
    try {
      await withThread(async (thread) => {
        // The copy is made while the first thread starts.
        this.shared ??= finish(shareJob(this.job), this.checkpoint);
        const assignment = { job: await this.shared, line: this.line };
        return thread.work(assignment, this.failure.signal, (index, part) => this.keep(index, part));
      });
    } catch (error) {
      this.failure.abort(error);
    }
    for (const job of runningJobs) job.recruit();
  }

  private keep(index: number, part: State): void {
    this.parts[index] = part;
    this.control.advance(this.costs[index] / this.cost);
    if (--this.missing === 0) this.succeed?.();
  }
}
