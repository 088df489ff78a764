import { counted, quoted } from "../basics/wording";
import { finish, type Checkpoint } from "../basics/work";
import type { Column, Feature, NumberColumn, StringColumn, VectorColumn } from "../columns/column";
import type { Matrix, SparseBlock } from "../matrix/matrix";
import { sideBySide } from "../matrix/stack";
import { fitOneHot, oneHotBlock, type OneHot } from "./one-hot";
import type { TextSettings } from "./options";
import { fitStandard, writeStandard, type Standard } from "./standard";
import { fitTfIdf, tfIdfBlock, type TfIdf } from "./tf-idf";

/** How one feature, given by its position, becomes some columns of the matrix. */
export type Step<S> = { feature: number; state: S };

/** What was learnt from the training rows about turning columns into a matrix. */
export type Encoder = { features: readonly Feature[]; dense: Step<Standard>[]; sparse: Step<OneHot | TfIdf>[] };

/** One column for each feature, in their order. */
export interface FeatureColumns {
  size: number;
  columns: readonly Column[];
}

/** Columns are written into rows, which is quickest within a stretch that the cache holds. */
const VALUES_AT_A_TIME = 2 ** 16;

export async function fitEncoder(
  features: readonly Feature[],
  { size, columns }: FeatureColumns,
  weights: Float64Array | null,
  settings: TextSettings,
  checkpoint: Checkpoint,
): Promise<{ encoder: Encoder; matrix: Matrix }> {
  const encoder: Encoder = { features, dense: [], sparse: [] };
  const blocks: SparseBlock[] = [];
  for (const [feature, column] of columns.entries()) {
    await checkpoint();
    if (column.type !== "string") {
      encoder.dense.push({
        feature,
        state: await finish(fitStandard(column.values, widthOf(column), weights), checkpoint),
      });
    } else if (features[feature].role === "categorical") {
      const state = fitOneHot(column.values);
      encoder.sparse.push({ feature, state });
      blocks.push(oneHotBlock(state, column.values));
    } else {
      for (const tokeniser of (["words", "characters"] as const).filter((name) => settings[name])) {
        const { state, block } = await finish(fitTfIdf(column.values, weights, tokeniser, settings), checkpoint);
        encoder.sparse.push({ feature, state });
        blocks.push(block);
      }
    }
  }
  const width = denseWidth(encoder);
  const dense = { columns: width, values: new Float32Array(size * width) };
  const step = Math.ceil(VALUES_AT_A_TIME / Math.max(1, width));
  for (let from = 0; from < size; from += step) {
    dense.values.set(denseRows(encoder, columns, from, Math.min(size, from + step)).values, from * width);
    await checkpoint();
  }
  return { encoder, matrix: { rows: size, dense, sparse: sideBySide(size, blocks) } };
}

/** The rows from `from` up to `to`. */
export function encode(encoder: Encoder, columns: readonly Column[], from: number, to: number): Matrix {
  const blocks = encoder.sparse.map(({ feature, state }) => {
    const cells = (columns[feature] as StringColumn).values.slice(from, to);
    return state.kind === "one-hot" ? oneHotBlock(state, cells) : tfIdfBlock(state, cells);
  });
  return { rows: to - from, dense: denseRows(encoder, columns, from, to), sparse: sideBySide(to - from, blocks) };
}

export function denseWidth({ dense }: Encoder): number {
  return dense.reduce((width, { state }) => width + state.means.length, 0);
}

function denseRows(encoder: Encoder, columns: readonly Column[], from: number, to: number): Matrix["dense"] {
  const block = { columns: denseWidth(encoder), values: new Float32Array((to - from) * denseWidth(encoder)) };
  let first = 0;
  for (const { feature, state } of encoder.dense) {
    const column = columns[feature] as NumberColumn | VectorColumn;
    const width = widthOf(column);
    if (width === state.means.length) {
      writeStandard(state, column.values.subarray(from * width, to * width), block, first);
    } else if (!column.values.every(Number.isNaN)) {
      throw new Error(
        `The vectors in ${quoted(column.name)} have ${counted(width, "number")}, but the model was trained on ` +
          `${state.means.length}. Use the same embedding as in training.`,
      );
    }
    first += state.means.length;
  }
  return block;
}

function widthOf(column: NumberColumn | VectorColumn): number {
  return column.type === "vector" ? column.width : 1;
}
