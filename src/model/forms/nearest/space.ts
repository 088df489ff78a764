import { IndexLists } from "../../../basics/index-lists";
import type { DenseBlock, Matrix, SparseBlock } from "../../../matrix/matrix";
import { padded, Workspace } from "../../../matrix/simd/workspace";

/** Examples as vectors of length 1, over the sparse or the dense columns of a matrix. */
export interface Space {
  columns: number;
  /** Cosines this close to 1 mean that a query and an example are the same. */
  tolerance: number;
  /** For each query, its cosine to every example. Each array is good until the next is asked for. */
  cosines(queries: Matrix): Generator<Float32Array>;
  dot(example: number, vector: Float64Array): number;
  /** Adds a multiple of the example to the vector, and gives the growth of the vector's squared length. */
  add(example: number, times: number, vector: Float64Array): number;
  /** Sets the vector to 0 wherever the example could have changed it. */
  clear(example: number, vector: Float64Array): void;
}

/** Finds cosines through an inverted index, so a query meets only the examples that share a term with it. */
export class SparseSpace implements Space {
  readonly columns: number;
  /** Wide enough for a text that has the terms of an example, in another case or with other punctuation. */
  readonly tolerance = 2e-4;
  readonly #rows: SparseBlock;
  readonly #postings: IndexLists;
  readonly #postedValues: Float32Array;
  /** For each term, the classes that have it in some example. */
  readonly #classesWith: IndexLists;

  constructor(examples: SparseBlock, members: IndexLists) {
    const { columns, starts, indices } = examples;
    const values = examples.values.slice();
    this.columns = columns;
    this.#rows = { ...examples, values };
    this.#postings = new IndexLists(starts, indices).transposed(columns);
    this.#postedValues = new Float32Array(values.length);
    const next = this.#postings.starts.slice();
    for (let row = 0; row + 1 < starts.length; row++) {
      scaleToOne(values, starts[row], starts[row + 1]);
      for (let k = starts[row]; k < starts[row + 1]; k++) this.#postedValues[next[indices[k]]++] = values[k];
    }
    this.#classesWith = termsOfClasses(examples, members).transposed(columns);
  }

  *cosines(queries: Matrix): Generator<Float32Array> {
    const cosines = new Float32Array(this.#rows.starts.length - 1);
    for (let row = 0; row < queries.rows; row++) yield this.#cosinesOf(queries.sparse, row, cosines);
  }

  /** For each class, the share of the query's squared length that lies in terms which the class has. */
  coverage(queries: SparseBlock, row: number, into: Float64Array): void {
    const { starts, items } = this.#classesWith;
    const squares = this.#knownSquares(queries, row);
    for (let k = queries.starts[row]; k < queries.starts[row + 1]; k++) {
      const share = queries.values[k] ** 2 / squares;
      for (let at = starts[queries.indices[k]], end = starts[queries.indices[k] + 1]; at < end; at++) {
        into[items[at]] += share;
      }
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

  #cosinesOf(queries: SparseBlock, row: number, into: Float32Array): Float32Array {
    const { starts, items } = this.#postings;
    const values = this.#postedValues;
    const length = Math.sqrt(this.#knownSquares(queries, row));
    into.fill(0);
    for (let k = queries.starts[row]; k < queries.starts[row + 1]; k++) {
      const value = queries.values[k] / length;
      for (let at = starts[queries.indices[k]], end = starts[queries.indices[k] + 1]; at < end; at++) {
        into[items[at]] += value * values[at];
      }
    }
    return into;
  }

  /** A new row has no column for a term that no example has, so a held-back row must not count such terms either. */
  #knownSquares({ starts, indices, values }: SparseBlock, row: number): number {
    let squares = 0;
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      if (this.#postings.lengthOf(indices[k]) > 0) squares += values[k] ** 2;
    }
    return squares || 1;
  }
}

export function termsOfClasses({ columns, starts, indices }: SparseBlock, members: IndexLists): IndexLists {
  const lastClass = new Int32Array(columns).fill(-1);
  const terms = new Int32Array(columns);
  return IndexLists.build(members.count, (member) => {
    let count = 0;
    for (const example of members.at(member)) {
      for (let k = starts[example]; k < starts[example + 1]; k++) {
        if (lastClass[indices[k]] !== member) terms[count++] = indices[k];
        lastClass[indices[k]] = member;
      }
    }
    return terms.subarray(0, count);
  });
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

  constructor(examples: DenseBlock) {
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

  *cosines({ rows, dense }: Matrix): Generator<Float32Array> {
    const { examples, queries, cosines } = this.#addresses;
    const [workspace, columns, stride] = [this.#workspace, this.columns, padded(this.#count)];
    for (let from = 0; from < rows; from += QUERIES_AT_ONCE) {
      const count = Math.min(QUERIES_AT_ONCE, rows - from);
      workspace.heap.set(this.#unitRows(dense, from, count), queries / 4);
      workspace.floats(cosines, count * stride).fill(0);
      workspace.kernels.addProduct(queries, columns, 1, examples, stride, cosines, stride, count, columns, stride, 1);
      for (let i = 0; i < count; i++) yield workspace.floats(cosines + 4 * i * stride, this.#count);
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
