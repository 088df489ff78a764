import { Best } from "../../basics/best";
import type { Encoder } from "../../features/encoder";
import type { OneHot } from "../../features/one-hot";
import type { Matrix } from "../../matrix/matrix";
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
  const allowed = under === undefined ? null : new Set(hierarchy.graph.withDescendants([under]));
  const classes = [...examples.nodes.keys()].filter((k) => allowed?.has(examples.nodes[k]) ?? true);
  const similarities = index.similarities(query, classes);
  const textOf = textReader(state.encoder, examples.matrix);
  const { starts, items } = index.members;
  const found = new Map<string, Neighbour>();
  // More than are shown, since many may be repeats.
  for (const place of new Best(Math.min(items.length, 200 * top)).offerAll(similarities, 0).take()) {
    const node = examples.nodes[starts.findLastIndex((start) => start <= place)];
    const example = textOf(items[place]) || `training row ${items[place]}`;
    found.set(`${node} ${example}`, { node, example, similarity: Math.min(1, similarities[place]) });
    if (found.size === top) break;
  }
  return [...found.values()];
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
