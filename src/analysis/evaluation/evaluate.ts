import { checkBoolean, checkOptions } from "../../basics/checks";
import { upTo } from "../../basics/numbers";
import { counted } from "../../basics/wording";
import { atOnce, type Work } from "../../basics/work";
import { checkDataset, type Dataset } from "../../data/dataset";
import { featureColumns } from "../../data/examples";
import { describeDecoder, type Decoder } from "../../decoders/decoder";
import { Labels, rowsWithLabels } from "../../hierarchy/labels";
import type { Scores } from "../../hierarchy/scores";
import { unionOf } from "../../hierarchy/union";
import { Workings, workingsOfScores } from "../../measures/blocks";
import { Cases } from "../../measures/cases";
import { SUMMARY_OPTIONS, type SummaryOptions } from "../../measures/settings";
import { decodeBlocks } from "../../model/decode";
import { checkModel, type Model } from "../../training/model";
import type { Origin } from "./method";
import { Report } from "./report";
import { ScoreStore } from "./score-store";
import { warnOfUnlearnt } from "./unlearnt";

export interface EvaluateOptions extends SummaryOptions {
  /** By default the model's own, as in `predict`. */
  decoder?: Decoder;
  /** Decodes and judges each node's raw output, before it is joined with its ancestors'. */
  local?: boolean;
}

/** Scores the labelled rows, decodes the scores, and judges both. It works in blocks, so rows × nodes has no limit. */
export function evaluate(model: Model, test: Dataset, options: EvaluateOptions = {}): Report {
  checkModel("evaluate", model);
  checkDataset("evaluate", test);
  checkOptions("evaluate", options, ["decoder", "local", ...SUMMARY_OPTIONS]);
  if (options.local !== undefined) checkBoolean("local", options.local);
  const none = "The test data has no labelled row to judge against. For answers alone, use model.predict.";
  const rows = rowsWithLabels(test.labels, "the evaluation", none);
  const cases = atOnce(answer(model, rows.length === test.size ? test : test.take(rows), options));
  const report = new Report(cases, originOf(model, test, options));
  warnOfUnlearnt(
    report.cases,
    (id) => hasLearnt(model, id),
    "not in the training rows",
    "To leave a class out of the measures, list it in `ignore` when you call `evaluate`.",
  );
  return report;
}

/** @internal How `evaluate` makes its predictions, and for which rows. */
export function originOf(model: Model, test: Dataset, options: EvaluateOptions): Origin {
  const { decoder = model.defaultDecoder, local = false } = options;
  const [rows, { groups }] = [test.labelledRows(), test.parts];
  const method = [
    model.method,
    local
      ? `Here the raw outputs were judged in place of those scores, and decoded by ${describeDecoder(decoder)}.`
      : `The scores were decoded by ${describeDecoder(decoder)}.`,
    rows.length < test.size && `The test left out ${counted(test.size - rows.length, "row")} without a label.`,
  ];
  return {
    method: method.filter(Boolean).join(" "),
    rows,
    groups: groups && rows.map((row) => groups[row]),
    training: new Map(model.hierarchy.nodes.map((id, node) => [id, model.nodeTraining[node]])),
  };
}

/** @internal Scores and decodes labelled rows, with a pause after each block. The decoder sees only the model's nodes. */
export function* answer(model: Model, data: Dataset, options: EvaluateOptions): Work<Cases> {
  const { decoder = model.defaultDecoder, local = false } = options;
  const wider = unionOf(model.hierarchy, data.hierarchy);
  // Scoring can take a while, so this refuses bad options before it.
  const unanswered = new Cases({ truth: data.labels.over(wider) }, options);
  const blocksOf = (rows: Dataset): Iterable<Scores> =>
    model.scorer.blocks(featureColumns(rows, model.state.encoder.features), local);
  const store = new ScoreStore(wider, data.size, (rows) => [...blocksOf(data.take(rows))][0].over(wider));
  // Scores that may have to be computed again are measured while they are at hand.
  const workings = new Workings(store.keepsAll ? [] : workingsOfScores());
  const predicted: Labels[] = [];
  for (const { first, scores: block, labels } of decodeBlocks(decoder, blocksOf(data))) {
    predicted.push(labels.over(wider));
    const scores = store.add(block.over(wider));
    const truth = unanswered.truth.take(upTo(block.size, first));
    workings.add(new Cases({ truth, scores }, unanswered));
    yield;
  }
  const cases = new Cases(
    { truth: unanswered.truth, predicted: Labels.concat(predicted), scores: store.all },
    unanswered,
  );
  workings.handTo(cases);
  return cases;
}

/** @internal Whether the model had a training row, or a text from the taxonomy, at or below the node. */
export function hasLearnt({ hierarchy, state }: Model, id: string): boolean {
  return state.wiring.reached[hierarchy.indexOfId(id) ?? -1] === 1;
}
