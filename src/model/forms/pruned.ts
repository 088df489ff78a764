import { cached } from "../../basics/collections";
import { upTo } from "../../basics/numbers";
import type { Matrix } from "../../matrix/matrix";
import type { FittedLearner, Form, LinearWeights, LogitReader } from "./form";

export const MOST_OUTPUTS_IN_A_PART = 64;
/** How many columns can share a bucket. */
export const TAGS = 512;

/**
 * The weights that were kept for up to 64 outputs, as a hash table by column that is used just as it is saved.
 * A column's bucket is its lowest bits, and its tag is the rest. Each value of `records` has 10 upper bits and 6 lower.
 * A column's record is its tag with the number of its weights less 1, and then each weight with its output.
 */
export type PrunedPart = {
  intercepts: Float32Array;
  /** What a weight of 1 adds to a logit. */
  unit: number;
  /** Where each bucket starts in `records`, and where the last ends. The number of buckets is a power of 2. */
  buckets: Int32Array;
  records: Int16Array;
};

/** Each column of the matrix is multiplied by its scale before it meets the weights. */
export type ColumnScales = { scales: Float32Array };

type Fitted = FittedLearner<ColumnScales, PrunedPart>;

/** Linear outputs that keep only their larger weights. */
export const prunedForm: Form<Fitted> = {
  kind: "pruned",
  reader,
  weights,
  predict(fitted, matrix) {
    const [read, width] = [reader(fitted, matrix), layoutOf(fitted).partOf.length];
    const logits = new Float64Array(matrix.rows * width);
    for (let row = 0; row < matrix.rows; row++) read(row, 0, width, logits.subarray(row * width));
    return logits.map((logit) => 1 / (1 + Math.exp(-logit)));
  },
};

/** Each output's part, and each part's first output. */
type Layout = { partOf: Int32Array; firsts: number[] };

const layouts = new WeakMap<readonly PrunedPart[], Layout>();

function layoutOf({ parts }: Fitted): Layout {
  return cached(layouts, parts, () => {
    const partOf = Int32Array.from(parts.flatMap(({ intercepts }, part) => Array.from(intercepts, () => part)));
    const firsts = [0];
    for (const { intercepts } of parts) firsts.push(firsts.at(-1)! + intercepts.length);
    return { partOf, firsts };
  });
}

function reader(fitted: Fitted, { dense, sparse }: Matrix): LogitReader {
  const { parts, prepared } = fitted;
  const { partOf, firsts } = layoutOf(fitted);
  let longest = 0;
  for (let row = 1; row < sparse.starts.length; row++) {
    longest = Math.max(longest, sparse.starts[row] - sparse.starts[row - 1]);
  }
  const columns = upTo(dense.columns + longest);
  const values = new Float64Array(columns.length);
  const sums = new Float64Array(MOST_OUTPUTS_IN_A_PART);
  let [loaded, size] = [-1, 0];

  const load = (row: number): void => {
    for (size = 0; size < dense.columns; size++) values[size] = dense.values[row * dense.columns + size];
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++, size++) {
      columns[size] = dense.columns + sparse.indices[k];
      values[size] = sparse.values[k];
    }
    for (let k = 0; k < size; k++) values[k] *= prepared.scales[columns[k]];
    loaded = row;
  };

  return (row, from, to, into) => {
    if (row !== loaded) load(row);
    for (let output = from; output < to;) {
      const part = partOf[output];
      const { intercepts, unit } = parts[part];
      addUp(parts[part], columns, values, size, sums.fill(0));
      for (let own = output - firsts[part]; own < intercepts.length && output < to; own++, output++) {
        into[output - from] = intercepts[own] + unit * sums[own];
      }
    }
  };
}

function addUp(part: PrunedPart, columns: Int32Array, values: Float64Array, size: number, sums: Float64Array): void {
  const { buckets, records } = part;
  const mask = buckets.length - 2;
  const shift = 32 - Math.clz32(mask);
  for (let k = 0; k < size; k++) {
    const bucket = columns[k] & mask;
    const tag = columns[k] >> shift;
    for (let at = buckets[bucket], end = buckets[bucket + 1]; at < end;) {
      const next = at + 2 + (records[at] & 63);
      if (records[at] >> 6 === tag) {
        const value = values[k];
        while (++at < next) sums[records[at] & 63] += value * (records[at] >> 6);
        break;
      }
      at = next;
    }
  }
}

function weights(fitted: Fitted, output: number): LinearWeights {
  const { partOf, firsts } = layoutOf(fitted);
  const { intercepts, unit, buckets, records } = fitted.parts[partOf[output]];
  const own = output - firsts[partOf[output]];
  const [columns, found]: number[][] = [[], []];
  for (let bucket = 0, at = 0; bucket < buckets.length - 1; bucket++) {
    while (at < buckets[bucket + 1]) {
      const column = (records[at] >> 6) * (buckets.length - 1) + bucket;
      for (const next = at + 2 + (records[at++] & 63); at < next; at++) {
        if ((records[at] & 63) !== own) continue;
        columns.push(column);
        found.push((records[at] >> 6) * unit * fitted.prepared.scales[column]);
      }
    }
  }
  return { intercept: intercepts[own], columns: Int32Array.from(columns), weights: Float64Array.from(found) };
}
