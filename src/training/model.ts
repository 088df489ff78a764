import { createHash } from "node:crypto";
import { checkNumber, checkOptions, refuseOptions } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import type { FeatureColumns } from "../columns/feature-columns";
import type { Dataset } from "../data/dataset";
import { featureColumns, inputColumns, type Examples } from "../data/examples";
import type { Decoder } from "../decoders/decoder";
import type { Hierarchy, NodeRef } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import { modelBytes } from "../model/bytes";
import { decodeBlocks, decoderOf, defaultChoice } from "../model/decode";
import type { Form } from "../model/forms/form";
import { Ranking } from "../model/likeliest";
import { Predictor } from "../model/predictor";
import type { NodeTraining } from "../model/record";
import type { ModelState } from "../model/scorer";
import { version } from "../platform/package";
import { saveFile } from "../platform/save";
import { Table } from "../tables/table";
import { explainRow, type Contribution, type ExplainOptions } from "./explain/row";
import { strongestFeatures, type FeatureWeight } from "./explain/strongest";
import { predictionsOf, type Predictions } from "./predictions";

/** A fitted classifier. It never changes. Columns are matched by name, and label columns need not be there. */
export class Model extends Predictor<Examples> {
  /** @internal The one that `auto` chose, or one that predicts in the shape of the training labels. */
  readonly defaultDecoder: Decoder;
  /** @internal Null for a model that was loaded. */
  readonly trainedOn: Dataset | null;

  /** @internal */
  constructor(hierarchy: Hierarchy, state: ModelState, form: Form | null, trainedOn: Dataset | null) {
    super(hierarchy, state, form);
    this.defaultDecoder = decoderOf(state.decoder ?? defaultChoice(hierarchy.graph, state.wiring));
    this.trainedOn = trainedOn;
  }

  /** What `auto` tried, with each one's values on held-back training rows. Null for a model that it did not make. */
  get candidates(): Table | null {
    if (!this.state.candidates) return null;
    const { measure, rows } = this.state.candidates;
    const columns = [...new Set(["candidate", "share", measure, "brierScore", "trainedOn", "judgedOn", "note"])];
    return new Table<Row>(
      rows.map(({ value, ...row }) => ({ ...row, [measure]: value })),
      {
        title: "What auto() tried",
        columns: columns.map((name) => (name === "brierScore" ? { name, digits: 5 } : name)),
        note: "Compare only values from the same rows. Those rows chose the model, so its value flatters it a little.",
      },
    );
  }

  /** The share of the held-back rows that `autocode` coded, in full and to each level. Null for a model that it did not make. */
  get automation(): Table<{ level: string; threshold: number | null; coded: number; right: number | null }> | null {
    if (!this.state.coding) return null;
    const { threshold, levels, curves, method } = this.state.coding;
    const rows = curves.map(({ coded, right }, i) =>
      i < levels.length
        ? { level: `level ${i + 1}`, threshold: levels[i], coded, right }
        : { level: "full code", threshold, coded, right },
    );
    return new Table(rows, { title: "What is safe to code", note: method.summary });
  }

  /** @internal Whole sentences on the approach, the learner, the features, the fallbacks and the score rule. */
  get method(): string {
    const { method, calibration, coding } = this.state;
    const details = [method, calibration?.method, coding?.method].flatMap((part) => part?.details ?? []);
    return [...method.summary, ...details].join(" ");
  }

  /** @internal In the order of `hierarchy.nodes`. */
  get nodeTraining(): readonly NodeTraining[] {
    return this.state.nodeTraining;
  }

  /** P(the row is at or below each node). With `local`, each node's raw output. */
  score(data: Examples, options: { local?: boolean } = {}): Scores {
    checkOptions("score", options, ["local"]);
    return this.scorer.all(this.input(data), options.local ?? false);
  }

  /** Works in blocks, so the number of rows has no limit. */
  predict(
    data: Examples,
    options: {
      /** The model's own by default. */
      decoder?: Decoder;
    } = {},
  ): Labels {
    checkOptions("predict", options, ["decoder"]);
    const blocks: IndexLists[] = [];
    const decoder = options.decoder ?? this.defaultDecoder;
    for (const { labels } of decodeBlocks(decoder, new Ranking(this.scorer, { decoder }).blocks(this.input(data)))) {
      blocks.push(labels.specific);
    }
    return new Labels(this.hierarchy, IndexLists.concat(blocks));
  }

  /**
   * For people: the input columns named in `keep`, then each row's answer and, with `top`, its best paths. After
   * `autocode` there is a `status` too, and the answer is only as deep as is safe.
   */
  predictions(
    data: Examples,
    options: {
      /** The model's own by default. */
      decoder?: Decoder;
      /** How many of the likeliest labels to add, none by default. */
      top?: number;
      /** The input columns to copy. */
      keep?: readonly string[];
    } = {},
  ): Table {
    const { names, rows } = this.predictedCells(data, options);
    return new Table(
      rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]]))),
      { columns: names },
    );
  }

  /** @internal */
  predictedCells(data: Examples, options: Parameters<Model["predictions"]>[1] = {}): Predictions {
    checkOptions("predictions", options, ["decoder", "top", "keep"]);
    const { decoder = this.defaultDecoder, top = 0, keep = [] } = options;
    checkNumber("top", top, { min: 0, whole: true });
    if (!Array.isArray(keep)) throw new Error(`keep must be an array of column names, but is ${quoted(keep)}.`);
    const kept = inputColumns(data, [...new Set(keep)]);
    const isChosen = options.decoder !== undefined;
    return predictionsOf(this.scorer, this.input(data), { decoder, isChosen, top, kept });
  }

  /** Each decision on the way to one row's answer, with the features that drove it. */
  explain(data: Examples, options: ExplainOptions = {}): Table<Contribution> {
    checkOptions("explain", options, ["row", "node", "decoder", "top"]);
    return explainRow(this.scorer, this.input(data), { ...options, decoder: options.decoder ?? this.defaultDecoder });
  }

  /**
   * The features or words with the largest weights for and against a node: `top` of each, 10 by default. A forest gives
   * its feature importances, over all its trees if the node is left out.
   */
  strongestFeatures(node?: NodeRef, options: { top?: number } = {}): Table<FeatureWeight> {
    checkOptions("strongestFeatures", options, ["top"]);
    const top = checkNumber("top", options.top ?? 10, { min: 1, whole: true });
    return strongestFeatures(this.scorer, node === undefined ? null : this.hierarchy.indexOf(node), top);
  }

  /** The content of the file that `save` writes, for `modelFromBytes`. */
  toBytes(): Uint8Array {
    return modelBytes(this.hierarchy, this.state, version, sha256);
  }

  /** Writes one file, whole or not at all, for `loadModel`. */
  async save(path: string): Promise<void> {
    refuseOptions("save", arguments[1]);
    if (typeof path !== "string") throw new Error(`save needs the path of a file, but got ${quoted(path)}.`);
    await saveFile(path, this.toBytes());
  }

  /** @internal */
  override input(data: Examples): FeatureColumns {
    return featureColumns(data, this.state.encoder.features);
  }
}

/** @internal */
export function sha256(bytes: Uint8Array): Uint8Array {
  return createHash("sha256").update(bytes).digest();
}

export function checkModel(caller: string, value: unknown): void {
  if (!(value instanceof Model)) {
    throw new Error(`${caller} needs a Model, such as \`await perNode().fit(train)\`, but got ${quoted(value)}.`);
  }
}
