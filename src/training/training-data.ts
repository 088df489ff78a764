import { isDeepStrictEqual } from "node:util";
import { cached } from "../basics/collections";
import type { Checkpoint } from "../basics/work";
import type { Dataset } from "../data/dataset";
import { featureColumns } from "../data/examples";
import { withTaxonomyRows } from "../data/taxonomy-rows";
import type { Encoder } from "../features/encoder";
import type { TextSettings } from "../features/options";
import { rowsWithLabels } from "../hierarchy/labels";
import type { Learner } from "../learners/learner";
import type { Task, TrainingSet } from "../learners/task";
import type { FittedLearner } from "../model/forms/form";
import type { Track } from "../platform/progress";
import { fitEncoder } from "./fit-encoder";

export interface Encoded {
  encoder: Encoder;
  training: TrainingSet;
}

/** All that decides a matrix, beside the rows. */
export type MatrixSettings = TextSettings & { taxonomyRows?: boolean };

interface Fit {
  encoded: Encoded;
  learner: unknown;
  tasks: readonly Task[];
  fitted: Promise<FittedLearner>;
}

/** The rows that a fit can use. Classifiers that are fitted on the same one share its matrices and identical fits. */
export class TrainingData {
  readonly #encodings = new Map<string, Promise<Encoded>>();
  readonly #fits: Fit[] = [];
  #withTaxonomy: Dataset | undefined;

  /** They must all be trainable. */
  constructor(readonly rows: Dataset) {}

  /** The rows of the matrix. */
  rowsFor({ taxonomyRows }: MatrixSettings): Dataset {
    return taxonomyRows ? (this.#withTaxonomy ??= withTaxonomyRows(this.rows)) : this.rows;
  }

  encoded(settings: MatrixSettings, checkpoint: Checkpoint, track?: Track): Promise<Encoded> {
    return cached(this.#encodings, JSON.stringify(settings), () => this.encode(settings, checkpoint, track));
  }

  protected async encode(settings: MatrixSettings, checkpoint: Checkpoint, track?: Track): Promise<Encoded> {
    const rows = this.rowsFor(settings);
    const { features, weights, groups } = rows.parts;
    if (features.length === 0) {
      throw new Error("The data set has no columns to learn from. Name some in `features`, `text` or `vectors`.");
    }
    const columns = featureColumns(rows, features);
    const { encoder, matrix } = await fitEncoder(features, columns, weights, settings, checkpoint, track);
    return { encoder, training: { matrix, weights, groups } };
  }

  /** Calls `fit`, unless the same learner has had the same tasks over the same matrix. */
  fitOnce(
    encoded: Encoded,
    learner: Learner,
    tasks: readonly Task[],
    fit: () => Promise<FittedLearner>,
  ): Promise<FittedLearner> {
    const next = { encoded, learner: learner.steps ?? JSON.stringify(learner), tasks };
    const twin = this.#fits.find(
      (earlier) =>
        earlier.encoded === encoded && earlier.learner === next.learner && isDeepStrictEqual(earlier.tasks, tasks),
    );
    if (twin) return twin.fitted;
    const fitted = fit();
    this.#fits.push({ ...next, fitted });
    return fitted;
  }
}

/** Those with a label and a weight above 0. Given a `purpose`, it warns of the rows without a label. */
export function trainableRows(data: Dataset, purpose?: string): Dataset {
  const { weights } = data.parts;
  const none = `There is nothing to train on: no row has a label${weights ? " and a weight above 0" : ""}.`;
  const labelled = purpose ? rowsWithLabels(data.labels, purpose, none) : data.labelledRows();
  const usable = weights ? labelled.filter((row) => weights[row] > 0) : labelled;
  if (usable.length === 0) throw new Error(none);
  return usable.length === data.size ? data : data.take(usable);
}
