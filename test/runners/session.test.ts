import { describe, expect, onTestFinished, test, vi } from "vitest";
import { stepsOf } from "../../src/learners/registry";
import { withSession } from "../../src/runners/session";
import { ascentJob, endlessJob } from "../support/jobs.cjs";

const small = () => ascentJob(2, { rows: 30, columns: 3, tasks: 4 });

async function progressOf(work) {
  const reports = [];
  await withSession({ threads: 1, onProgress: (progress) => reports.push(progress) }, work);
  return reports;
}

describe("progress", () => {
  test("rises through trials, each by its share of what is left, and through the job that follows them, and is complete only at the end", async () => {
    const reports = await progressOf(async (session) => {
      for (let trial = 0; trial < 5; trial++) await session.preparing.run(small(), "Tuning", 1 / (8 - trial));
      await session.run(small(), "Fitting");
    });
    const done = reports.map((report) => report.done);
    expect(done).toEqual(done.toSorted((a, b) => a - b));
    expect(done.indexOf(100)).toBe(done.length - 1);
    expect(reports.find(({ message }) => message === "Fitting").done).toBe(62);
    expect(reports.at(-1)).toEqual({ done: 100, total: 100, message: "Fitting" });
  });

  test("gives each share its fraction and its label", async () => {
    const reports = await progressOf(async (session) => {
      await session.share(0.25, "fold 1", (fold) => fold.run(small(), "Fitting"));
      await session.share(0.75, "fold 2", (fold) => fold.run(small(), "Fitting"));
    });
    expect(reports[0].message).toBe("fold 1: Fitting");
    expect(reports.find(({ message }) => message === "fold 2: Fitting").done).toBeOneOf([24, 25]);
  });

  test("fails the fit with the error of an onProgress that throws", async () => {
    const onProgress = () => {
      throw new Error("my mistake");
    };
    await expect(withSession({ onProgress }, (session) => session.run(endlessJob(), "Fitting"))).rejects.toThrow(
      "my mistake",
    );
  });
});

describe("a signal", () => {
  test("that is already aborted lets no work start", async () => {
    let started = false;
    const work = async () => (started = true);
    await expect(withSession({ signal: AbortSignal.abort("enough") }, work)).rejects.toBe("enough");
    expect(started).toBe(false);
  });

  test("stops a task in the calling thread, and the next fit runs", async () => {
    const options = { threads: 1, signal: AbortSignal.timeout(50) };
    await expect(withSession(options, (session) => session.run(endlessJob(), "Fitting"))).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(await withSession({ threads: 1 }, (session) => session.run(small(), "Fitting"))).toHaveLength(4);
  });

  test("stops the wait for a custom learner that never answers", async () => {
    const steps = { ...stepsOf("ml-logistic"), fit: () => new Promise(() => {}) };
    const fit = withSession({ signal: AbortSignal.timeout(20) }, (session) =>
      session.withSteps(steps).run(small(), "Mine"),
    );
    await expect(fit).rejects.toMatchObject({ name: "TimeoutError" });
  });
});

test("a job with no tasks gives no states", async () => {
  expect(await withSession({}, (session) => session.run({ ...small(), tasks: [] }, "Fitting"))).toEqual([]);
});

test.each([
  [{ threads: 0 }, /threads must be a whole number that is at least 1/],
  [{ threads: 1.5 }, /threads must be a whole number/],
  [{ signal: new AbortController() }, /signal must be an AbortSignal/],
  [{ onProgress: true }, /onProgress must be a function/],
  [{ queue: "" }, /address must look like redis:/],
])("the option %o is refused", async (options, message) => {
  await expect(withSession(options, async () => {})).rejects.toThrow(message);
});

test("a loop of calls, each too short to pause, still lets a signal arrive", async () => {
  const controller = new AbortController();
  setImmediate(() => controller.abort(new Error("Stopped.")));
  let now = performance.now();
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const loop = async () => {
    for (let call = 0; call < 50; call++, now++)
      await withSession({ signal: controller.signal, threads: 1 }, async (session) => session.checkpoint());
  };
  await expect(loop()).rejects.toThrow("Stopped.");
});
