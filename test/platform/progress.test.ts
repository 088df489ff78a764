import { stripVTControlCharacters } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { progressBar } from "../../src/platform/progress";

const { isTTY } = process.stderr;
let written;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
  process.stderr.isTTY = true;
  written = "";
  vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((written += text)));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  process.stderr.isTTY = isTTY;
});

test("in a terminal the bar redraws one line, and clears it at the end", () => {
  const bar = progressBar();
  bar.update({ done: 25, total: 100, message: "Fitting" });
  vi.advanceTimersByTime(600);
  bar.update({ done: 50, total: 100, message: "two\nlines" });
  vi.advanceTimersByTime(400);
  bar.close();
  expect(written.split("\x1b[2K").slice(1).map(stripVTControlCharacters)).toEqual([
    "█████░░░░░░░░░░░░░░░  25%  0 s  Fitting",
    "██████████░░░░░░░░░░  50%  0 s  two lines",
    "██████████░░░░░░░░░░  50%  1 s  two lines",
    "",
  ]);
});

test("very short work shows nothing", () => {
  const bar = progressBar();
  bar.update({ done: 25, total: 100, message: "Fitting" });
  vi.advanceTimersByTime(450);
  bar.close();
  vi.advanceTimersByTime(1000);
  expect(written).toBe("");
});

test("there is no bar where stderr is not a terminal", () => {
  process.stderr.isTTY = false;
  expect(progressBar()).toBeUndefined();
});
