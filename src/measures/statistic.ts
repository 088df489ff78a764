import type { Work } from "../basics/work";
import type { Cases, Derivation } from "./cases";

/** How many times each row counts, as in a bootstrap sample. Without it, each row counts once. */
export type RowCounts = Int32Array | undefined;

/** A measure whose work on the single rows is done, so that it can be taken over any sample of them. */
export interface Statistic {
  /** NaN where the measure is undefined. */
  over(counts?: RowCounts): number;
  /** `over` with pauses, for the measure that takes a pass over the scores each time. */
  overInSteps?(counts?: RowCounts): Work<number>;
  /** Each row's own value, for measures that have one. NaN for a row that is left out. */
  byRow?: Float64Array;
}

/** A measure in two stages, so that the costly one can take the rows a block at a time. */
export interface Formula {
  /**
   * What it needs to know of each row, from that row alone: an array or `IndexLists` in the order of the rows, or an
   * object of such. The workings of blocks, joined end to end, are those of all their rows.
   */
  workings: Derivation<object>;
  /** Adds the workings up. */
  statistic: Derivation<Statistic>;
}

export function formula<T extends object>(
  workings: Derivation<T>,
  addUp: (workings: T, cases: Cases) => Statistic,
): Formula {
  return { workings, statistic: (cases) => addUp(cases.once(workings), cases) };
}

export function eachRow(size: number, valueOf: (row: number) => number): Float64Array {
  const values = new Float64Array(size);
  for (let row = 0; row < size; row++) values[row] = valueOf(row);
  return values;
}

/** The mean over the rows whose value is not NaN. */
export function meanOverRows(size: number, valueOf: (row: number) => number): Statistic {
  return meanOf(eachRow(size, valueOf));
}

export function meanOf(byRow: Float64Array): Statistic {
  const over = (counts?: RowCounts): number => {
    let total = 0;
    let rows = 0;
    for (let row = 0; row < byRow.length; row++) {
      if (Number.isNaN(byRow[row])) continue;
      const count = counts ? counts[row] : 1;
      total += count * byRow[row];
      rows += count;
    }
    return total / rows;
  };
  return { over, byRow };
}

/** Reports give an undefined value as null. */
export function orNull(value: number): number | null {
  return Number.isNaN(value) ? null : value;
}
