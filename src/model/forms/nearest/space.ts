import type { IndexLists } from "../../../basics/index-lists";
import { upTo } from "../../../basics/numbers";
import { denseMatrix, type DenseBlock, type Matrix } from "../../../matrix/matrix";
import { padded, Workspace } from "../../../matrix/simd/workspace";

export interface Classes {
  /** The examples of each class. A place is a position in `members.items`, so a class's places lie together. */
  members: IndexLists;
  /** By example. */
  weights: Float64Array;
  /** For each node that is a parent or at the top, the classes at or below it. */
  under: IndexLists;
}

/** One query, as a space sees it. It is good until the next is asked for. */
export interface Probe {
  /** For each class, the cosine to its centroid. This and `coverage` may be rough until `cosinesIn` is given the class. */
  centroids: Float64Array;
  /**
   * For each class, the share of the query's squared length that lies in terms which the class has.
   * Dense columns have no terms, so there it is the highest cosine to an example. Only 1 leaves room for an equal one.
   */
  coverage: Float64Array;
  /** For each node, how well the query fits the classes under it, up to 1. */
  nodes(): Float64Array;
  /** By place, the cosines to the examples of these classes. The other places mean nothing. */
  cosinesIn(classes: readonly number[]): Float64Array;
}

/** Rows of length 1. */
export interface Vectors {
  dot(row: number, vector: Float32Array): number;
  add(row: number, times: number, vector: Float32Array): void;
  /** Sets the vector to 0 wherever the row could have changed it. */
  clear(row: number, vector: Float32Array): void;
}

/** The examples and their classes, over the sparse or the dense columns of a matrix. */
export interface Space {
  columns: number;
  /** Cosines this close to 1 mean that a query and an example are the same. */
  tolerance: number;
  examples: Vectors;
  centroids: Vectors;
  /** The rows must be asked for in order. */
  probes(queries: Matrix): (row: number) => Probe;
  /** For each class, a query that is like its centroid and quick to answer. */
  sketches(): Matrix;
}

const QUERIES_AT_ONCE = 16;

/** Compares a query with every example. One more column, a constant, keeps apart rows that differ only in length. */
export class DenseSpace implements Space {
  readonly columns: number;
  readonly tolerance = 5e-6;
  readonly examples: DenseVectors;
  readonly centroids: DenseVectors;
  /** The length of each class's weighted sum of examples, and of each node's sum of centroids. */
  readonly #lengths: Record<"classes" | "nodes", Float64Array>;
  readonly #count: number;
  readonly #constant: number;
  readonly #workspace = new Workspace();
  readonly #addresses: { examples: number; queries: number; cosines: number };

  constructor(
    examples: DenseBlock,
    private readonly classes: Classes,
  ) {
    const columns = (this.columns = examples.columns + 1);
    const count = (this.#count = examples.values.length / examples.columns);
    this.#constant = Math.sqrt(examples.values.reduce((sum, value) => sum + value * value, 0) / count) / 2 || 1;
    this.examples = new DenseVectors(columns, this.#unitRows(examples, 0, count));
    const { sums, lengths } = this.examples.summed(classes.members, classes.weights);
    this.centroids = sums;
    this.#lengths = { classes: lengths, nodes: sums.summed(classes.under).lengths };
    const stride = padded(count);
    this.#addresses = {
      examples: this.#workspace.allocate(columns * stride),
      queries: this.#workspace.allocate(QUERIES_AT_ONCE * columns),
      cosines: this.#workspace.allocate(QUERIES_AT_ONCE * stride),
    };
    const transposed = this.#workspace.floats(this.#addresses.examples, columns * stride);
    for (let row = 0; row < count; row++) {
      for (let j = 0; j < columns; j++) transposed[j * stride + row] = this.examples.values[row * columns + j];
    }
  }

  sketches(): Matrix {
    const [{ values }, { count }, width] = [this.centroids, this.classes.members, this.columns - 1];
    const rows = new Float32Array(count * width);
    for (const k of upTo(count)) {
      // At this scale, the constant that a query is given restores the centroid's direction.
      const scale = this.#constant / (values[k * this.columns + width] || 1);
      for (let j = 0; j < width; j++) rows[k * width + j] = scale * values[k * this.columns + j];
    }
    return denseMatrix(count, width, rows);
  }

  probes({ rows, dense }: Matrix): (row: number) => Probe {
    const { members, weights } = this.classes;
    const [centroids, coverage] = [new Float64Array(members.count), new Float64Array(members.count)];
    const byPlace = new Float64Array(members.items.length);
    const { examples, queries, cosines } = this.#addresses;
    const [workspace, columns, stride] = [this.#workspace, this.columns, padded(this.#count)];
    return (row) => {
      if (row % QUERIES_AT_ONCE === 0) {
        const count = Math.min(QUERIES_AT_ONCE, rows - row);
        workspace.heap.set(this.#unitRows(dense, row, count), queries / 4);
        workspace.floats(cosines, count * stride).fill(0);
        workspace.kernels.addProduct(queries, columns, 1, examples, stride, cosines, stride, count, columns, stride, 1);
      }
      const byExample = workspace.floats(cosines + 4 * (row % QUERIES_AT_ONCE) * stride, stride);
      for (let k = 0; k < centroids.length; k++) {
        centroids[k] = coverage[k] = 0;
        for (let place = members.starts[k]; place < members.starts[k + 1]; place++) {
          centroids[k] += weights[members.items[place]] * (byPlace[place] = byExample[members.items[place]]);
          if (byPlace[place] > coverage[k]) coverage[k] = byPlace[place];
        }
        centroids[k] /= this.#lengths.classes[k];
      }
      return { centroids, coverage, nodes: () => this.#fitNodes(centroids), cosinesIn: () => byPlace };
    };
  }

  /** The cosine to the sum of the centroids under each node. */
  #fitNodes(centroids: Float64Array): Float64Array {
    const { starts, items } = this.classes.under;
    return this.#lengths.nodes.map((length, node) => {
      let sum = 0;
      for (let k = starts[node]; k < starts[node + 1]; k++) sum += centroids[items[k]];
      return sum / length;
    });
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

class DenseVectors implements Vectors {
  constructor(
    readonly columns: number,
    readonly values: Float32Array,
  ) {}

  dot(row: number, vector: Float32Array): number {
    const { values } = this;
    let sum = 0;
    for (let j = 0, k = row * vector.length; j < vector.length; j++, k++) sum += values[k] * vector[j];
    return sum;
  }

  add(row: number, times: number, vector: Float32Array): void {
    const { values } = this;
    for (let j = 0, k = row * vector.length; j < vector.length; j++, k++) vector[j] += times * values[k];
  }

  clear(_row: number, vector: Float32Array): void {
    vector.fill(0);
  }

  /** For each group, the direction and the length of the weighted sum of its rows. */
  summed(groups: IndexLists, weights?: Float64Array): { sums: DenseVectors; lengths: Float64Array } {
    const values = new Float32Array(groups.count * this.columns);
    const lengths = new Float64Array(groups.count).map((_, group) => {
      const sum = values.subarray(group * this.columns, (group + 1) * this.columns);
      for (const row of groups.at(group)) this.add(row, weights?.[row] ?? 1, sum);
      return scaleToOne(sum, 0, sum.length);
    });
    return { sums: new DenseVectors(this.columns, values), lengths };
  }
}

/** Gives the length that it divided by. */
export function scaleToOne(values: Float32Array, from: number, to: number): number {
  let squares = 0;
  for (let k = from; k < to; k++) squares += values[k] * values[k];
  const length = Math.sqrt(squares) || 1;
  for (let k = from; k < to; k++) values[k] /= length;
  return length;
}
