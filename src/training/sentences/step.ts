// The feature step of `encoding: { sentences }`. It needs Node, so it adds itself to the steps from here.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { warn } from "../../basics/warn";
import { counted, quoted } from "../../basics/wording";
import { atOnce, finish, type Checkpoint } from "../../basics/work";
import type { Column, StringColumn } from "../../columns/column";
import { featureSteps } from "../../features/encoder";
import type { DenseStep } from "../../features/step";
import { progressBar, type Advance, type ProgressBar, type Track } from "../../platform/progress";
import { SentenceModel } from "./sentence-model";

/** A text becomes its unit vector, less the mean over the training rows. A blank one is all zeros. */
type Sentences = {
  kind: "sentences";
  /** As it was given. */
  model: string;
  /** Where it was at the fit. Null for a model on the hub. */
  folder: string | null;
  digest: string;
  mostTokens: number;
  mean: Float32Array;
};

/** The usual length of a row's block, beside blocks of words that have length 1. */
const LENGTH = 2;
/** Rows to predict come in small blocks, so this many are embedded together to fill the batches. */
const ROWS_AHEAD = 512;
const HUB_NAME = /^\w[\w.-]*\/[\w.-]+$/;

export async function fitSentences(
  column: StringColumn,
  name: string,
  { checkpoint, track }: { checkpoint: Checkpoint; track: Track },
): Promise<{ state: Sentences; scale: number }> {
  const folder = existsSync(name) || !HUB_NAME.test(name) ? resolve(name) : null;
  const model = SentenceModel.at(folder ?? name);
  const { digest, width, mostTokens } = await track(model.isOpen ? 0 : 0.1, `Loading ${name}`, (advance) =>
    finish(model.open(advance), checkpoint),
  );
  const texts = column.values.filter(isText);
  const fresh = new Set(texts.filter((text) => !model.vectorOf(text))).size;
  const cut = await track((0.8 * fresh) / (texts.length || 1), `Embedding ${counted(fresh, "text")}`, (advance) =>
    finish(model.embed(texts, advance), checkpoint),
  );
  if (cut > 0) warnOfCut(counted(cut, "text"), column, mostTokens);
  const sums = new Float64Array(width);
  for (const vector of texts.map((text) => model.vectorOf(text)!)) for (let j = 0; j < width; j++) sums[j] += vector[j];
  const mean = Float32Array.from(sums, (sum) => sum / (texts.length || 1));
  // Some models give all texts nearly the same direction, so it is the spread around the mean that is scaled.
  const spread = Math.sqrt(Math.max(0.01, 1 - Math.hypot(...mean) ** 2));
  return { state: { kind: "sentences", model: name, folder, digest, mostTokens, mean }, scale: LENGTH / spread };
}

const sentencesStep: DenseStep<Sentences> = {
  width: ({ mean }) => mean.length,
  names: ({ mean }, { name }) => Array.from(mean, (_, j) => `${name} (sentence)[${j}]`),
  describe: ([{ model, mean, mostTokens }]) =>
    `${mean.length} numbers from the sentence model ${model}, which reads up to ${mostTokens} tokens`,
  check: (state) => void modelFor(state),
  write(state, column, from, to, block, first) {
    const model = modelFor(state);
    const { values } = column as StringColumn;
    if (values.slice(from, to).some((text) => isText(text) && !model.vectorOf(text))) {
      embedAhead(model, state, column as StringColumn, from, to - from > 1 ? Math.max(to, from + ROWS_AHEAD) : to);
    }
    for (let row = from; row < to; row++) {
      const vector = model.vectorOf(values[row] ?? "");
      const start = (row - from) * block.columns + first;
      vector?.forEach((value, j) => (block.values[start + j] = value - state.mean[j]));
    }
  },
};

featureSteps.set("sentences", sentencesStep);

const checked = new WeakMap<Sentences, SentenceModel>();

function modelFor(state: Sentences): SentenceModel {
  if (checked.has(state)) return checked.get(state)!;
  const { model: name, folder } = state;
  // A folder that was given by a relative path may have moved along with the project.
  const model = SentenceModel.at(folder === null ? name : existsSync(folder) ? folder : resolve(name));
  const { digest } = atOnce(model.open((done) => showWhileBlocked(done, `Loading ${name}`)));
  if (digest !== state.digest) {
    throw new Error(
      `The sentence model ${quoted(name)} has other weights than those that this model was trained with ` +
        `(SHA-256 ${digest.slice(0, 12)}, not ${state.digest.slice(0, 12)}). Put those back, or train again.`,
    );
  }
  checked.set(state, model);
  return model;
}

const warnedOf = new WeakSet<Column>();

function embedAhead(model: SentenceModel, state: Sentences, column: StringColumn, from: number, to: number): void {
  const cells = column.values.slice(from, to);
  const advance: Advance = (done) => showWhileBlocked((from + done * cells.length) / column.values.length, "Embedding");
  const cut = atOnce(model.embed(cells.filter(isText), advance));
  if (cut === 0 || warnedOf.has(column)) return;
  warnedOf.add(column);
  warnOfCut(`${to < column.values.length ? "At least " : ""}${counted(cut, "text")}`, column, state.mostTokens);
}

let blockedBar: ProgressBar | undefined;

/** A synchronous method has no end that a step can see, so its bar goes when the event loop next turns. */
function showWhileBlocked(done: number, message: string): void {
  blockedBar ??= progressBar({ unlessAnother: true });
  blockedBar?.update({ done, total: 1, message });
  const close = (): void => (blockedBar = void blockedBar?.close());
  if (done === 1) close();
  else setImmediate(close);
}

function warnOfCut(texts: string, { name }: Column, mostTokens: number): void {
  warn(
    `${texts} in ${quoted(name)} had to be cut for the sentence model, which reads only the first ${mostTokens} ` +
      "tokens. The words and characters of the encoding still come from the whole text.",
  );
}

function isText(cell: string | null): cell is string {
  return cell !== null && cell.trim() !== "";
}
