import { sum } from "../basics/numbers";
import type { State } from "../basics/state";
import type { LearnerSteps } from "../learners/learner";
import { taskCosts } from "./cost";
import type { Runner } from "./runner";

export function thisThreadRunner(steps: LearnerSteps): Runner {
  return {
    concurrency: 1,
    async run(job, control) {
      const costs = taskCosts(job);
      const total = sum(costs);
      const parts: State[] = [];
      for (const [index, task] of job.tasks.entries()) {
        await control.checkpoint();
        parts.push(await steps.fit(job.prepared, job.training, task, control.checkpoint));
        control.advance(costs[index] / total);
      }
      return parts;
    },
    close: async () => {},
  };
}
