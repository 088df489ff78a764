// Loaded into a worker before anything else. No task ends until the file that RELEASE_FILE names exists.
const { existsSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { isMainThread } = require("node:worker_threads");

if (!isMainThread) {
  const steps = require("../../../dist/thread-bundle/registry.js").stepsOf("ml-logistic");
  const { fit } = steps;
  steps.fit = async (...task) => {
    while (!existsSync(process.env.RELEASE_FILE)) await sleep(10);
    return fit(...task);
  };
}
