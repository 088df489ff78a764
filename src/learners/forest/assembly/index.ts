/*
 * Grows extremely randomised trees. Each node draws some columns, cuts each at a random place between its least and
 * greatest value there, and keeps the cut that most lowers the variance of all outputs. Eight cuts are judged in one pass.
 * The trees are written in the layout of model/forms/forest.ts.
 */
import { allocate, reserve } from "../../../matrix/simd/assembly/memory";
import { spend } from "../../../matrix/simd/assembly/pause";
import { addTo } from "../../../matrix/simd/assembly/registers";

const LANES = 8;
const LANE_BYTES = 4 * LANES;

// The task's rows. A dense row ends in one more cell, a zero, which stands in for every sparse column.
let rowCount = 0;
let denseColumns = 0;
let dense: usize = 0;
let sparseStarts: usize = 0;
let sparseIndices: usize = 0;
let sparseValues: usize = 0;
let weights: usize = 0;
// Each row's pattern, and each pattern's marks: 2 × output where it is positive, and 1 more where it is unused.
// The rows come sorted by pattern, and every node keeps them so. A run of like rows is then summed before its marks are read.
let patternOf: usize = 0;
let markStarts: usize = 0;
let marks: usize = 0;

let candidates = 0;
let leastToSplit = 0;
let random: u64 = 0;

/** The rows, such that each node's lie together. */
let order: usize = 0;
let spareOrder: usize = 0;
/** For each node that is still to be grown: where its rows start and end, and where its parent waits for its place. */
let pending: usize = 0;
let columns: usize = 0;
let thresholds: usize = 0;
/** The candidates' values in one node: eight candidates of each row in turn, then the next eight. */
let values: usize = 0;
/** For each sparse column that is a candidate, the address of its first value. */
let placeOf: usize = 0;
/** The marks that occur in the node, the weight of each, and its weight on the left of eight cuts. */
let present: usize = 0;
let presentCount = 0;
let markWeights: usize = 0;
let leftWeights: usize = 0;
let bestGain: f32 = 0;

export function setForestRows(
  count: i32,
  width: i32,
  denseAt: usize,
  startsAt: usize,
  indicesAt: usize,
  valuesAt: usize,
  sparseColumns: i32,
  weightsAt: usize,
): void {
  rowCount = count;
  denseColumns = width;
  dense = denseAt;
  sparseStarts = startsAt;
  sparseIndices = indicesAt;
  sparseValues = valuesAt;
  weights = weightsAt;
  placeOf = allocate(sparseColumns);
  order = reserve(count);
  spareOrder = reserve(count);
  pending = reserve(3 * f64(count + 1));
}

export function setForestTargets(patternAt: usize, startsAt: usize, marksAt: usize, outputs: i32): void {
  patternOf = patternAt;
  markStarts = startsAt;
  marks = marksAt;
  present = reserve(2 * outputs + 1);
  markWeights = allocate(2 * outputs);
  leftWeights = allocate(2 * f64(outputs) * LANES);
}

/** `count` is a multiple of eight. */
export function setForestRule(count: i32, leastRows: i32): void {
  candidates = count;
  leastToSplit = leastRows;
  columns = reserve(count);
  thresholds = reserve(count);
  values = reserve(f64(count) * rowCount);
}

/** Writes one tree, of at most five words a row, and gives its length. Each split's gain is added to its column's. */
export function growTree(seed: f64, tree: usize, gains: usize): i32 {
  random = u64(seed);
  for (let row = 0; row < rowCount; row++) setInt(order, row, row);
  let length = 0;
  let depth = push(0, 0, rowCount, -1);
  while (depth > 0) {
    depth--;
    const from = int(pending, 3 * depth);
    const count = int(pending, 3 * depth + 1) - from;
    const parent = int(pending, 3 * depth + 2);
    if (parent >= 0) setInt(tree, parent + 2, length - parent);
    const rows = order + 4 * usize(from);
    const lane = count < leastToSplit || isPure(rows, count) ? -1 : chooseCut(rows, count);
    if (lane < 0) {
      length = writeLeaf(rows, count, tree, length);
      continue;
    }
    const column = int(columns, lane);
    setInt(tree, length, column);
    setFloat(tree, length + 1, float(thresholds, lane));
    setFloat(gains, column, float(gains, column) + bestGain);
    const middle = from + partition(rows, count, lane);
    depth = push(push(depth, middle, from + count, length), from, middle, -1);
    length += 3;
    spend(f64(count + presentCount) * candidates * 4);
  }
  return length;
}

function push(depth: i32, from: i32, to: i32, parent: i32): i32 {
  setInt(pending, 3 * depth, from);
  setInt(pending, 3 * depth + 1, to);
  setInt(pending, 3 * depth + 2, parent);
  return depth + 1;
}

function isPure(rows: usize, count: i32): bool {
  return int(patternOf, int(rows, 0)) === int(patternOf, int(rows, count - 1));
}

function writeLeaf(rows: usize, count: i32, tree: usize, start: i32): i32 {
  let total: f32 = 0;
  let length = start;
  for (let i = 0, last = -1; i < count; i++) {
    const row = int(rows, i);
    if (int(patternOf, row) !== last) {
      last = int(patternOf, row);
      setInt(tree, length, ~(2 * last + 1));
      setFloat(tree, length + 1, 0);
      length += 2;
    }
    setFloat(tree, length - 1, float(tree, length - 1) + float(weights, row));
    total += float(weights, row);
  }
  for (let at = start + 1; at < length; at += 2) setFloat(tree, at, float(tree, at) / total);
  // The last pattern has no share, and says so.
  setInt(tree, length - 2, int(tree, length - 2) | 1);
  return length - 1;
}

/** The best candidate, or -1 if the rows are all alike. */
function chooseCut(rows: usize, count: i32): i32 {
  for (let lane = 0; lane < candidates; lane++) setInt(columns, lane, drawColumn(rows, count));
  let best = bestCandidate(rows, count);
  if (best < 0) {
    const column = varyingColumn(rows, count);
    if (column >= 0) {
      setInt(columns, candidates - 1, column);
      best = bestCandidate(rows, count);
    }
  }
  return best;
}

/** The column of a random cell of a random row. So a word is drawn as often as the node's rows use it. */
function drawColumn(rows: usize, count: i32): i32 {
  if (int(sparseStarts, rowCount) === 0) return below(denseColumns);
  const row = int(rows, below(count));
  const first = int(sparseStarts, row);
  const cell = below(denseColumns + int(sparseStarts, row + 1) - first);
  if (cell < denseColumns) return cell;
  // A row without any cell gives the first column.
  return first === int(sparseStarts, row + 1) ? 0 : denseColumns + int(sparseIndices, first + cell - denseColumns);
}

/** For a node in which every drawn column was constant: one in which some row differs from the first, or -1. */
function varyingColumn(rows: usize, count: i32): i32 {
  const first = int(rows, 0);
  const offset = below(denseColumns);
  for (let i = 1; i < count; i++) {
    const row = int(rows, i);
    for (let j = 0; j < denseColumns; j++) {
      const column = (j + offset) % denseColumns;
      if (float(denseRow(row), column) !== float(denseRow(first), column)) return column;
    }
    const aEnd = int(sparseStarts, first + 1);
    const bEnd = int(sparseStarts, row + 1);
    for (let a = int(sparseStarts, first), b = int(sparseStarts, row); a < aEnd || b < bEnd; a++, b++) {
      const aIndex = a < aEnd ? int(sparseIndices, a) : i32.MAX_VALUE;
      const bIndex = b < bEnd ? int(sparseIndices, b) : i32.MAX_VALUE;
      if (aIndex !== bIndex || float(sparseValues, a) !== float(sparseValues, b))
        return denseColumns + min(aIndex, bIndex);
    }
  }
  return -1;
}

function bestCandidate(rows: usize, count: i32): i32 {
  for (let first = 0; first < candidates; first += LANES) gatherDense(rows, count, first);
  if (int(sparseStarts, rowCount) > 0) scatterSparse(rows, count);
  let best = -1;
  bestGain = -1;
  for (let first = 0; first < candidates; first += LANES) {
    const varying = drawThresholds(count, first);
    if (varying === 0) continue;
    judgeCuts(rows, count, first);
    for (let lane = 0; lane < LANES; lane++) {
      if ((varying & (1 << lane)) === 0 || !(float(GAINS, lane) > bestGain)) continue;
      bestGain = float(GAINS, lane);
      best = first + lane;
    }
  }
  return best;
}

function gatherDense(rows: usize, count: i32, first: i32): void {
  const c0 = denseOffset(first);
  const c1 = denseOffset(first + 1);
  const c2 = denseOffset(first + 2);
  const c3 = denseOffset(first + 3);
  const c4 = denseOffset(first + 4);
  const c5 = denseOffset(first + 5);
  const c6 = denseOffset(first + 6);
  const c7 = denseOffset(first + 7);
  for (let i = 0, to = valuesOf(first, count); i < count; i++, to += LANE_BYTES) {
    const row = denseRow(int(rows, i));
    v128.store(to, fourCells(row + c0, row + c1, row + c2, row + c3));
    v128.store(to, fourCells(row + c4, row + c5, row + c6, row + c7), 16);
  }
}

function scatterSparse(rows: usize, count: i32): void {
  const places = placeOf;
  for (let lane = 0; lane < candidates; lane++) {
    const column = int(columns, lane) - denseColumns;
    if (column >= 0) setInt(places, column, i32(valuesOf(lane, count)));
  }
  for (let i = 0; i < count; i++) {
    const row = int(rows, i);
    for (let k = int(sparseStarts, row), end = int(sparseStarts, row + 1); k < end; k++) {
      const place = usize(int(places, int(sparseIndices, k)));
      if (place !== 0) setFloat(place, i * LANES, float(sparseValues, k));
    }
  }
  for (let lane = 0; lane < candidates; lane++) {
    const column = int(columns, lane) - denseColumns;
    if (column >= 0) setInt(places, column, 0);
  }
}

const GAINS = memory.data(LANE_BYTES, 16);
const SHARES = memory.data(LANE_BYTES, 16);

/** Gives a bit for each of the eight candidates that is not constant in the node. */
function drawThresholds(count: i32, first: i32): i32 {
  // A sparse column is cut just above its least value: that a word is there says more than its weight does.
  for (let lane = 0; lane < LANES; lane++)
    setFloat(SHARES, lane, int(columns, first + lane) < denseColumns ? f32(below(1 << 24)) / f32(1 << 24) : 0);
  let varying = 0;
  for (let half = 0; half < LANES; half += 4) {
    let at = valuesOf(first + half, count);
    let least = v128.load(at);
    let most = least;
    for (let i = 1; i < count; i++) {
      const value = v128.load((at += LANE_BYTES));
      least = f32x4.pmin(least, value);
      most = f32x4.pmax(most, value);
    }
    const cut = f32x4.add(least, f32x4.mul(v128.load(SHARES + 4 * half), f32x4.sub(most, least)));
    // Rounding may reach the greatest value, which would leave no row on the right.
    v128.store(thresholds + 4 * usize(first + half), v128.bitselect(cut, least, f32x4.lt(cut, most)));
    varying |= i32x4.bitmask(f32x4.lt(least, most)) << half;
  }
  return varying;
}

/** Writes to `GAINS` how far each of eight cuts lowers the weighted sum of squares, over the rows that each output uses. */
function judgeCuts(rows: usize, count: i32, first: i32): void {
  const left = leftWeights;
  const lowCuts = v128.load(thresholds + 4 * usize(first));
  const highCuts = v128.load(thresholds + 4 * usize(first), 16);
  let lowLeft = f32x4.splat(0);
  let highLeft = f32x4.splat(0);
  let nodeWeight: f32 = 0;
  let found = 0;
  for (let i = 0, at = valuesOf(first, count); i < count;) {
    const pattern = int(patternOf, int(rows, i));
    let low = f32x4.splat(0);
    let high = f32x4.splat(0);
    let runWeight: f32 = 0;
    do {
      const weight = v128.load32_splat(weights + 4 * usize(int(rows, i)));
      low = f32x4.add(low, v128.and(weight, f32x4.le(v128.load(at), lowCuts)));
      high = f32x4.add(high, v128.and(weight, f32x4.le(v128.load(at, 16), highCuts)));
      runWeight += f32x4.extract_lane(weight, 0);
      at += LANE_BYTES;
    } while (++i < count && int(patternOf, int(rows, i)) === pattern);
    lowLeft = f32x4.add(lowLeft, low);
    highLeft = f32x4.add(highLeft, high);
    nodeWeight += runWeight;
    for (let k = int(markStarts, pattern), end = int(markStarts, pattern + 1); k < end; k++) {
      const mark = int(marks, k);
      const before = float(markWeights, mark);
      setInt(present, found, mark);
      found += i32(before === 0);
      setFloat(markWeights, mark, before + runWeight);
      addTo(left + usize(mark) * LANE_BYTES, low);
      addTo(left + usize(mark) * LANE_BYTES + 16, high);
    }
  }
  presentCount = found;
  let lowGains = f32x4.splat(0);
  let highGains = f32x4.splat(0);
  for (let k = 0; k < presentCount; k++) {
    const mark = int(present, k);
    if (mark & 1) continue;
    const used = nodeWeight - float(markWeights, mark + 1);
    const sums = left + usize(mark) * LANE_BYTES;
    lowGains = f32x4.add(lowGains, gainOf(sums, lowLeft, float(markWeights, mark), used));
    highGains = f32x4.add(highGains, gainOf(sums + 16, highLeft, float(markWeights, mark), used));
  }
  v128.store(GAINS, lowGains);
  v128.store(GAINS, highGains, 16);
  for (let k = 0; k < presentCount; k++) {
    const sums = left + usize(int(present, k)) * LANE_BYTES;
    setFloat(markWeights, int(present, k), 0);
    v128.store(sums, f32x4.splat(0));
    v128.store(sums, f32x4.splat(0), 16);
  }
}

/** One output's gain from four cuts. Its unused weight on the left lies one mark after its positive weight. */
function gainOf(sums: usize, allLeft: v128, positive: f32, used: f32): v128 {
  const left = f32x4.sub(allLeft, v128.load(sums, LANE_BYTES));
  const share = f32x4.mul(left, f32x4.splat(1 / used));
  const excess = f32x4.sub(v128.load(sums), f32x4.mul(share, f32x4.splat(positive)));
  const spread = f32x4.mul(share, f32x4.sub(f32x4.splat(used), left));
  return v128.and(f32x4.div(f32x4.mul(excess, excess), spread), f32x4.gt(spread, f32x4.splat(0)));
}

/** Puts the rows that go left first, keeping their order, and counts them. */
function partition(rows: usize, count: i32, lane: i32): i32 {
  const threshold = float(thresholds, lane);
  const spare = spareOrder;
  let left = 0;
  for (let i = 0, at = valuesOf(lane, count); i < count; i++, at += LANE_BYTES) {
    // Writing to both sides costs less than a branch that cannot be foreseen.
    const row = int(rows, i);
    setInt(rows, left, row);
    setInt(spare, i - left, row);
    left += i32(load<f32>(at) <= threshold);
  }
  for (let i = left; i < count; i++) setInt(rows, i, int(spare, i - left));
  return left;
}

/** A whole number from 0 up to `limit`, by SplitMix64. */
function below(limit: i32): i32 {
  /* eslint-disable no-loss-of-precision -- AssemblyScript has 64-bit integers. */
  let bits = (random += 0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  /* eslint-enable no-loss-of-precision */
  return i32(((bits >> 32) * u64(limit)) >> 32);
}

function valuesOf(lane: i32, count: i32): usize {
  return values + 4 * (usize(lane & -LANES) * usize(count) + usize(lane & (LANES - 1)));
}

function denseOffset(lane: i32): usize {
  return 4 * usize(min(int(columns, lane), denseColumns));
}

function denseRow(row: i32): usize {
  return dense + 4 * usize(row) * usize(denseColumns + 1);
}

function fourCells(a: usize, b: usize, c: usize, d: usize): v128 {
  return v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
}

function int(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * usize(index));
}

function float(array: usize, index: i32): f32 {
  return load<f32>(array + 4 * usize(index));
}

function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + 4 * usize(index), value);
}

function setFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + 4 * usize(index), value);
}
