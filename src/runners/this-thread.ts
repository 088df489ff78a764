import { sum } from "../basics/numbers";
import type { State } from "../basics/state";
import type { LearnerSteps } from "../learners/learner";
import type { Job } from "../learners/task";
import { taskCosts } from "./cost";
import type { JobControl } from "./runner";

export async function runInThisThread(job: Job, steps: LearnerSteps, control: JobControl): Promise<State[]> {
  const costs = taskCosts(job);
  const total = sum(costs);
  const parts: State[] = [];
  for (const [index, task] of job.tasks.entries()) {
    await control.checkpoint();
    parts.push(await steps.fit(job.prepared, job.training, task, control.checkpoint));
    control.advance(costs[index] / total);
  }
  return parts;
}
