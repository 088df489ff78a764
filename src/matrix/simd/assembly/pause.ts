/*
 * Long work pauses every few milliseconds, so that the caller's event loop can turn. Binaryen's Asyncify pass makes that
 * possible: it saves the calls in progress, returns to `Workspace.run`, and later rebuilds them.
 */

/** A millisecond or two, in multiply-adds of four lanes. */
const COST_BETWEEN_PAUSES: f64 = 4e6;
const FRAME_BYTES = 4096;
const FRAMES = memory.data(FRAME_BYTES, 16);

declare function pause(): void;

let spent: f64 = 0;

/** Counts work that was just done, and may pause. */
export function spend(cost: f64): void {
  spent += cost;
  if (spent < COST_BETWEEN_PAUSES) return;
  spent = 0;
  pause();
}

export function pausedFrames(): usize {
  return FRAMES;
}

/** Empties the store of frames, which begins with where its free part starts and ends. */
export function clearFrames(): usize {
  store<usize>(FRAMES, FRAMES + 8);
  store<usize>(FRAMES, FRAMES + FRAME_BYTES, 4);
  return FRAMES;
}
