/** Runs `work`, and puts the place (a file and line, a row) in front of the message of any error that it throws. */
export function atPlace<T>(place: () => string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place()}: ${(cause as Error).message}`, { cause });
  }
}
