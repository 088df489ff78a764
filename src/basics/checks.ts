import { nearestHint } from "./spelling";
import { quoted } from "./wording";

/** Whether the value can hold things by name: an object, but neither null nor an array. */
export function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(caller: string, options: object, known: readonly string[]): void {
  if (!isObject(options)) {
    throw new Error(`${caller} takes its options as an object, but got ${quoted(options)}.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new Error(`${caller} has no option ${quoted(unknown)}.${nearestHint(unknown, known)}`);
}

/** For a function that takes no options. `extra` is the argument after its last, and only a plain object counts as options. */
export function refuseOptions(caller: string, extra: unknown): void {
  const [name] = extra?.constructor === Object ? Object.keys(extra) : [];
  if (name !== undefined) throw new Error(`${caller} has no option ${quoted(name)}. It takes no options.`);
}

export function checkBoolean(option: string, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw new Error(`${option} must be true or false, but is ${quoted(value)}.`);
}

export function checkChoice<T extends string>(option: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new Error(`${option} must be one of ${choices.map(quoted).join(", ")}, but is ${quoted(value)}.`);
}

export interface Range {
  min?: number;
  max?: number;
  above?: number;
  below?: number;
  whole?: boolean;
}

export function checkNumber(option: string, value: unknown, range: Range = {}): number {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity, whole = false } = range;
  const within = typeof value === "number" && value >= min && value <= max && value > above && value < below;
  if (within && (!whole || Number.isInteger(value))) return value;
  const bounds = Object.entries({ "at least": min, above, "at most": max, below })
    .filter(([, bound]) => Number.isFinite(bound))
    .map(([words, bound]) => ` ${words} ${bound}`);
  const kind = `${whole ? "a whole number" : value === Infinity ? "a finite number" : "a number"}${bounds.length > 0 ? " that is" : ""}`;
  throw new Error(`${option} must be ${kind}${bounds.join(" and")}, but is ${quoted(value)}.`);
}
