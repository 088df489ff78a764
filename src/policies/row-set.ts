/** Scratch for `ofLists`, with a bit for each row. All zeros between calls. */
let bits = new Int32Array(0);

/** A set of rows, as one bit a row. Words without a row are left out, so a small set costs little however many rows there are. */
export class RowSet {
  /** Each word's index, ascending, followed by the word. A plain array, since a typed one takes several times as long to make. */
  readonly #pairs: number[];

  private constructor(pairs: number[]) {
    this.#pairs = pairs;
  }

  /** The rows in the chosen ones of some lists, which are stored flat. */
  static ofLists(rowCount: number, lists: { starts: Int32Array; items: Int32Array }, chosen: Int32Array): RowSet {
    const { starts, items } = lists;
    const words = Math.ceil(rowCount / 32);
    if (bits.length < words) bits = new Int32Array(words);
    let count = 0;
    for (let i = 0; i < chosen.length; i++) count += setBits(bits, items, starts[chosen[i]], starts[chosen[i] + 1]);
    const pairs: number[] = [];
    if (32 * count >= words) takeWords(bits, 0, words, pairs);
    else {
      // For a few rows, sorting them is quicker than looking at every word.
      const rows = Array.from(chosen).flatMap((list) => Array.from(items.subarray(starts[list], starts[list + 1])));
      for (const row of rows.sort((a, b) => a - b)) takeWords(bits, row >>> 5, (row >>> 5) + 1, pairs);
    }
    return new RowSet(pairs);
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
    const [ours, theirs] = [this.#pairs, other.#pairs];
    const pairs: number[] = [];
    for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
      const index = j === theirs.length || (i < ours.length && ours[i] < theirs[j]) ? ours[i] : theirs[j];
      const a = i < ours.length && ours[i] === index ? ours[(i += 2) - 1] : 0;
      const b = j < theirs.length && theirs[j] === index ? theirs[(j += 2) - 1] : 0;
      const word = (a & ~b & onlyHere) | (a & b & inBoth) | (~a & b & onlyThere);
      if (word !== 0) pairs.push(index, word);
    }
    return new RowSet(pairs);
  }

  get size(): number {
    const pairs = this.#pairs;
    let size = 0;
    for (let i = 1; i < pairs.length; i += 2) {
      const twos = pairs[i] - ((pairs[i] >>> 1) & 0x55555555);
      const nibbles = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
      size += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return size;
  }

  /** Equal sets, and only those, have equal keys. */
  get key(): string {
    return Buffer.from(new Int32Array(this.#pairs).buffer).toString("latin1");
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

// Each long loop is a small function, which V8 compiles early in a process's first fit.

/** Gives the number of rows. */
function setBits(words: Int32Array, rows: Int32Array, from: number, to: number): number {
  for (let k = from; k < to; k++) words[rows[k] >>> 5] |= 1 << (rows[k] & 31);
  return to - from;
}

/** Moves the words that have a row to the end of `pairs`, and leaves zeros. */
function takeWords(words: Int32Array, from: number, to: number, pairs: number[]): void {
  for (let i = from; i < to; i++) {
    if (words[i] !== 0) pairs.push(i, words[i]);
    words[i] = 0;
  }
}
