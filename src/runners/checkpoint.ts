import { setImmediate as nextTurn } from "node:timers/promises";
import type { Checkpoint } from "../basics/work";

const MS_BETWEEN_TURNS = 10;

/** Shared by all calls, or a loop of short ones would never give the event loop a turn. */
let lastTurn = 0;

/** Lets the event loop turn now and then, since signals, timers and messages from workers arrive only then. */
export function checkpointFor(signal: AbortSignal): Checkpoint {
  return () => {
    signal.throwIfAborted();
    if (performance.now() - lastTurn < MS_BETWEEN_TURNS) return;
    return nextTurn().then(() => {
      lastTurn = performance.now();
      signal.throwIfAborted();
    });
  };
}
