import { expect, test } from "vitest";
import { FitClock } from "../../../src/analysis/comparison/fit-clock";

test("fits share the time in which they overlap, and paused work is charged to none", async () => {
  let now = 0;
  const clock = new FitClock(() => now);
  const ends = [];
  const start = () => clock.time(() => new Promise((resolve) => ends.push(resolve)));
  const first = start();
  now += 1000;
  const second = start();
  now += 4000;
  await clock.pausedBetween(
    () => {},
    async () => (now += 60_000),
  );
  ends[0]();
  expect((await first).seconds).toBe(3);
  now += 500;
  ends[1]();
  expect((await second).seconds).toBe(2.5);
});
