import { inNotebook } from "../notebook/host/tslab";

/** Calls `stop` when Jupyter's interrupt button is pressed, until the function that it resolves to is called. */
export async function onInterrupt(stop: () => void): Promise<() => void> {
  // Anywhere else a listener would take the place of Ctrl-C, which has to end the program.
  if (!inNotebook()) return () => {};
  // Until its first `await` a cell runs under Node's own SIGINT watch, which loses a listener added meanwhile.
  await Promise.resolve();
  process.on("SIGINT", stop);
  return () => void process.off("SIGINT", stop);
}
