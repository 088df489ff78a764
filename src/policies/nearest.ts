import { checkChoice } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import type { Work } from "../basics/work";
import type { StringColumn } from "../columns/column";
import type { Dataset } from "../data/dataset";
import { featureColumns } from "../data/examples";
import { denseRows, stepOf, type Encoder } from "../features/encoder";
import { fitOneHot } from "../features/one-hot";
import { textSettings } from "../features/options";
import { fitStandard } from "../features/standard";
import type { SparseStep } from "../features/step";
import { fitTfIdf } from "../features/tf-idf";
import type { Matrix, SparseBlock } from "../matrix/matrix";
import { sideBySide } from "../matrix/stack";
import type { ExampleRows } from "./evaluator";
import { RowSet } from "./row-set";

export interface NegativesOptions {
  /** With "nearest", a node keeps only those of the policy's negatives that are nearest its positives. "all" by default. */
  negatives?: "all" | "nearest" | (string & {});
}

/** With fewer, the negatives of a text all share its words, and a node never learns to refuse an unrelated row. */
export const NEGATIVES_A_POSITIVE = 30;

export function keepsNearest({ negatives = "all" }: NegativesOptions): boolean {
  return checkChoice("negatives", negatives, ["all", "nearest"]) === "nearest";
}

/** Gives a node's examples with only the negatives to keep. */
export type Narrowing = (examples: ExampleRows) => ExampleRows;

/** Keeps the negatives at the least Euclidean distance from the mean of the positives. The earlier row wins a tie. */
export function* narrowing(data: Dataset): Work<Narrowing> {
  const labelled = data.labelledRows();
  const distancesFrom = ruler(yield* plainMatrix(labelled.length === data.size ? data : data.take(labelled)));
  const placeOf = new Int32Array(data.size);
  labelled.forEach((row, place) => (placeOf[row] = place));
  return ({ positive, negative }) => {
    const most = NEGATIVES_A_POSITIVE * positive.size;
    if (most === 0 || negative.size <= most) return { positive, negative };
    const rows = negative.toArray();
    const distances = distancesFrom(
      positive.toArray().map((row) => placeOf[row]),
      rows.map((row) => placeOf[row]),
    );
    const limit = nthLeast(distances, most);
    let ties = distances.reduce((left, distance) => left - Number(distance < limit), most);
    return {
      positive,
      negative: RowSet.of(rows.filter((_, i) => distances[i] < limit || (distances[i] === limit && ties-- > 0))),
    };
  };
}

/** The default encoding, whatever the classifier's, so that a node's examples depend on the data alone. */
function* plainMatrix(data: Dataset): Work<Matrix> {
  const { features } = data.parts;
  const { size, columns } = featureColumns(data, features);
  const encoder: Encoder = { features, dense: [], sparse: [] };
  const blocks: SparseBlock[] = [];
  for (const [feature, column] of columns.entries()) {
    const [{ role }, texts] = [features[feature], (column as StringColumn).values];
    if (role === "text") {
      blocks.push((yield* fitTfIdf(texts, null, "words", textSettings())).block);
      continue;
    }
    const step = { feature, state: role === "categorical" ? fitOneHot(texts, null) : yield* fitStandard(column, null) };
    if ("block" in stepOf(step)) blocks.push(stepOf<SparseStep>(step).block(step.state, column, 0, size));
    else encoder.dense.push(step);
  }
  return { rows: size, dense: denseRows(encoder, columns, 0, size), sparse: sideBySide(size, blocks) };
}

/** Gives the squared distance of each of some rows from the mean of others, less a constant. */
function ruler({ rows: size, dense, sparse }: Matrix): (centre: Int32Array, rows: Int32Array) => Float64Array {
  const { starts, indices, values } = sparse;
  // For each sparse column its entries, since a mean of a few texts meets few rows.
  const entriesOf = new IndexLists(upTo(indices.length + 1), indices).transposed(sparse.columns);
  const [rowOf, squares] = [new Int32Array(indices.length), new Float64Array(size)];
  for (let row = 0; row < size; row++) {
    rowOf.fill(row, starts[row], starts[row + 1]);
    for (let k = starts[row]; k < starts[row + 1]; k++) squares[row] += values[k] ** 2;
  }
  const products = new Float64Array(size);
  return (centre, rows) => {
    const [mean, sparseMean] = [new Float64Array(dense.columns), new Map<number, number>()];
    for (const row of centre) {
      for (let j = 0; j < mean.length; j++) mean[j] += dense.values[row * mean.length + j] / centre.length;
      for (let k = starts[row]; k < starts[row + 1]; k++) {
        sparseMean.set(indices[k], (sparseMean.get(indices[k]) ?? 0) + values[k] / centre.length);
      }
    }
    for (let i = 0; i < rows.length; i++) products[rows[i]] = 0;
    for (const [column, value] of sparseMean) {
      const entries = entriesOf.at(column);
      for (let i = 0; i < entries.length; i++) products[rowOf[entries[i]]] += value * values[entries[i]];
    }
    const distances = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      distances[i] = squares[rows[i]] - 2 * products[rows[i]];
      for (let j = 0, at = rows[i] * mean.length; j < mean.length; j++)
        distances[i] += (dense.values[at + j] - mean[j]) ** 2;
    }
    return distances;
  };
}

/** Sorts only a few: the values are collected until there are twice enough, and the worse half then dropped. */
function nthLeast(values: Float64Array, n: number): number {
  const kept = new Float64Array(2 * n).fill(Infinity);
  let [count, limit] = [0, Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < limit) kept[count++] = values[i];
    if (count === kept.length) [count, limit] = [n, kept.sort()[n - 1]];
  }
  return kept.sort()[n - 1];
}
