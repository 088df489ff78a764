import { IndexLists } from "../../basics/index-lists";
import { concatenated, upTo } from "../../basics/numbers";
import { seededRandom } from "../../basics/random";
import { visitRows, type Work } from "../../basics/work";
import { columnCount } from "../../matrix/matrix";
import { positionsIn } from "../../matrix/rows";
import type { Workspace } from "../../matrix/simd/workspace";
import type { ForestSettings, Patterns, Trees } from "../../model/forms/forest";
import { putEntries } from "../in-workspace";
import { ratesOf, type Task, type TrainingSet } from "../task";

/** The kernel judges eight cuts in a pass. */
const LANES = 8;
const MOST_CANDIDATES = 64;
/** A node with less than this share of the rows is not split, which bounds the size of a tree. */
const LEAST_SHARE_TO_SPLIT = 1 / 10_000;
/** Sums of 32-bit floats cannot tell lighter rows from none. */
const LEAST_WEIGHT = 1e-12;

/** Grows one batch of a task's trees. Each has a seed of its own, so how they are batched changes nothing. */
export function* growTrees(
  workspace: Workspace,
  { seed }: ForestSettings,
  training: TrainingSet,
  task: Task,
): Work<Trees> {
  const { kernels } = workspace;
  const [first, end] = task.members!;
  const width = columnCount(training.matrix);
  const { patternOf, patterns } = yield* patternsOf(training, task);
  const order = IndexLists.byKey(patternOf, patterns.starts.length - 1).items;
  const rows = order.map((i) => task.rows[i]);
  const unit = yield* copyRows(workspace, training, rows);
  const targets = [order.map((i) => patternOf[i]), patterns.starts, patterns.marks].map((list) => workspace.put(list));
  kernels.setForestTargets(...targets, task.outputs.length);
  kernels.setForestRule(
    Math.min(MOST_CANDIDATES, LANES * Math.max(1, Math.ceil(Math.sqrt(width) / LANES))),
    leastToSplit(task, patterns),
  );

  const [treeAt, gainsAt] = [workspace.allocate(5 * task.rows.length), workspace.allocate(width)];
  const random = seededRandom(seed);
  const seeds = Array.from({ length: end }, () => Math.floor(random() * 2 ** 53));
  const grown: Int32Array[] = [];
  for (const treeSeed of seeds.slice(first)) {
    const length = yield* workspace.run(() => kernels.growTree(treeSeed, treeAt, gainsAt));
    grown.push(workspace.ints(treeAt, length).slice());
  }
  let words = 0;
  const roots = Int32Array.from(grown, ({ length }) => (words += length) - length);
  const gains = workspace.floats(gainsAt, width);
  const columns = upTo(width).filter((column) => gains[column] > 0);
  return {
    patterns: first === 0 ? patterns : null,
    nodes: concatenated(grown),
    roots,
    columns,
    gains: Float32Array.from(columns, (column) => gains[column] * unit),
  };
}

/** Classes are split until they are pure. The more ways there are to label a row, the more rows a leaf needs to average. */
function leastToSplit({ link, rows }: Task, { starts }: Patterns): number {
  const least = link === "softmax" ? 2 : Math.round(4 + (12 * (starts.length - 1)) / rows.length);
  return Math.max(least, Math.ceil(LEAST_SHARE_TO_SPLIT * rows.length));
}

/** Gives the weight that stands as 1 in the copy. */
function* copyRows(workspace: Workspace, { matrix, weights }: TrainingSet, rows: Int32Array): Work<number> {
  const { dense, sparse } = matrix;
  const stride = dense.columns + 1;
  const denseAt = workspace.allocate(rows.length * stride);
  yield* visitRows(rows.length, stride, (i) => {
    const cells = dense.values.subarray(rows[i] * dense.columns, (rows[i] + 1) * dense.columns);
    workspace.heap.set(cells, denseAt / 4 + i * stride);
  });
  const { starts, indices, values } = putEntries(workspace, sparse, rows);
  const unit = weights ? rows.reduce((most, row) => Math.max(most, weights[row]), 0) : 1;
  const shares = new Float32Array(rows.length).fill(1);
  if (weights) rows.forEach((row, i) => (shares[i] = Math.max(LEAST_WEIGHT, weights[row] / unit)));
  const sparseRows = [starts, indices, values, sparse.columns];
  workspace.kernels.setForestRows(rows.length, dense.columns, denseAt, ...sparseRows, workspace.put(shares));
  return unit;
}

/** Gives rows the same pattern if they are positive for the same outputs, and unused by the same. */
function* patternsOf(training: TrainingSet, task: Task): Work<{ patternOf: Int32Array; patterns: Patterns }> {
  const rowsOfMarks: Int32Array[] = [];
  for (const { positive, unused } of task.outputs) {
    rowsOfMarks.push(positionsIn(task.rows, positive), positionsIn(task.rows, unused));
    yield;
  }
  const marksOf = IndexLists.from(rowsOfMarks).transposed(task.rows.length);
  const numbers = new Map<string | number, number>();
  const examples: number[] = [];
  const patternOf = new Int32Array(task.rows.length);
  yield* visitRows(task.rows.length, marksOf.longest, (row) => {
    const key = marksOf.lengthOf(row) === 1 ? marksOf.items[marksOf.starts[row]] : marksOf.at(row).join();
    if (!numbers.has(key)) numbers.set(key, examples.push(row) - 1);
    patternOf[row] = numbers.get(key)!;
  });
  const { starts, items: marks } = marksOf.take(examples);
  return { patternOf, patterns: { starts, marks, rates: ratesOf(training, task) } };
}
