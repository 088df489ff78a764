/** Long work, which yields wherever it can pause. A yield costs far less than an await. */
export type Work<T = void> = Generator<void, T, void>;

/** A step takes some milliseconds at most. */
export const VALUES_IN_A_STEP = 2 ** 19;
/** docs/threads.md promises users' own learners and decoders no more rows than this in a call. */
const MOST_ROWS_IN_A_STEP = 2048;

/** How many rows of `width` values to handle between two pauses. */
export function rowsInAStep(width: number): number {
  return Math.min(MOST_ROWS_IN_A_STEP, Math.ceil(VALUES_IN_A_STEP / width));
}

/** Visits rows of `width` values in order, with a pause after each step. */
export function* visitRows(size: number, width: number, visit: (row: number) => void): Work {
  const step = rowsInAStep(width);
  for (let first = 0; first < size; first += step) {
    for (let row = first, end = Math.min(size, first + step); row < end; row++) visit(row);
    yield;
  }
}

/** Where the kernel leaves its `Host`. It is a global because the kernel and a cell may load different copies of hierlab. */
export const HOST = Symbol.for("hierlab.host");

export interface Host {
  /** The signal of the notebook cell that began the running code. It aborts when that cell fails or is interrupted. */
  cellSignal(): AbortSignal | undefined;
}

export function cellSignal(): AbortSignal | undefined {
  return (globalThis as { [HOST]?: Host })[HOST]?.cellSignal();
}

/** Ends the work of a notebook cell that has failed or been interrupted. Anywhere else it does nothing. */
export function throwIfStopped(): void {
  cellSignal()?.throwIfAborted();
}

/** Does the work without a pause, for a caller that is synchronous. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    throwIfStopped();
    const step = work.next();
    if (step.done) return step.value;
  }
}

export async function finish<T>(work: Work<T>, checkpoint: Checkpoint): Promise<T> {
  for (;;) {
    throwIfStopped();
    const step = work.next();
    if (step.done) return step.value;
    const pause = checkpoint();
    if (pause !== undefined) await pause;
  }
}

/**
 * Long work awaits this at least every 100 ms. It lets the event loop turn now and then, costs next to nothing
 * otherwise, and throws once the fit has been stopped.
 */
export type Checkpoint = () => Promise<void> | void;
