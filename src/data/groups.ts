import { upTo } from "../basics/numbers";

/** What stays whole when rows are divided or resampled: a group or, without groups, a row. */
export interface Units {
  /** Each row's unit, numbered from 0 in order of appearance. */
  unitOf: Int32Array;
  units: number;
}

export function unitsOf(size: number, groups: Int32Array | null): Units {
  if (!groups) return { unitOf: upTo(size), units: size };
  const numbers = new Map<number, number>();
  const unitOf = groups.map((group) => numbers.get(group) ?? numbers.set(group, numbers.size).size - 1);
  return { unitOf, units: numbers.size };
}
