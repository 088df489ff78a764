import { numbered } from "../basics/collections";
import { upTo } from "../basics/numbers";

/** What stays whole when rows are divided or resampled: a group or, without groups, a row. */
export interface Units {
  /** Each row's unit, numbered from 0 in order of appearance. */
  unitOf: Int32Array;
  units: number;
}

export function unitsOf(size: number, groups: Int32Array | null): Units {
  if (!groups) return { unitOf: upTo(size), units: size };
  const { numbers, distinct } = numbered(groups);
  return { unitOf: numbers, units: distinct.length };
}

export function unitCount(size: number, groups: Int32Array | null): number {
  return groups ? new Set(groups).size : size;
}
