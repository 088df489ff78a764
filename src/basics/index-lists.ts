import { upTo } from "./numbers";

/** Many lists of integers in two flat arrays: list i is `items[starts[i]]` up to `items[starts[i + 1]]`. */
export class IndexLists {
  constructor(
    readonly starts: Int32Array,
    readonly items: Int32Array,
  ) {}

  static from(lists: readonly ArrayLike<number>[]): IndexLists {
    return IndexLists.build(lists.length, (i) => lists[i]);
  }

  /** Each list is copied at once, so `listAt` may hand back the same buffer every time. */
  static build(count: number, listAt: (index: number) => ArrayLike<number>): IndexLists {
    const starts = new Int32Array(count + 1);
    let items = new Int32Array(Math.max(count, 16));
    for (let i = 0; i < count; i++) {
      const list = listAt(i);
      const start = starts[i];
      starts[i + 1] = start + list.length;
      if (starts[i + 1] > items.length) {
        const grown = new Int32Array(2 * starts[i + 1]);
        grown.set(items);
        items = grown;
      }
      for (let k = 0; k < list.length; k++) items[start + k] = list[k];
    }
    return new IndexLists(starts, items.slice(0, starts[count]));
  }

  /** For each key below `keyCount`, the positions in `keys` that have it, in ascending order. */
  static byKey(keys: Int32Array, keyCount: number): IndexLists {
    return new IndexLists(upTo(keys.length + 1), keys).transposed(keyCount);
  }

  /** The lists of each in turn. */
  static concat(parts: readonly IndexLists[]): IndexLists {
    const starts = new Int32Array(parts.reduce((count, lists) => count + lists.count, 1));
    const items = new Int32Array(parts.reduce((length, lists) => length + lists.items.length, 0));
    let first = 0;
    for (const lists of parts) {
      items.set(lists.items, starts[first]);
      for (let i = 1; i <= lists.count; i++) starts[first + i] = starts[first] + lists.starts[i];
      first += lists.count;
    }
    return new IndexLists(starts, items);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** A view of one list. Do not write to it. */
  at(index: number): Int32Array {
    return this.items.subarray(this.starts[index], this.starts[index + 1]);
  }

  lengthOf(index: number): number {
    return this.starts[index + 1] - this.starts[index];
  }

  /** The length of the longest list. */
  get longest(): number {
    let longest = 0;
    for (let i = 0; i < this.count; i++) longest = Math.max(longest, this.lengthOf(i));
    return longest;
  }

  take(indices: ArrayLike<number>): IndexLists {
    return IndexLists.build(indices.length, (i) => this.at(indices[i]));
  }

  /** For each item below `itemCount`, how many lists hold it. With `times`, each list counts that many times. */
  itemCounts(itemCount: number, times?: ArrayLike<number>): Float64Array {
    const { count, starts, items } = this;
    const counts = new Float64Array(itemCount);
    for (let list = 0; list < count; list++) {
      for (let k = starts[list]; k < starts[list + 1]; k++) counts[items[k]] += times ? times[list] : 1;
    }
    return counts;
  }

  /** For each item below `itemCount`, the lists that hold it, in ascending order. */
  transposed(itemCount: number): IndexLists {
    const starts = new Int32Array(itemCount + 1);
    for (let k = 0; k < this.items.length; k++) starts[this.items[k] + 1]++;
    for (let item = 0; item < itemCount; item++) starts[item + 1] += starts[item];
    const next = starts.slice(0, itemCount);
    const lists = new Int32Array(this.items.length);
    for (let list = 0; list < this.count; list++) {
      for (let k = this.starts[list]; k < this.starts[list + 1]; k++) lists[next[this.items[k]]++] = list;
    }
    return new IndexLists(starts, lists);
  }
}
