import type { Encoder } from "../../features/encoder";
import type { OneHot } from "../../features/one-hot";
import type { Matrix } from "../../matrix/matrix";
import { highestOf } from "../../model/forms/nearest/evidence";
import { indexOf, type Nearest } from "../../model/forms/nearest/predict";
import type { Scorer } from "../../model/scorer";

export interface Neighbour {
  node: number;
  /** Its text or, without any, its position among the training rows. */
  example: string;
  similarity: number;
}

/** The examples nearest to a matrix of one row, without repeats. With `under`, only those at or below that node. */
export function neighboursOf({ hierarchy, state }: Scorer, query: Matrix, top: number, under?: number): Neighbour[] {
  const { examples } = state.fitted!.prepared as Nearest;
  const index = indexOf(examples);
  const [{ cosines }] = index.search(query);
  const allowed = under === undefined ? null : new Set(hierarchy.graph.withDescendants([under]));
  const nodesOf = (row: number): number[] =>
    Array.from(index.labels.at(row), (k) => examples.nodes[k]).filter((node) => allowed?.has(node) ?? true);
  const similarities = Float64Array.from({ length: examples.matrix.rows }, (_, row) =>
    nodesOf(row).length === 0 ? NaN : cosines.reduce((sum, of) => sum + of[row], 0) / cosines.length,
  );
  const textOf = textReader(state.encoder, examples.matrix);
  const found = new Map<string, Neighbour>();
  for (const row of highestOf(similarities, 50 * top)) {
    const [example, similarity] = [textOf(row) || `training row ${row}`, Math.min(1, similarities[row])];
    for (const node of nodesOf(row)) found.set(`${node} ${example}`, { node, example, similarity });
  }
  return [...found.values()].slice(0, top);
}

/** The whole texts are the last columns of the matrix. */
function textReader({ features, sparse: steps }: Encoder, { sparse }: Matrix): (row: number) => string {
  const texts = steps.flatMap(({ feature, state }) =>
    features[feature].role === "text" && "categories" in state ? (state as OneHot).categories : [],
  );
  const first = sparse.columns - texts.length;
  return (row) =>
    Array.from(sparse.indices.subarray(sparse.starts[row], sparse.starts[row + 1]))
      .flatMap((column) => (column < first ? [] : texts[column - first]))
      .join(" | ");
}
