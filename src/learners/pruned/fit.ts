import { upTo } from "../../basics/numbers";
import { seededRandom } from "../../basics/random";
import { rowsInAStep, visitRows, type Work } from "../../basics/work";
import { columnCount } from "../../matrix/matrix";
import { positionsIn } from "../../matrix/rows";
import type { Workspace } from "../../matrix/simd/workspace";
import { TAGS, type ColumnScales, type PrunedPart } from "../../model/forms/pruned";
import type { Output, Task, TrainingSet } from "../task";

export type PrunedSettings = ColumnScales & { meanWeight: number };

export const C = 1.5;
export const LEAST_WEIGHT = 0.05;
/** A margin of 1 counts as this logit. */
const SLOPE = 3;
/** The value of the column whose weight is the intercept. */
const BIAS = 0.5;
/** The descent ends once a pass adds less than this share to what the earlier ones gained. */
const LEAST_GAIN = 0.007;
/** A shorter step of a row's dual variables is not worth a pass over its weights. */
const LEAST_STEP = 0.02;
const MOST_PASSES = 50;
/** On fewer rows a pass costs next to nothing, and its gain is a noisy sign, so the descent goes on longer. */
const FEW_ROWS = 500;

/** The layout of rows, entries and blocks is described in assembly/index.ts. */
const [BLOCK, ROW, LARGEST_ENTRY, LARGEST_WEIGHT] = [16, 6, 127, 511];

/** A task's rows in the workspace. Their columns are numbered as they appear, after column 0 for the intercept. */
interface Copy {
  rows: number;
  entries: number;
  entryCount: number;
  /** Where each column is in the matrix. */
  columns: Int32Array;
}

export function* fitPruned(
  space: Workspace,
  settings: PrunedSettings,
  training: TrainingSet,
  task: Task,
): Work<PrunedPart> {
  const copy = yield* copyIn(space, settings, training, task.rows);
  const outputs = task.outputs.length;
  const table = BLOCK * copy.columns.length;
  const blocks = Math.ceil(outputs / BLOCK);
  const weights = space.allocate(blocks * table);
  const intercepts = new Float32Array(outputs);
  for (let block = 0; block < blocks; block++) {
    const own = task.outputs.slice(block * BLOCK, (block + 1) * BLOCK);
    yield* descend(space, copy, task.rows, own, weights + 4 * block * table);
    const biases = space.floats(weights + 4 * block * table, BLOCK);
    own.forEach((_, lane) => (intercepts[block * BLOCK + lane] = SLOPE * BIAS * biases[lane]));
    biases.fill(0);
  }
  const { largestWeight, keepLargeWeights } = space.kernels;
  const unit = Math.max(largestWeight(weights, blocks * table), LEAST_WEIGHT) / LARGEST_WEIGHT;
  const counts = space.allocate(copy.columns.length);
  const kept = space.allocate((blocks * table) / 2);
  const total = keepLargeWeights(weights, copy.columns.length, outputs, LEAST_WEIGHT, unit, counts, kept);
  yield;
  const found = new Int16Array(space.heap.buffer, kept, total);
  const hashTable = byBucket(copy.columns, space.ints(counts, copy.columns.length), found, settings.scales.length);
  return { intercepts, unit: SLOPE * unit, ...hashTable };
}

function* copyIn(
  space: Workspace,
  settings: PrunedSettings,
  { matrix, weights }: TrainingSet,
  rows: Int32Array,
): Work<Copy> {
  const { dense, sparse } = matrix;
  const { scales, meanWeight } = settings;
  let [entryCount, longest] = [0, 0];
  for (const row of rows) {
    const length = dense.columns + sparse.starts[row + 1] - sparse.starts[row];
    entryCount += 1 + length;
    longest = Math.max(longest, length);
  }
  const copy = { rows: space.allocate(ROW * rows.length), entries: space.allocate(entryCount), entryCount };
  const { top } = space;
  const places = space.ints(space.allocate(columnCount(matrix)), columnCount(matrix));
  const [ints, floats] = [space.ints(copy.rows, ROW * rows.length), space.floats(copy.rows, ROW * rows.length)];
  const entries = space.ints(copy.entries, entryCount);
  const columns = new Int32Array(1 + Math.min(entryCount, places.length));
  const values = new Float32Array(longest + 1).fill(BIAS);
  let [used, next] = [1, 0];

  yield* visitRows(rows.length, entryCount / rows.length, (i) => {
    const row = rows[i];
    const first = next;
    const skipped = sparse.starts[row] - dense.columns;
    const length = sparse.starts[row + 1] - skipped;
    let largest = BIAS;
    for (let k = 0; k < length; k++) {
      const isDense = k < dense.columns;
      const column = isDense ? k : dense.columns + sparse.indices[skipped + k];
      if (places[column] === 0) columns[(places[column] = used++)] = column;
      entries[first + 1 + k] = places[column] << 8;
      values[1 + k] = scales[column] * (isDense ? dense.values[row * dense.columns + k] : sparse.values[skipped + k]);
      largest = Math.max(largest, Math.abs(values[1 + k]));
    }
    const perUnit = LARGEST_ENTRY / largest;
    let squares = 0;
    for (let k = 0; k <= length; k++) {
      // Rounds, in a third of the time of Math.round.
      const units = ((values[k] * perUnit + 128.5) | 0) - 128;
      entries[first + k] |= units & 255;
      squares += units * units;
    }
    next += 1 + length;
    ints[ROW * i] = first;
    ints[ROW * i + 1] = next;
    floats[ROW * i + 2] = 1 / perUnit;
    floats[ROW * i + 3] = squares / (perUnit * perUnit);
    floats[ROW * i + 4] = Math.min(1e9, (weights ? meanWeight / weights[row] : 1) / (2 * C));
  });
  space.top = top;
  return { ...copy, columns: columns.subarray(0, used) };
}

/** Fits one block of outputs. */
function* descend(space: Workspace, copy: Copy, rows: Int32Array, outputs: Output[], weights: number): Work {
  const { top } = space;
  const { descendOnDuals } = space.kernels;
  const duals = space.allocate(BLOCK * rows.length);
  const address = space.put(upTo(rows.length));
  const [order, records] = [space.ints(address, rows.length), space.ints(copy.rows, ROW * rows.length)];
  for (let i = 0; i < rows.length; i++) records[ROW * i + 5] = 0;
  outputs.forEach(({ positive }, lane) =>
    positionsIn(rows, positive).forEach((i) => (records[ROW * i + 5] |= 1 << lane)),
  );
  const random = seededRandom(0);
  const step = rowsInAStep(copy.entryCount / rows.length);
  for (let pass = 0, gained = 0; pass < MOST_PASSES; pass++) {
    shuffle(order, random);
    let gain = 0;
    for (let first = 0; first < rows.length; first += step) {
      const count = Math.min(step, rows.length - first);
      gain += descendOnDuals(address + 4 * first, count, copy.rows, copy.entries, duals, weights, LEAST_STEP);
      yield;
    }
    gained += gain;
    if (gain <= (order.length < FEW_ROWS ? LEAST_GAIN / 5 : LEAST_GAIN) * gained) break;
  }
  space.top = top;
}

function shuffle(order: Int32Array, random: () => number): void {
  // One draw seeds a linear congruential generator, which is good enough here and far quicker.
  for (let i = 1, state = (random() * 2 ** 32) | 0; i < order.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const j = Math.floor(((state >>> 0) / 2 ** 32) * (i + 1));
    const moved = order[j];
    order[j] = order[i];
    order[i] = moved;
  }
}

const COLUMNS_IN_A_BUCKET = 3;

/** `weights` has `counts[j]` weights for each of the columns in turn. */
function byBucket(
  columns: Int32Array,
  counts: Int32Array,
  weights: Int16Array,
  allColumns: number,
): Pick<PrunedPart, "buckets" | "records"> {
  let present = 0;
  for (let j = 0; j < counts.length; j++) if (counts[j] > 0) present++;
  const bits = Math.ceil(Math.log2(Math.max(1, present / COLUMNS_IN_A_BUCKET, allColumns / TAGS)));
  const mask = 2 ** bits - 1;
  const buckets = new Int32Array(mask + 2);
  for (let j = 0; j < counts.length; j++) if (counts[j] > 0) buckets[(columns[j] & mask) + 1] += 1 + counts[j];
  for (let bucket = 0; bucket <= mask; bucket++) buckets[bucket + 1] += buckets[bucket];
  const next = buckets.slice();
  const records = new Int16Array(present + weights.length);
  for (let j = 0, from = 0; j < counts.length; j++) {
    if (counts[j] === 0) continue;
    let at = next[columns[j] & mask];
    records[at++] = ((columns[j] >> bits) << 6) | (counts[j] - 1);
    for (const end = from + counts[j]; from < end;) records[at++] = weights[from++];
    next[columns[j] & mask] = at;
  }
  return { buckets, records };
}
