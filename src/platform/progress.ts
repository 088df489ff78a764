import { clearLine, cursorTo } from "node:readline";
import { oneLine } from "../basics/wording";

export interface Progress {
  done: number;
  total: number;
  /** What is being done, or waited for. */
  message: string;
}

/** Is told how much of some long work is done, from 0 to 1. */
export type Advance = (done: number) => void;

/** Shows some work in a fit's progress. `share` is its part of what the fit has left. */
export type Track = <T>(share: number, message: string, work: (advance: Advance) => Promise<T>) => Promise<T>;

/** Work that ends sooner shows nothing. */
const QUIET_MS = 500;
const REDRAW_MS = 200;
const BAR_WIDTH = 20;

export interface ProgressBar {
  update(progress: Progress): void;
  /** Takes the bar away. */
  close(): void;
}

/** Shows one line in place of the last. An empty line leaves nothing behind. */
type Screen = (line: string) => void;

let openBars = 0;
let hostScreen: (() => Screen) | undefined;

/** For a host that has a better place for the bar than the terminal. */
export function showProgressOn(newScreen: () => Screen): void {
  hostScreen = newScreen;
}

/** A bar that updates in place. There is none where it could not, as in a log file. */
export function progressBar({ unlessAnother = false } = {}): ProgressBar | undefined {
  if (unlessAnother && openBars > 0) return undefined;
  if (hostScreen) return barOn(hostScreen());
  const screen = terminal();
  return screen && barOn(screen);
}

/** The terminal's last line, if it can be redrawn. */
export function terminal(): Screen | undefined {
  return process.stderr.isTTY && process.env.TERM !== "dumb" ? terminalScreen : undefined;
}

function barOn(screen: Screen): ProgressBar {
  const started = performance.now();
  let progress: Progress = { done: 0, total: 1, message: "Preparing" };
  let shown = "";
  const show = (line: string): void => {
    if (line !== shown) screen(line);
    shown = line;
  };
  let drawn = started;
  const draw = (): void => {
    drawn = performance.now();
    if (drawn - started >= QUIET_MS) show(lineFor(progress, drawn - started));
  };
  const timer = setInterval(draw, REDRAW_MS).unref();
  openBars++;
  return {
    update(latest) {
      progress = latest;
      // Synchronous work keeps the timer from running.
      if (performance.now() - drawn > 2 * REDRAW_MS) draw();
    },
    close() {
      openBars--;
      clearInterval(timer);
      show("");
    },
  };
}

function lineFor({ done, total, message }: Progress, elapsed: number): string {
  const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  const percent = String(Math.floor((100 * done) / total)).padStart(3);
  return `${bar} ${percent}%  ${Math.floor(elapsed / 1000)} s  ${oneLine(message)}`;
}

const NO_WRAP = "\x1b[?7l";
const WRAP = "\x1b[?7h";

function terminalScreen(line: string): void {
  clearLine(process.stderr, 0);
  // A line that wrapped could not be redrawn.
  process.stderr.write(NO_WRAP + line + WRAP);
  // From the start of the line, a warning writes over the bar instead of after it.
  cursorTo(process.stderr, 0);
}
