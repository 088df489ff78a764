/**
 * Runs `work`, and puts the place (a file and line, a row) in front of the message of any error that it throws.
 * A place that is given as a function is worked out only then.
 */
export function atPlace<T>(place: string | (() => string), work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${typeof place === "string" ? place : place()}: ${(cause as Error).message}`, { cause });
  }
}

/** Visits 0 to count − 1, and puts the place of the one that fails in front of its error. */
export function eachAtPlace(count: number, placeOf: (index: number) => string, visit: (index: number) => void): void {
  let index = 0;
  const place = (): string => placeOf(index);
  atPlace(place, () => {
    for (; index < count; index++) visit(index);
  });
}
