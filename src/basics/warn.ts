/** Where warnings go in place of the console. The last one takes them. */
const listeners: string[][] = [];

/** Tells the user of something that they may want to mend. The message says how. */
export function warn(message: string): void {
  if (listeners.length === 0) console.warn(`Warning: ${message}`);
  else listeners.at(-1)!.push(message);
}

/**
 * For a trial of work that will be done again, and will warn then. It silences the whole thread while it lasts.
 * The warnings are added to `heard`.
 */
export async function withoutWarnings<T>(work: () => Promise<T>, heard: string[] = []): Promise<T> {
  listeners.push(heard);
  try {
    return await work();
  } finally {
    listeners.splice(listeners.lastIndexOf(heard), 1);
  }
}
