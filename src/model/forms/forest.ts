import type { Matrix } from "../../matrix/matrix";
import type { FittedLearner, Form } from "./form";

/**
 * The distinct ways in which a task's rows are labelled. Pattern p has the marks from `starts[p]` up to `starts[p + 1]`:
 * 2 × output where it is positive, and 1 more where it is unused. Leaves name patterns, so their size does not grow
 * with the number of outputs.
 */
export type Patterns = {
  starts: Int32Array;
  marks: Int32Array;
  /** Each output's share of positives among the rows that it uses. */
  rates: Float64Array;
};

/** A batch of one task's trees. */
export type Trees = {
  /** Only a task's first batch has them. */
  patterns: Patterns | null;
  /**
   * The trees' nodes, depth first. A split is three words: its column; its threshold, a 32-bit float; and how many
   * words further on its right child is. The left child, for values up to the threshold, comes next. A leaf has for each
   * of its patterns ~(2 × pattern + 1) and then its share, a float. Its last is ~(2 × pattern), and has the share left.
   */
  nodes: Int32Array;
  roots: Int32Array;
  /** The columns that are split on, and how far those splits lowered the outputs' sum of squares. */
  columns: Int32Array;
  gains: Float32Array;
};

export type ForestSettings = { trees: number; seed: number };
type FittedForest = FittedLearner<ForestSettings, Trees>;

export const forestForm: Form<FittedForest> = { kind: "forest", predict, importances };

/** The rates vote too, as this many trees. So no output is exactly 0, and one whose leaves are all unused has a value. */
const VOTE_OF_THE_RATES = 0.5;

/** For each output, the positive share of the leaves that a row reaches. */
function predict({ prepared, parts }: FittedForest, matrix: Matrix): Float32Array {
  const { forests, width } = byTask(parts);
  const outputs = new Float32Array(matrix.rows * width);
  for (const { patterns, batches, first } of forests) {
    const reached = batches.map((trees) => ({ ...viewsOf(trees), leaves: leavesOf(trees, matrix) }));
    const ballot = new Ballot(patterns);
    for (let row = 0; row < matrix.rows; row++) {
      for (const { nodes, floats, leaves } of reached) {
        for (let at = row; at < leaves.length; at += matrix.rows) ballot.addLeaf(nodes, floats, leaves[at]);
      }
      ballot.close(prepared.trees, outputs, row * width + first);
    }
  }
  return outputs;
}

/** Over the trees that serve any of these outputs. */
function importances({ parts }: FittedForest, outputs: readonly number[]): Map<number, number> {
  const totals = new Map<number, number>();
  for (const { patterns, batches, first } of byTask(parts).forests) {
    if (!outputs.some((output) => output >= first && output < first + patterns.rates.length)) continue;
    for (const { columns, gains } of batches) {
      columns.forEach((column, k) => totals.set(column, (totals.get(column) ?? 0) + gains[k]));
    }
  }
  return totals;
}

/** One task's trees, and the position of its first output. */
type Forest = { patterns: Patterns; batches: Trees[]; first: number };

function byTask(parts: readonly Trees[]): { forests: Forest[]; width: number } {
  const forests: Forest[] = [];
  let width = 0;
  for (const trees of parts) {
    if (trees.patterns) {
      forests.push({ patterns: trees.patterns, batches: [], first: width });
      width += trees.patterns.rates.length;
    }
    forests.at(-1)!.batches.push(trees);
  }
  return { forests, width };
}

function viewsOf({ nodes }: Trees): { nodes: Int32Array; floats: Float32Array } {
  return { nodes, floats: new Float32Array(nodes.buffer, nodes.byteOffset, nodes.length) };
}

/** Where each row ends in each tree. All rows go down one tree before the next, while the cache holds it. */
function leavesOf(trees: Trees, matrix: Matrix): Int32Array {
  const { nodes, floats } = viewsOf(trees);
  const { columns, values } = matrix.dense;
  const leaves = new Int32Array(trees.roots.length * matrix.rows);
  for (let tree = 0, to = 0; tree < trees.roots.length; tree++) {
    for (let row = 0; row < matrix.rows; row++) {
      let at = trees.roots[tree];
      for (let column = nodes[at]; column >= 0; column = nodes[at]) {
        const value = column < columns ? values[row * columns + column] : sparseCell(matrix, row, column - columns);
        at += value <= floats[at + 1] ? 3 : nodes[at + 2];
      }
      leaves[to++] = at;
    }
  }
  return leaves;
}

function sparseCell({ sparse: { starts, indices, values } }: Matrix, row: number, index: number): number {
  for (let low = starts[row], high = starts[row + 1]; low < high;) {
    const middle = (low + high) >>> 1;
    if (indices[middle] === index) return values[middle];
    if (indices[middle] < index) low = middle + 1;
    else high = middle;
  }
  return 0;
}

/** Adds up one row's leaves by pattern, so that each pattern's marks are read once however many trees name it. */
class Ballot {
  private readonly votes: Float64Array;
  private readonly voted: Int32Array;
  private readonly byMark: Float64Array;
  private count = 0;

  constructor(private readonly patterns: Patterns) {
    this.votes = new Float64Array(patterns.starts.length - 1);
    this.voted = new Int32Array(this.votes.length);
    this.byMark = new Float64Array(2 * patterns.rates.length);
  }

  addLeaf(nodes: Int32Array, floats: Float32Array, leaf: number): void {
    const { votes, voted } = this;
    for (let at = leaf, left = 1; left > 0; at += 2) {
      const pattern = ~nodes[at] >> 1;
      const share = ~nodes[at] & 1 ? floats[at + 1] : left;
      if (votes[pattern] === 0 && share > 0) voted[this.count++] = pattern;
      votes[pattern] += share;
      left -= share;
    }
  }

  /** Writes the outputs from `first` on, and gets ready for the next row. */
  close(trees: number, into: Float32Array, first: number): void {
    const { votes, voted, byMark } = this;
    const { starts, marks, rates } = this.patterns;
    while (this.count > 0) {
      const pattern = voted[--this.count];
      for (let k = starts[pattern]; k < starts[pattern + 1]; k++) byMark[marks[k]] += votes[pattern];
      votes[pattern] = 0;
    }
    for (let output = 0; output < rates.length; output++) {
      const positive = byMark[2 * output] + VOTE_OF_THE_RATES * rates[output];
      into[first + output] = Math.min(1, positive / (trees - byMark[2 * output + 1] + VOTE_OF_THE_RATES));
    }
    byMark.fill(0);
  }
}
