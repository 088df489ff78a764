// What a worker thread runs. An error is left uncaught: it ends the thread, and Node hands it to the caller.
import { parentPort, type MessagePort } from "node:worker_threads";
import { stepsOf } from "../../learners/registry";
import { taskOf } from "./shared-job";
import { takeTask } from "./task-line";
import type { Assignment, Reply } from "./thread";

const caller = parentPort as MessagePort;

caller.on("message", (assignment: Assignment) => {
  // Thrown from outside the promise, so that --unhandled-rejections cannot silence it.
  work(assignment).catch((error) =>
    process.nextTick(() => {
      throw error;
    }),
  );
});

async function work({ job, line, seat }: Assignment): Promise<void> {
  const steps = stepsOf(job.kind);
  for (let index = takeTask(line); index !== undefined; index = takeTask(line)) {
    // The caller stops a thread by ending it, so a checkpoint has nothing to do here.
    const part = await steps.fit(job.prepared, job.training, { ...taskOf(job, index), seat }, () => {});
    caller.postMessage({ index, part } satisfies Reply);
  }
  caller.postMessage("finished" satisfies Reply);
}
