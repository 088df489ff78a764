import { checkChoice, checkOptions } from "../../basics/checks";
import { cached } from "../../basics/collections";
import type { IndexLists } from "../../basics/index-lists";
import { logitOf } from "../../basics/numbers";
import { warn } from "../../basics/warn";
import { counted } from "../../basics/wording";
import { checkDataset, type Dataset } from "../../data/dataset";
import type { Scores } from "../../hierarchy/scores";
import { unionOf } from "../../hierarchy/union";
import { UNCHANGED, type Curve, type Sample } from "../../model/calibration";
import type { Method } from "../../model/record";
import { checkModel, Model } from "../model";
import { trainableRows } from "../training-data";
import { fitIsotonic, fitSigmoid } from "./curves";
import { checkHeldBack } from "./held-back";

/** A node needs this many true rows, and as many false, for a curve of its own. The others share their level's. */
const ROWS_FOR_OWN_CURVE = 30;

const fitters = { sigmoid: fitSigmoid, isotonic: fitIsotonic };

/**
 * A new model whose scores match how often they are right on rows that it did not train on. Calibrating again
 * replaces the earlier calibration.
 */
export function calibrate(
  model: Model,
  heldBack: Dataset,
  options: {
    /** "sigmoid", the default, suits a few hundred rows, and "isotonic" wants thousands. */
    method?: "sigmoid" | "isotonic" | (string & {});
  } = {},
): Model {
  checkModel("calibrate", model);
  checkDataset("calibrate", heldBack);
  checkOptions("calibrate", options, ["method"]);
  const method = checkChoice("method", options.method ?? "sigmoid", ["sigmoid", "isotonic"] as const);
  const rows = trainableRows(heldBack, "calibration");
  checkHeldBack("calibrate", model, heldBack);
  if (model.state.coding) warn("The calibrated model has no status, since its scores are new. Call autocode on it.");

  const { hierarchy, state, trainedOn } = model;
  const { form } = model.scorer;
  const scores = new Model(hierarchy, { ...state, calibration: null }, form, trainedOn).score(rows);
  const union = unionOf(hierarchy, rows.hierarchy);
  const rowsInUnion = rows.labels.over(union).closed.transposed(union.nodes.length);
  const trueRows = rowsInUnion.take(hierarchy.nodes.map((id) => union.indexOf(id)));

  const curves: Curve[] = [];
  const curveOf = new Int32Array(hierarchy.nodes.length).fill(UNCHANGED);
  for (const nodes of sharingACurve(model, trueRows, rows.size)) {
    const sample = sampleOf(nodes, scores, trueRows, rows.parts.weights);
    // Without both outcomes, a sample says nothing about how the chance rises with the score.
    if (!sample.positives.some(Boolean) || !sample.negatives.some(Boolean)) continue;
    for (const node of nodes) curveOf[node] = curves.length;
    curves.push(fitters[method](sample));
  }
  const calibration = { curves, curveOf, method: describeCalibration(method, rows.size) };
  return new Model(hierarchy, { ...state, calibration, coding: undefined }, form, trainedOn);
}

function describeCalibration(method: keyof typeof fitters, rows: number): Method {
  const how = `${method === "sigmoid" ? "Platt's sigmoid" : "isotonic regression"} on ${counted(rows, "held-back row")}`;
  const detail =
    `Scores were calibrated by ${how}, with a curve for each node that had ${ROWS_FOR_OWN_CURVE} true and false ` +
    "rows and one for the rest of each level, and then made coherent again.";
  return { summary: [`Calibrated by ${how}.`], details: [detail] };
}

function sharingACurve({ hierarchy: { graph }, state }: Model, trueRows: IndexLists, rowCount: number): number[][] {
  const own: number[][] = [];
  const byLevel: number[][] = Array.from({ length: graph.height }, () => []);
  for (let node = 0; node < graph.size; node++) {
    const fewer = Math.min(trueRows.lengthOf(node), rowCount - trueRows.lengthOf(node));
    if (state.wiring.reached[node] === 0) continue;
    if (fewer >= ROWS_FOR_OWN_CURVE) own.push([node]);
    else byLevel[graph.depths[node] - 1].push(node);
  }
  return [...own, ...byLevel];
}

/** Scores this close in their logits are taken together, which bounds a sample's size. */
const BINS_PER_LOGIT = 200;

function sampleOf(nodes: number[], scores: Scores, trueRows: IndexLists, weights: Float64Array | null): Sample {
  const bins = new Map<number, { positives: number; negatives: number; scores: number }>();
  for (const node of nodes) {
    const truth = new Set(trueRows.at(node));
    scores.column(node).forEach((score, row) => {
      const key = Math.round(BINS_PER_LOGIT * logitOf(score));
      const bin = cached(bins, key, () => ({ positives: 0, negatives: 0, scores: 0 }));
      const weight = weights ? weights[row] : 1;
      bin[truth.has(row) ? "positives" : "negatives"] += weight;
      bin.scores += weight * score;
    });
  }
  const ordered = [...bins].sort(([a], [b]) => a - b).map(([, bin]) => bin);
  return {
    scores: Float64Array.from(ordered, (bin) => bin.scores / (bin.positives + bin.negatives)),
    positives: Float64Array.from(ordered, (bin) => bin.positives),
    negatives: Float64Array.from(ordered, (bin) => bin.negatives),
  };
}
