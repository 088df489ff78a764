import { allocate, reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { Rows } from "./layout";
import { PANEL_BYTES } from "./sparse-kernels";
import { bytes, floatAt, intAt, setInt } from "./vectors";

/** Some rows of the training matrix, compressed: row i has the entries from `starts[i]` up to `starts[i + 1]`. */
export class Compressed {
  constructor(
    readonly starts: usize,
    readonly indices: usize,
    readonly values: usize,
    readonly columns: i32,
  ) {}

  lengthOf(row: i32): i32 {
    return intAt(this.starts, row + 1) - intAt(this.starts, row);
  }
}

/**
 * A task's sparse entries as sparse-kernels.ts reads them, over only the columns that its rows use.
 * Rows take their slots in order of length, which keeps the padding small and the loops predictable.
 */
export class Slices {
  /** The slot of each of the task's rows. */
  readonly slotOf: usize;
  /** The columns that are used, ascending. */
  used: usize;
  columns: i32;
  /** Those of the fitted rows, padding included. */
  entries: f64;
  places: usize;
  values: usize;
  squares: usize;
  private readonly starts: usize;

  constructor(private readonly rows: Rows) {
    this.slotOf = reserve(rows.count);
    this.starts = allocate(rows.slots / 4 + 1);
  }

  /** The place in `starts` of the slice that begins at a slot. */
  startAt(slot: i32): usize {
    return this.starts + slot;
  }

  pack(source: Compressed): void {
    const rows = this.rows;
    this.sortRows(source, 0, rows.fitted);
    this.sortRows(source, rows.fitted, rows.count);
    const entries = this.measureSlices(source);
    this.places = allocate(entries);
    this.values = allocate(entries);
    this.squares = allocate(entries);
    this.entries = f64(load<usize>(this.startAt(rows.fittedSlots)) / 4);
    const placeOf = this.numberColumns(source);
    for (let row = 0; row < rows.count; row++) {
      this.copyRow(source, row, placeOf);
      spend(8 * source.lengthOf(row));
    }
  }

  private sortRows(source: Compressed, from: i32, to: i32): void {
    let longest = 0;
    for (let row = from; row < to; row++) longest = max(longest, source.lengthOf(row));
    const next = allocate(longest + 2);
    for (let row = from; row < to; row++) increment(next, source.lengthOf(row) + 1);
    setInt(next, 0, this.rows.slotAt(from));
    for (let length = 0; length < longest; length++)
      setInt(next, length + 1, intAt(next, length) + intAt(next, length + 1));
    for (let row = from; row < to; row++) setInt(this.slotOf, row, increment(next, source.lengthOf(row)));
  }

  /** Fills `starts`, and gives the number of entries. */
  private measureSlices(source: Compressed): f64 {
    for (let row = 0; row < this.rows.count; row++) {
      const after = intAt(this.slotOf, row) / 4 + 1;
      setInt(this.starts, after, max(intAt(this.starts, after), source.lengthOf(row)));
    }
    let entries: u64 = 0;
    for (let slice = 1; slice <= this.rows.slots / 4; slice++) {
      entries += 4 * intAt(this.starts, slice);
      setInt(this.starts, slice, i32(4 * entries));
    }
    return f64(entries);
  }

  /** Lists the columns that are used, and gives a table of their places in the panel. */
  private numberColumns(source: Compressed): usize {
    // One bit a column, since a small task may have few of very many.
    const words = (source.columns + 31) >> 5;
    const seen = allocate(words);
    for (let row = 0; row < this.rows.count; row++) {
      markColumns(source, row, seen);
      spend(4 * source.lengthOf(row));
    }
    this.used = reserve(min(intAt(source.starts, this.rows.count), source.columns));
    const placeOf = reserve(source.columns);
    for (let word = 0; word < words; word++) {
      for (let bits = intAt(seen, word); bits !== 0; bits &= bits - 1) {
        const column = 32 * word + ctz(bits);
        setInt(placeOf, column, this.columns * PANEL_BYTES);
        setInt(this.used, this.columns++, column);
      }
    }
    return placeOf;
  }

  private copyRow(source: Compressed, row: i32, placeOf: usize): void {
    const slot = intAt(this.slotOf, row);
    let to = load<usize>(this.startAt(slot & ~3)) + bytes(slot & 3);
    for (let k = intAt(source.starts, row), end = intAt(source.starts, row + 1); k < end; k++, to += 16) {
      const value = floatAt(source.values, k);
      store<i32>(this.places + to, intAt(placeOf, intAt(source.indices, k)));
      store<f32>(this.values + to, value);
      store<f32>(this.squares + to, value * value);
    }
  }
}

function markColumns(source: Compressed, row: i32, bits: usize): void {
  for (let k = intAt(source.starts, row), end = intAt(source.starts, row + 1); k < end; k++) {
    const column = intAt(source.indices, k);
    setInt(bits, column >> 5, intAt(bits, column >> 5) | (1 << (column & 31)));
  }
}

/** Gives the count before. */
function increment(counts: usize, index: i32): i32 {
  const count = intAt(counts, index);
  setInt(counts, index, count + 1);
  return count;
}
