import { cached } from "../../../basics/collections";
import type { Matrix } from "../../../matrix/matrix";
import { padded, Workspace } from "../../../matrix/simd/workspace";
import type { Form, OutputsOnDemand } from "../form";
import { linearWeights, type FittedLinear, type LinearPart } from "./part";

/** About how many logits, or features, are worked on at once. */
const BLOCK_VALUES = 2 ** 15;

const scorers = new WeakMap<readonly LinearPart[], Scorer>();

export const linearForm: Form<FittedLinear> = {
  kind: "linear",
  predict: predictLinear,
  onDemand: ({ parts }, matrix) => scorerOf(parts, matrix).onDemand(matrix),
  weights: linearWeights,
};

/** Probabilities, row after row. */
export function predictLinear({ parts }: FittedLinear, matrix: Matrix): Float32Array {
  return parts.length === 0 ? new Float32Array(0) : scorerOf(parts, matrix).predict(matrix);
}

/** The weights are laid out for the kernels on the first call, and kept. */
function scorerOf(parts: readonly LinearPart[], matrix: Matrix): Scorer {
  return cached(scorers, parts, () => new Scorer(parts, matrix));
}

/** Where a part's outputs lie among all, and the last turn of `onDemand` in which they were worked out. */
type Span = { link: LinearPart["link"]; first: number; count: number; turn: number };

class Scorer {
  private readonly space = new Workspace();
  private readonly outputs: number;
  private readonly stride: number;
  /** The intercepts, then a row for each dense column, over all outputs. */
  private readonly dense: number;
  private readonly runStarts: number;
  private readonly runs: number;
  /** By output. */
  private readonly spans: Span[] = [];
  /** The parts whose outputs sum to 1. */
  private readonly joint: Span[] = [];
  /** For `onDemand`: room for one row's logits, and where its features may go. */
  private readonly scratch: number;
  private readonly freeFrom: number;
  private readonly known: Float32Array;
  private turn = 0;

  constructor(parts: readonly LinearPart[], { dense, sparse }: Matrix) {
    this.outputs = parts.reduce((sum, part) => sum + part.intercepts.length, 0);
    this.stride = padded(this.outputs);
    this.dense = this.space.allocate((1 + dense.columns) * this.stride);
    const next = new Int32Array(sparse.columns + 1);
    for (const { sparseColumns } of parts) for (const column of sparseColumns) next[column + 1]++;
    for (let column = 0; column < sparse.columns; column++) next[column + 1] += next[column];
    this.runStarts = this.space.put(next);
    const runs = new Int32Array(3 * next[sparse.columns]);
    let first = 0;
    for (const { link, intercepts, sparseColumns, weights } of parts) {
      const count = intercepts.length;
      const address = this.space.put(weights.subarray(dense.columns * count));
      for (let j = 0; j < sparseColumns.length; j++) {
        const run = 3 * next[sparseColumns[j]]++;
        runs[run] = address + 4 * j * count;
        runs[run + 1] = first;
        runs[run + 2] = count;
      }
      const table = this.space.floats(this.dense, (1 + dense.columns) * this.stride);
      table.set(intercepts, first);
      for (let j = 0; j < dense.columns; j++)
        for (let k = 0; k < count; k++) table[(1 + j) * this.stride + first + k] = weights[j * count + k];
      const span = { link, first, count, turn: 0 };
      for (let k = 0; k < count; k++) this.spans.push(span);
      if (link !== "sigmoid") this.joint.push(span);
      first += count;
    }
    this.runs = this.space.put(runs);
    this.scratch = this.space.allocate(this.stride);
    this.known = new Float32Array(this.outputs);
    this.freeFrom = this.space.top;
  }

  /** Works out a part at a time, by the same arithmetic as `predict`. */
  onDemand({ dense, sparse }: Matrix): OutputsOnDemand {
    const { space, stride, scratch, known } = this;
    const { kernels } = space;
    let [x, indices, values, entries] = [0, 0, 0, 0];
    const turnTo = (row: number): void => {
      const [from, to] = [sparse.starts[row], sparse.starts[row + 1]];
      this.turn++;
      space.top = this.freeFrom;
      x = space.put(dense.values.subarray(row * dense.columns, (row + 1) * dense.columns));
      indices = space.put(sparse.indices.subarray(from, to));
      values = space.put(sparse.values.subarray(from, to));
      entries = to - from;
    };
    const need = (output: number): void => {
      const span = this.spans[output];
      if (span.turn === this.turn) return;
      span.turn = this.turn;
      const { link, first, count } = span;
      // The kernels take four outputs at a time, so a few of the neighbouring parts' come along.
      const from = first & ~3;
      const width = padded(first + count) - from;
      const [logits, intercepts, { heap }] = [scratch + 4 * from, this.dense + 4 * from, space];
      heap.copyWithin(logits / 4, intercepts / 4, intercepts / 4 + width);
      const weights = intercepts + 4 * stride;
      kernels.addProduct(x, dense.columns, 1, weights, stride, logits, stride, 1, dense.columns, width, 1);
      kernels.addLogitsOfPart(indices, values, entries, this.runStarts, this.runs, scratch, first);
      if (link === "softmax") kernels.lowerForSoftmax(scratch + 4 * first, 1, stride, count);
      kernels.applySigmoid(logits, width);
      if (link !== "sigmoid") kernels.makeShares(scratch + 4 * first, 1, stride, count);
      for (let k = first; k < first + count; k++) known[k] = heap[scratch / 4 + k];
    };
    return { values: known, turnTo, need };
  }

  predict(matrix: Matrix): Float32Array {
    const { space, outputs, stride } = this;
    const probabilities = new Float32Array(matrix.rows * outputs);
    const most = 4 * Math.ceil(BLOCK_VALUES / 4 / Math.max(stride, matrix.dense.columns));
    for (let first = 0; first < matrix.rows; first += most) {
      const rows = Math.min(most, matrix.rows - first);
      const { top } = space;
      const block = this.logits(matrix, first, rows);
      this.applyLinks(block, rows);
      for (let row = 0; row < rows; row++)
        probabilities.set(space.floats(block + 4 * row * stride, outputs), (first + row) * outputs);
      space.top = top;
    }
    return probabilities;
  }

  private logits({ dense, sparse }: Matrix, first: number, rows: number): number {
    const { space, stride } = this;
    const logits = space.allocate(rows * stride);
    const x = space.put(dense.values.subarray(first * dense.columns, (first + rows) * dense.columns));
    const [from, to] = [sparse.starts[first], sparse.starts[first + rows]];
    const starts = space.put(sparse.starts.subarray(first, first + rows + 1));
    const indices = space.put(sparse.indices.subarray(from, to));
    const values = space.put(sparse.values.subarray(from, to));
    for (let row = 0; row < rows; row++)
      space.heap.copyWithin(logits / 4 + row * stride, this.dense / 4, this.dense / 4 + stride);
    const weights = this.dense + 4 * stride;
    space.kernels.addProduct(x, dense.columns, 1, weights, stride, logits, stride, rows, dense.columns, stride, 1);
    space.kernels.addSparseLogits(starts, indices, values, rows, this.runStarts, this.runs, logits, stride);
    return logits;
  }

  private applyLinks(logits: number, rows: number): void {
    const { kernels } = this.space;
    for (const { link, first, count } of this.joint)
      if (link === "softmax") kernels.lowerForSoftmax(logits + 4 * first, rows, this.stride, count);
    kernels.applySigmoid(logits, rows * this.stride);
    for (const { first, count } of this.joint) kernels.makeShares(logits + 4 * first, rows, this.stride, count);
  }
}
