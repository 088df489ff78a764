import { checkNumber } from "../basics/checks";
import { quoted } from "../basics/wording";
import type { Progress } from "../platform/progress";

export interface FitOptions {
  /** The most threads to use, the calling one included. All cores by default; small jobs use only the calling one. */
  threads?: number;
  /** Stops the work, which then fails with the signal's reason. */
  signal?: AbortSignal;
  /** Takes the place of the progress bar. */
  onProgress?: (progress: Progress) => void;
  /** The address of a Redis or Valkey server that `hierlab worker`s serve. */
  queue?: string;
}

export const FIT_OPTIONS: readonly (keyof FitOptions)[] = ["threads", "signal", "onProgress", "queue"];

export const MOST_THREADS = 256;

export function checkFitOptions({ threads, signal, onProgress }: FitOptions): void {
  if (threads !== undefined) checkNumber("threads", threads, { min: 1, max: MOST_THREADS, whole: true });
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw new Error(
      `signal must be an AbortSignal, such as \`new AbortController().signal\`, but is ${quoted(signal)}.`,
    );
  }
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw new Error(`onProgress must be a function, but is ${quoted(onProgress)}.`);
}
