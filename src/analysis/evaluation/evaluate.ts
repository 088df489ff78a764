import { checkOptions } from "../../basics/checks";
import { warn } from "../../basics/warn";
import { counted, grouped, quoted } from "../../basics/wording";
import { atOnce, type Work } from "../../basics/work";
import { checkDataset, type Dataset } from "../../data/dataset";
import { featureColumns } from "../../data/examples";
import { describeDecoder, type Decoder } from "../../decoders/decoder";
import { Labels } from "../../hierarchy/labels";
import { MAX_SCORES } from "../../hierarchy/limits";
import { Scores } from "../../hierarchy/scores";
import { unionOf } from "../../hierarchy/union";
import { Cases, ignoredMask } from "../../measures/cases";
import { settingsOf, SUMMARY_OPTIONS, type SummaryOptions } from "../../measures/settings";
import { decodeBlocks } from "../../model/decode";
import { checkModel, type Model } from "../../training/model";
import { Report } from "./report";
import { warnOfUnlearnt } from "./unlearnt";

export interface EvaluateOptions extends SummaryOptions {
  /** By default the model's own, as in `predict`. */
  decoder?: Decoder;
  /** Decodes and judges each node's raw output, before it is joined with its ancestors'. */
  local?: boolean;
}

/** Scores the labelled rows, decodes the scores, and judges both. The report holds one matrix of rows × nodes. */
export function evaluate(model: Model, test: Dataset, options: EvaluateOptions = {}): Report {
  checkModel("evaluate", model);
  checkDataset("evaluate", test);
  checkOptions("evaluate", options, ["decoder", "local", ...SUMMARY_OPTIONS]);
  const { local = false } = options;
  const hierarchy = unionOf(model.hierarchy, test.hierarchy);
  // Scoring can take a while, so the options are refused before it.
  if (typeof local !== "boolean") throw new Error(`local must be true or false, but is ${quoted(local)}.`);
  settingsOf(options);
  ignoredMask(hierarchy, options.ignore);
  checkSize(countLabelled(test), hierarchy.nodes.length);

  const report = atOnce(evaluateInSteps(model, test, options));
  const learnt = learntIds(model);
  warnOfUnlearnt(
    report.cases,
    (id) => learnt.has(id),
    "not in the training rows",
    "To leave a class out, list it in `ignore`.",
  );
  return report;
}

/** @internal `evaluate` with pauses, and without its checks and warnings. */
export function* evaluateInSteps(model: Model, test: Dataset, options: EvaluateOptions): Work<Report> {
  const { decoder = model.defaultDecoder, local = false } = options;
  const rows = test.labelledRows();
  const labelled = rows.length === test.size ? test : yield* test.takeInSteps(rows);
  const answers = yield* answersTo(labelled, model, decoder, local);
  const cases = new Cases({ truth: labelled.labels, ...answers }, options);
  const method = [
    model.method,
    local
      ? `Here the raw outputs were judged in place of those scores, and decoded by ${describeDecoder(decoder)}.`
      : `The scores were decoded by ${describeDecoder(decoder)}.`,
    rows.length < test.size && `The test left out ${counted(test.size - rows.length, "row")} without a label.`,
  ];
  return new Report(cases, {
    method: method.filter(Boolean).join(" "),
    rows,
    groups: labelled.parts.groups,
    training: new Map(model.hierarchy.nodes.map((id, node) => [id, model.nodeTraining[node]])),
  });
}

interface Answers {
  scores: Scores;
  predicted: Labels;
}

/** Widens the answers a block at a time, so that there is never a second whole matrix. The decoder sees only the model's nodes. */
function* answersTo(data: Dataset, model: Model, decoder: Decoder, local: boolean): Work<Answers> {
  const wider = unionOf(model.hierarchy, data.hierarchy);
  const scores = new Scores(wider, data.size);
  const predicted: Labels[] = [];
  const blocks = model.scorer.blocks(featureColumns(data, model.state.encoder.features), local);
  for (const { first, scores: block, labels } of decodeBlocks(decoder, blocks)) {
    predicted.push(labels.over(wider));
    scores.values.set(block.over(wider).values, first * wider.nodes.length);
    yield;
  }
  return { scores, predicted: Labels.concat(predicted) };
}

function countLabelled(test: Dataset): number {
  const rows = test.labelledRows().length;
  if (rows === 0) {
    throw new Error("The test data has no labelled row to judge against. For answers alone, use model.predict.");
  }
  if (rows < test.size) {
    warn(`evaluate left out ${counted(test.size - rows, "row")} without a label, of ${grouped(test.size)}.`);
  }
  return rows;
}

function checkSize(rows: number, nodes: number): void {
  if (rows * nodes <= MAX_SCORES) return;
  throw new Error(
    `${counted(rows, "row")} × ${counted(nodes, "node")} is past evaluate's limit of ${grouped(MAX_SCORES)} scores. ` +
      `Evaluate at most ${counted(Math.floor(MAX_SCORES / nodes), "row")}, or judge the labels alone, ` +
      "which has no limit: assess(test.labels, model.predict(test)).",
  );
}

/** The nodes with a training row at or below them. Some policies give an inner node no positives of its own. */
function learntIds({ hierarchy, nodeTraining }: Model): Set<string> {
  const trained = nodeTraining.flatMap(({ positives }, node) => (positives > 0 ? node : []));
  return new Set(hierarchy.idsOf(hierarchy.graph.withAncestors(trained)));
}
