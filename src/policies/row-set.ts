/** Scratch for `ofLists`, with a bit for each row. All zeros between calls. */
let bits = new Int32Array(0);
/** Sets are cut from the front of this, since a plan makes several for each node and a new buffer is slow to make. */
let spare = new Int32Array(0);
let used = 0;
const SPARE_INTS = 2 ** 14;

/** A set of rows, as one bit a row. Words without a row are left out, so a small set costs little however many rows there are. */
export class RowSet {
  /** Each word's index, ascending, followed by the word. */
  readonly #pairs: Int32Array;
  #size = -1;

  /** Takes what was written in `spare`, up to `end`. */
  private constructor(end: number) {
    this.#pairs = new Int32Array(spare.buffer, 4 * used, end - used);
    used = end;
  }

  /** The rows in the chosen ones of some lists, which are stored flat. */
  static ofLists(rowCount: number, lists: { starts: Int32Array; items: Int32Array }, chosen: Int32Array): RowSet {
    const { starts, items } = lists;
    const words = Math.ceil(rowCount / 32);
    if (bits.length < words) bits = new Int32Array(words);
    let count = 0;
    for (let i = 0; i < chosen.length; i++) count += setBits(bits, items, starts[chosen[i]], starts[chosen[i] + 1]);
    let end = makeRoom(2 * Math.min(words, count));
    if (32 * count >= words) end = takeWords(0, words, end);
    else {
      // For a few rows, sorting them is quicker than looking at every word.
      const rows = Array.from(chosen).flatMap((list) => Array.from(items.subarray(starts[list], starts[list + 1])));
      for (const row of rows.sort((a, b) => a - b)) end = takeWords(row >>> 5, (row >>> 5) + 1, end);
    }
    return new RowSet(end);
  }

  /** From rows in ascending order. */
  static of(rows: Int32Array): RowSet {
    return RowSet.ofLists(
      (rows.at(-1) ?? 0) + 1,
      { starts: Int32Array.of(0, rows.length), items: rows },
      Int32Array.of(0),
    );
  }

  union(other: RowSet): RowSet {
    return this.#merged(other, -1, -1, -1);
  }

  intersection(other: RowSet): RowSet {
    return this.#merged(other, 0, -1, 0);
  }

  minus(other: RowSet): RowSet {
    return this.#merged(other, -1, 0, 0);
  }

  /** Each mask is −1 to keep, or 0 to drop, the rows that are only in this set, in both, and only in the other. */
  #merged(other: RowSet, onlyHere: number, inBoth: number, onlyThere: number): RowSet {
    const ours = this.#pairs;
    const theirs = other.#pairs;
    let end = makeRoom(ours.length + theirs.length);
    const pairs = spare;
    for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
      const index = j === theirs.length || (i < ours.length && ours[i] < theirs[j]) ? ours[i] : theirs[j];
      const a = i < ours.length && ours[i] === index ? ours[(i += 2) - 1] : 0;
      const b = j < theirs.length && theirs[j] === index ? theirs[(j += 2) - 1] : 0;
      const word = (a & ~b & onlyHere) | (a & b & inBoth) | (~a & b & onlyThere);
      if (word === 0) continue;
      pairs[end++] = index;
      pairs[end++] = word;
    }
    return new RowSet(end);
  }

  get size(): number {
    if (this.#size >= 0) return this.#size;
    const pairs = this.#pairs;
    let size = 0;
    for (let i = 1; i < pairs.length; i += 2) {
      const twos = pairs[i] - ((pairs[i] >>> 1) & 0x55555555);
      const nibbles = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
      size += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return (this.#size = size);
  }

  /** Equal sets, and only those, have equal keys. */
  get key(): string {
    const { buffer, byteOffset, byteLength } = this.#pairs;
    return Buffer.from(buffer, byteOffset, byteLength).toString("latin1");
  }

  /** In ascending order. */
  toArray(): Int32Array {
    const pairs = this.#pairs;
    const rows = new Int32Array(this.size);
    for (let i = 0, next = 0; i < pairs.length; i += 2) {
      for (let word = pairs[i + 1]; word !== 0; word &= word - 1)
        rows[next++] = 32 * pairs[i] + 31 - Math.clz32(word & -word);
    }
    return rows;
  }
}

/** Gives the place in `spare` from which so many numbers can be written. */
function makeRoom(length: number): number {
  if (used + length > spare.length) [spare, used] = [new Int32Array(Math.max(length, SPARE_INTS)), 0];
  return used;
}

// Each long loop is a small function, which V8 compiles early in a process's first fit.

/** Gives the number of rows. */
function setBits(words: Int32Array, rows: Int32Array, from: number, to: number): number {
  for (let k = from; k < to; k++) words[rows[k] >>> 5] |= 1 << (rows[k] & 31);
  return to - from;
}

/** Moves the words of `bits` that have a row into `spare` from `end` on, and gives the new end. */
function takeWords(from: number, to: number, end: number): number {
  const words = bits;
  const pairs = spare;
  for (let i = from; i < to; i++) {
    if (words[i] === 0) continue;
    pairs[end++] = i;
    pairs[end++] = words[i];
    words[i] = 0;
  }
  return end;
}
