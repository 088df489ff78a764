import { finish, type Checkpoint } from "../basics/work";
import type { Column, Feature, StringColumn } from "../columns/column";
import type { FeatureColumns } from "../columns/feature-columns";
import { denseRows, denseWidth, scaled, stepOf, type Encoder } from "../features/encoder";
import { fitOneHot } from "../features/one-hot";
import type { TextSettings } from "../features/options";
import { fitStandard } from "../features/standard";
import type { SparseStep, Step } from "../features/step";
import { fitTfIdf } from "../features/tf-idf";
import { usualShares } from "../features/unfamiliar";
import type { Matrix, SparseBlock } from "../matrix/matrix";
import { sideBySide } from "../matrix/stack";
import type { Track } from "../platform/progress";
import { fitSentences } from "./sentences/step";

interface Context {
  weights: Float64Array | null;
  settings: TextSettings;
  checkpoint: Checkpoint;
  track: Track;
}

/** A sparse step may hand over the training rows' block, unscaled, to spare making it again. */
type FittedStep = Omit<Step, "feature"> & { block?: SparseBlock };

/** Gives null where the settings do not ask for its step. */
type Fitter = (column: Column, context: Context) => Promise<FittedStep | null>;

const standard: Fitter = async (column, { weights, checkpoint }) => ({
  state: await finish(fitStandard(column, weights), checkpoint),
});

const oneHot: Fitter = async (column, { weights }) => ({ state: fitOneHot((column as StringColumn).values, weights) });

const tfIdf =
  (unit: "words" | "characters"): Fitter =>
  async (column, { weights, settings, checkpoint }) =>
    settings[unit] && finish(fitTfIdf((column as StringColumn).values, weights, unit, settings), checkpoint);

const sentences: Fitter = async (column, context) =>
  context.settings.sentences ? fitSentences(column as StringColumn, context.settings.sentences, context) : null;

/** The steps that a column of each role goes through. Their blocks stand side by side. */
const fitters: Record<Feature["role"], Fitter[]> = {
  numeric: [standard],
  vector: [standard],
  categorical: [oneHot],
  text: [tfIdf("words"), tfIdf("characters"), sentences],
};

/** Columns are written into rows, which is quickest within a stretch that the cache holds. */
const VALUES_AT_A_TIME = 2 ** 16;

export async function fitEncoder(
  features: readonly Feature[],
  { size, columns }: FeatureColumns,
  weights: Float64Array | null,
  settings: TextSettings,
  checkpoint: Checkpoint,
  track: Track = (_share, _message, work) => work(() => {}),
): Promise<{ encoder: Encoder; matrix: Matrix }> {
  if (settings.sentences && !features.some(({ role }) => role === "text")) {
    throw new Error("`sentences` embeds text, but the data set has no text column. Name one in `text`.");
  }
  const usual = usualShares(features, { size, columns });
  const encoder: Encoder = { features, dense: [], sparse: [], usual };
  const blocks: SparseBlock[] = [];
  for (const [feature, column] of columns.entries()) {
    for (const fit of fitters[features[feature].role]) {
      await checkpoint();
      const fitted = await fit(column, { weights, settings, checkpoint, track });
      if (!fitted) continue;
      const { block, ...step } = { feature, ...fitted };
      const isSparse = "block" in stepOf(step);
      encoder[isSparse ? "sparse" : "dense"].push(step);
      if (isSparse) blocks.push(scaled(step, block ?? stepOf<SparseStep>(step).block(step.state, column, 0, size)));
    }
  }
  const width = denseWidth(encoder);
  const dense = { columns: width, values: new Float32Array(size * width) };
  const step = Math.ceil(VALUES_AT_A_TIME / Math.max(1, width));
  for (let from = 0; from < size; from += step) {
    denseRows(encoder, columns, from, Math.min(size, from + step), dense.values.subarray(from * width));
    await checkpoint();
  }
  return { encoder, matrix: { rows: size, dense, sparse: sideBySide(size, blocks, trainingMemory) } };
}

/** A large matrix is made where threads can read it, which spares a second copy. */
function trainingMemory(bytes: number): ArrayBufferLike {
  return bytes > 2 ** 24 ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}
