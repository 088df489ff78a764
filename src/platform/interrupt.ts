import { cellSignal } from "../basics/work";

let heeded = false;

/** For a notebook only. Anywhere else a listener would take the place of Ctrl-C, which has to end the program. */
export function heedInterrupts(): void {
  heeded = true;
}

/**
 * Calls `stop` when Jupyter's interrupt button is pressed or the calling cell fails, until the function that it
 * resolves to is called. Throws if that cell has been stopped already.
 */
export async function onInterrupt(stop: () => void): Promise<() => void> {
  if (!heeded) return () => {};
  // Until its first `await` a cell runs under Node's own SIGINT watch, which loses a listener added meanwhile.
  await Promise.resolve();
  const signal = cellSignal();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  process.on("SIGINT", stop);
  return () => {
    signal?.removeEventListener("abort", stop);
    process.off("SIGINT", stop);
  };
}
