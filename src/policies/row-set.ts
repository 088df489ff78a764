/** A set of rows, as one bit a row. */
export class RowSet {
  /** A plain array, since a typed one of this size takes several times as long to make. */
  readonly #words: number[];

  private constructor(words: number[]) {
    this.#words = words;
  }

  /** The rows in the chosen ones of some lists, which are stored flat. */
  static ofLists(rowCount: number, lists: { starts: Int32Array; items: Int32Array }, chosen: Int32Array): RowSet {
    const { starts, items } = lists;
    const words = new Array<number>(Math.ceil(rowCount / 32)).fill(0);
    for (let i = 0; i < chosen.length; i++) setBits(words, items, starts[chosen[i]], starts[chosen[i] + 1]);
    return new RowSet(words);
  }

  /** These rows of the set alone. */
  only(rows: Int32Array): RowSet {
    const words = this.#words.slice().fill(0);
    setBits(words, rows, 0, rows.length);
    return new RowSet(words);
  }

  union(other: RowSet): RowSet {
    const words = this.#words.slice();
    const others = other.#words;
    for (let i = 0; i < words.length; i++) words[i] |= others[i];
    return new RowSet(words);
  }

  intersection(other: RowSet): RowSet {
    const words = this.#words.slice();
    const others = other.#words;
    for (let i = 0; i < words.length; i++) words[i] &= others[i];
    return new RowSet(words);
  }

  minus(other: RowSet): RowSet {
    const words = this.#words.slice();
    const others = other.#words;
    for (let i = 0; i < words.length; i++) words[i] &= ~others[i];
    return new RowSet(words);
  }

  get size(): number {
    const words = this.#words;
    let size = 0;
    for (let i = 0; i < words.length; i++) {
      const pairs = words[i] - ((words[i] >>> 1) & 0x55555555);
      const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
      size += Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return size;
  }

  /** Equal sets, and only those, have equal keys. */
  get key(): string {
    const words = this.#words;
    const filled: number[] = [];
    for (let i = 0; i < words.length; i++) if (words[i] !== 0) filled.push(i, words[i]);
    return Buffer.from(new Int32Array(filled).buffer).toString("latin1");
  }

  /** In ascending order. */
  toArray(): Int32Array {
    const words = this.#words;
    const rows = new Int32Array(this.size);
    for (let i = 0, next = 0; next < rows.length; i++) {
      for (let word = words[i]; word !== 0; word &= word - 1) rows[next++] = 32 * i + 31 - Math.clz32(word & -word);
    }
    return rows;
  }
}

function setBits(words: number[], rows: Int32Array, from: number, to: number): void {
  for (let k = from; k < to; k++) words[rows[k] >>> 5] |= 1 << (rows[k] & 31);
}
