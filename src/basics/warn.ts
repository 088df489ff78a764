let silenced = 0;

/** Tells the user of something that they may want to mend. The message says how. */
export function warn(message: string): void {
  if (silenced === 0) console.warn(`Warning: ${message}`);
}

/** For a trial of work that will be done again, and will warn then. It silences the whole thread while it lasts. */
export async function withoutWarnings<T>(work: () => Promise<T>): Promise<T> {
  silenced++;
  try {
    return await work();
  } finally {
    silenced--;
  }
}
