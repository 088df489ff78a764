import { setMaxListeners } from "node:events";
import type { State } from "../../basics/state";
import { finish, type Checkpoint } from "../../basics/work";
import { stepsOf } from "../../learners/registry";
import type { Job, Seat, Task } from "../../learners/task";
import type { JobControl } from "../runner";
import { threadCounts, withThread } from "./pool";
import { shareJob } from "./shared-job";
import { sharedInts } from "./shared-memory";
import { lineUp } from "./task-line";

/** Fits one task in the calling thread and in all the worker threads that are free, and that the learner has work for. */
export async function fitAsTeam(job: Job, task: Task, control: JobControl, mostHelpers: number): Promise<State> {
  const steps = stepsOf(job.kind);
  const team = steps.team!;
  const shared = await finish(shareJob({ ...job, tasks: [task] }), control.checkpoint);
  const size = Math.min(team.most(job.training, task), 1 + Math.max(0, mostHelpers - threadCounts().busy));
  const memory = sharedInts(team.sharedInts);
  const seatOf = (member: number): Seat => ({ member, size, shared: memory });
  // The members wait for each other, so when one fails or the fit is stopped, all must end.
  const failure = new AbortController();
  setMaxListeners(0, failure.signal);
  const checkpoint: Checkpoint = () => (failure.signal.throwIfAborted(), control.checkpoint());
  const stop = (): void => failure.abort(control.signal.reason);
  control.signal.addEventListener("abort", stop);
  // Workers do not keep the process alive.
  const timer = setInterval(() => {}, 1000);

  const parts: State[] = [];
  const fitAs = async (member: number): Promise<unknown> =>
    member === 0
      ? (parts[0] = await steps.fit(job.prepared, job.training, { ...task, seat: seatOf(0) }, checkpoint))
      : withThread((thread) =>
          thread.work(
            { job: shared, line: lineUp([1]), seat: seatOf(member) },
            failure.signal,
            (_, part) => (parts[member] = part),
          ),
        );
  // The calling thread starts last, once the others have been sent their work.
  const members = Array.from({ length: size }, (_, i) => fitAs(size - 1 - i).catch((error) => failure.abort(error)));
  await Promise.all(members);
  clearInterval(timer);
  control.signal.removeEventListener("abort", stop);
  failure.signal.throwIfAborted();
  return size === 1 ? parts[0] : team.join(job.prepared, parts);
}
