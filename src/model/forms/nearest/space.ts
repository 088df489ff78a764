import type { IndexLists } from "../../../basics/index-lists";
import type { DenseBlock, Matrix, SparseBlock } from "../../../matrix/matrix";
import { padded, Workspace } from "../../../matrix/simd/workspace";

/** The examples of each class. A place is a position in `members.items`, so a class's places lie together. */
export interface Classes {
  members: IndexLists;
  /** By example. */
  weights: Float64Array;
}

/** One query, as a space sees it. It is good until the next is asked for. */
export interface Probe {
  /** For each class, the query's product with the weighted sum of its examples. */
  sums: Float64Array;
  /**
   * For each class, the share of the query's squared length that lies in terms which the class has.
   * Dense columns have no terms, so there it is the highest cosine to an example. Only 1 leaves room for an equal one.
   */
  coverage: Float64Array;
  /** By place, the cosines to the examples of these classes. The other places mean nothing. */
  cosinesIn(classes: readonly number[]): Float64Array;
}

/** Examples as vectors of length 1, over the sparse or the dense columns of a matrix. */
export interface Space {
  columns: number;
  /** Cosines this close to 1 mean that a query and an example are the same. */
  tolerance: number;
  probes(queries: Matrix): Generator<Probe>;
  dot(example: number, vector: Float64Array): number;
  /** Adds a multiple of the example to the vector, and gives the growth of the vector's squared length. */
  add(example: number, times: number, vector: Float64Array): number;
  /** Sets the vector to 0 wherever the example could have changed it. */
  clear(example: number, vector: Float64Array): void;
}

/** An inverted index with two levels: a term has an entry for each class with it, and that lists the examples. */
export class SparseSpace implements Space {
  readonly columns: number;
  /** Wide enough for a text that has the terms of an example, with other punctuation. */
  readonly tolerance = 2e-4;
  readonly #rows: SparseBlock;
  readonly #members: IndexLists;
  /** Terms by classes. A value is the term's weighted sum over the class. */
  readonly #entries: SparseBlock;
  /** Entries by places. */
  readonly #postings: SparseBlock;
  readonly #probe: { sums: Float64Array; coverage: Float64Array };
  readonly #cosines: Float64Array;
  readonly #isWanted: Uint8Array;

  constructor(examples: SparseBlock, classes: Classes) {
    const { count, items } = (this.#members = classes.members);
    this.columns = examples.columns;
    const { starts, values } = (this.#rows = { ...examples, values: examples.values.slice() });
    for (let row = 0; row + 1 < starts.length; row++) scaleToOne(values, starts[row], starts[row + 1]);
    [this.#entries, this.#postings] = inverted(this.#rows, classes);
    this.#probe = { sums: new Float64Array(count), coverage: new Float64Array(count) };
    this.#cosines = new Float64Array(items.length);
    this.#isWanted = new Uint8Array(count);
  }

  *probes({ rows, sparse }: Matrix): Generator<Probe> {
    const { starts } = this.#entries;
    for (let row = 0; row < rows; row++) {
      const terms = sparse.indices.subarray(sparse.starts[row], sparse.starts[row + 1]);
      const query = sparse.values.slice(sparse.starts[row], sparse.starts[row + 1]);
      // A new row has no column for a term that no example has, so a held-back row must lose such terms too.
      for (let k = 0; k < terms.length; k++) if (starts[terms[k]] === starts[terms[k] + 1]) query[k] = 0;
      scaleToOne(query, 0, query.length);
      this.#sumByClass(terms, query);
      yield { ...this.#probe, cosinesIn: (classes) => this.#cosinesIn(classes, terms, query) };
    }
  }

  dot(example: number, vector: Float64Array): number {
    const { starts, indices, values } = this.#rows;
    let sum = 0;
    for (let k = starts[example], end = starts[example + 1]; k < end; k++) sum += values[k] * vector[indices[k]];
    return sum;
  }

  add(example: number, times: number, vector: Float64Array): number {
    const { starts, indices, values } = this.#rows;
    let growth = 0;
    for (let k = starts[example], end = starts[example + 1]; k < end; k++) {
      const added = times * values[k];
      growth += added * (added + 2 * vector[indices[k]]);
      vector[indices[k]] += added;
    }
    return growth;
  }

  clear(example: number, vector: Float64Array): void {
    const { starts, indices } = this.#rows;
    for (let k = starts[example], end = starts[example + 1]; k < end; k++) vector[indices[k]] = 0;
  }

  #sumByClass(terms: Int32Array, query: Float32Array): void {
    const { starts, indices, values } = this.#entries;
    const sums = this.#probe.sums.fill(0);
    const coverage = this.#probe.coverage.fill(0);
    for (let k = 0; k < terms.length; k++) {
      const value = query[k];
      const share = value * value;
      for (let entry = starts[terms[k]], end = starts[terms[k] + 1]; entry < end; entry++) {
        const owner = indices[entry];
        sums[owner] += value * values[entry];
        coverage[owner] += share;
      }
    }
  }

  #cosinesIn(classes: readonly number[], terms: Int32Array, query: Float32Array): Float64Array {
    const { starts: firstEntries, indices: owners } = this.#entries;
    const { starts, indices: places, values } = this.#postings;
    const cosines = this.#cosines;
    const isWanted = this.#isWanted.fill(0);
    for (const k of classes) {
      isWanted[k] = 1;
      cosines.fill(0, this.#members.starts[k], this.#members.starts[k + 1]);
    }
    for (let k = 0; k < terms.length; k++) {
      const value = query[k];
      for (let entry = firstEntries[terms[k]], end = firstEntries[terms[k] + 1]; entry < end; entry++) {
        if (isWanted[owners[entry]] === 0) continue;
        for (let at = starts[entry], last = starts[entry + 1]; at < last; at++)
          cosines[places[at]] += value * values[at];
      }
    }
    return cosines;
  }
}

function inverted(rows: SparseBlock, { members, weights }: Classes): [entries: SparseBlock, postings: SparseBlock] {
  const { classCounts, rowCounts } = termCounts(rows, members);
  const [nextEntry, nextPosting] = [startsOf(classCounts), startsOf(rowCounts)];
  const block = (columns: number, starts: Int32Array, size: number): SparseBlock => ({
    columns,
    starts,
    indices: new Int32Array(size),
    values: new Float32Array(size),
  });
  const [entryCount, postingCount] = [nextEntry[rows.columns], nextPosting[rows.columns]];
  const entries = block(members.count, nextEntry.slice(), entryCount);
  const postings = block(members.items.length, new Int32Array(entryCount + 1).fill(postingCount), postingCount);
  const lastClass = new Int32Array(rows.columns).fill(-1);
  for (let owner = 0; owner < members.count; owner++) {
    for (let place = members.starts[owner]; place < members.starts[owner + 1]; place++) {
      const row = members.items[place];
      for (let k = rows.starts[row]; k < rows.starts[row + 1]; k++) {
        const term = rows.indices[k];
        if (lastClass[term] !== owner) {
          lastClass[term] = entries.indices[nextEntry[term]] = owner;
          postings.starts[nextEntry[term]++] = nextPosting[term];
        }
        entries.values[nextEntry[term] - 1] += weights[row] * rows.values[k];
        postings.indices[nextPosting[term]] = place;
        postings.values[nextPosting[term]++] = rows.values[k];
      }
    }
  }
  return [entries, postings];
}

/** For each term, how many classes have it, and how many of their examples. */
export function termCounts(
  { columns, starts, indices }: SparseBlock,
  members: IndexLists,
): { classCounts: Int32Array; rowCounts: Int32Array } {
  const [classCounts, rowCounts] = [new Int32Array(columns), new Int32Array(columns)];
  const lastClass = new Int32Array(columns).fill(-1);
  for (let owner = 0; owner < members.count; owner++) {
    for (const row of members.at(owner)) {
      for (let k = starts[row]; k < starts[row + 1]; k++) {
        rowCounts[indices[k]]++;
        if (lastClass[indices[k]] !== owner) classCounts[indices[k]]++;
        lastClass[indices[k]] = owner;
      }
    }
  }
  return { classCounts, rowCounts };
}

function startsOf(counts: Int32Array): Int32Array {
  const starts = new Int32Array(counts.length + 1);
  for (let i = 0; i < counts.length; i++) starts[i + 1] = starts[i] + counts[i];
  return starts;
}

const QUERIES_AT_ONCE = 16;

/** Compares a query with every example. One more column, a constant, keeps apart rows that differ only in length. */
export class DenseSpace implements Space {
  readonly columns: number;
  readonly tolerance = 5e-6;
  readonly #count: number;
  readonly #constant: number;
  readonly #rows: Float32Array;
  readonly #workspace = new Workspace();
  readonly #addresses: { examples: number; queries: number; cosines: number };

  constructor(
    examples: DenseBlock,
    private readonly classes: Classes,
  ) {
    const columns = (this.columns = examples.columns + 1);
    const count = (this.#count = examples.values.length / examples.columns);
    this.#constant = Math.sqrt(examples.values.reduce((sum, value) => sum + value * value, 0) / count) / 2 || 1;
    this.#rows = this.#unitRows(examples, 0, count);
    const stride = padded(count);
    this.#addresses = {
      examples: this.#workspace.allocate(columns * stride),
      queries: this.#workspace.allocate(QUERIES_AT_ONCE * columns),
      cosines: this.#workspace.allocate(QUERIES_AT_ONCE * stride),
    };
    const transposed = this.#workspace.floats(this.#addresses.examples, columns * stride);
    for (let row = 0; row < count; row++) {
      for (let j = 0; j < columns; j++) transposed[j * stride + row] = this.#rows[row * columns + j];
    }
  }

  *probes({ rows, dense }: Matrix): Generator<Probe> {
    const { members, weights } = this.classes;
    const [sums, coverage] = [new Float64Array(members.count), new Float64Array(members.count)];
    const byPlace = new Float64Array(members.items.length);
    const { examples, queries, cosines } = this.#addresses;
    const [workspace, columns, stride] = [this.#workspace, this.columns, padded(this.#count)];
    for (let from = 0; from < rows; from += QUERIES_AT_ONCE) {
      const count = Math.min(QUERIES_AT_ONCE, rows - from);
      workspace.heap.set(this.#unitRows(dense, from, count), queries / 4);
      workspace.floats(cosines, count * stride).fill(0);
      workspace.kernels.addProduct(queries, columns, 1, examples, stride, cosines, stride, count, columns, stride, 1);
      for (let i = 0; i < count; i++) {
        const byExample = workspace.floats(cosines + 4 * i * stride, stride);
        for (let k = 0; k < sums.length; k++) {
          sums[k] = coverage[k] = 0;
          for (let place = members.starts[k]; place < members.starts[k + 1]; place++) {
            sums[k] += weights[members.items[place]] * (byPlace[place] = byExample[members.items[place]]);
            if (byPlace[place] > coverage[k]) coverage[k] = byPlace[place];
          }
        }
        yield { sums, coverage, cosinesIn: () => byPlace };
      }
    }
  }

  dot(example: number, vector: Float64Array): number {
    const values = this.#rows;
    let sum = 0;
    for (let j = 0, k = example * vector.length; j < vector.length; j++, k++) sum += values[k] * vector[j];
    return sum;
  }

  add(example: number, times: number, vector: Float64Array): number {
    const growth = times * (times + 2 * this.dot(example, vector));
    for (let j = 0, k = example * vector.length; j < vector.length; j++, k++) vector[j] += times * this.#rows[k];
    return growth;
  }

  clear(_example: number, vector: Float64Array): void {
    vector.fill(0);
  }

  #unitRows({ columns, values }: DenseBlock, from: number, count: number): Float32Array {
    const rows = new Float32Array(count * this.columns).fill(this.#constant);
    for (let i = 0; i < count; i++) {
      rows.set(values.subarray((from + i) * columns, (from + i + 1) * columns), i * this.columns);
      scaleToOne(rows, i * this.columns, (i + 1) * this.columns);
    }
    return rows;
  }
}

export function scaleToOne(values: Float32Array, from: number, to: number): void {
  let squares = 0;
  for (let k = from; k < to; k++) squares += values[k] * values[k];
  const length = Math.sqrt(squares) || 1;
  for (let k = from; k < to; k++) values[k] /= length;
}
