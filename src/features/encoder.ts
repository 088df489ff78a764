import { counted, unknownKind } from "../basics/wording";
import type { Column, Feature } from "../columns/column";
import type { DenseBlock, Matrix, SparseBlock } from "../matrix/matrix";
import { sideBySide } from "../matrix/stack";
import { oneHotStep } from "./one-hot";
import { standardStep } from "./standard";
import type { DenseStep, SparseStep, Step } from "./step";
import { tfIdfStep } from "./tf-idf";

/** What was learnt from the training rows about turning columns into a matrix. */
export type Encoder = {
  features: readonly Feature[];
  dense: Step[];
  sparse: Step[];
  /** For each feature, the shares of new cells that may be expected to be blank and unknown. Older models have none. */
  usual?: { blank: number; unknown: number }[];
};

/** By kind. A step that needs more than the language adds itself, from a higher layer. */
export const featureSteps = new Map<string, DenseStep | SparseStep>([
  ["standard", standardStep],
  ["standard-2", standardStep],
  ["one-hot", oneHotStep],
  ["one-hot-2", oneHotStep],
  ["tf-idf", tfIdfStep],
  ["tf-idf-2", tfIdfStep],
]);

export function stepOf<Kind extends DenseStep | SparseStep>({ state }: Step): Kind {
  const step = featureSteps.get(state.kind);
  if (step) return step as Kind;
  if (state.kind === "sentences") {
    throw new Error(
      "It uses a sentence model, which needs Node and its native ONNX Runtime, and so cannot run in a browser. " +
        'Open it with loadModel from "hierlab", or train without `sentences`.',
    );
  }
  throw unknownKind("encoding", state.kind);
}

/** The rows from `from` up to `to`. */
export function encode(encoder: Encoder, columns: readonly Column[], from: number, to: number): Matrix {
  const blocks = encoder.sparse.map((step) =>
    scaled(step, stepOf<SparseStep>(step).block(step.state, columns[step.feature], from, to)),
  );
  return { rows: to - from, dense: denseRows(encoder, columns, from, to), sparse: sideBySide(to - from, blocks) };
}

/** Scales the block in place. */
export function scaled({ scale = 1 }: Step, block: SparseBlock): SparseBlock {
  if (scale !== 1) for (let k = 0; k < block.values.length; k++) block.values[k] *= scale;
  return block;
}

export function denseWidth({ dense }: Encoder): number {
  return dense.reduce((width, step) => width + stepOf<DenseStep>(step).width(step.state), 0);
}

/** `into` is zeroed room for the values, if the caller has some. */
export function denseRows(
  encoder: Encoder,
  columns: readonly Column[],
  from: number,
  to: number,
  into?: Float32Array,
): DenseBlock {
  const stride = denseWidth(encoder);
  const block = { columns: stride, values: into ?? new Float32Array((to - from) * stride) };
  let first = 0;
  for (const step of encoder.dense) {
    const { feature, state, scale = 1 } = step;
    const { write, width } = stepOf<DenseStep>(step);
    write(state, columns[feature], from, to, block, first);
    const end = first + width(state);
    for (let row = 0; scale !== 1 && row < to - from; row++)
      for (let j = first; j < end; j++) block.values[row * stride + j] *= scale;
    first = end;
  }
  return block;
}

/** What each column of the matrix stands for. */
export function columnNames({ features, dense, sparse }: Encoder): string[] {
  return [...dense, ...sparse].flatMap((step) => stepOf(step).names(step.state, features[step.feature]));
}

/** In words that a paper can use. Empty where there are no features. */
export function describeEncoder({ features, dense, sparse }: Encoder): string {
  const parts = (["numeric", "vector", "categorical", "text"] as const).flatMap((role) => {
    const count = features.filter((feature) => feature.role === role).length;
    const steps = [...dense, ...sparse].filter(({ feature }) => features[feature].role === role);
    const ways = Array.from(new Set(steps.map(stepOf)), (way) =>
      way.describe(
        steps.filter((step) => stepOf(step) === way).map(({ state }) => state),
        role,
      ),
    );
    return count === 0 ? [] : [`${counted(count, `${role} column`)} (${ways.join("; ")})`];
  });
  return parts.join(", ");
}
