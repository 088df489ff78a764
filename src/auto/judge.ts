import { mean, logitOf, sum, upTo } from "../basics/numbers";
import { counted } from "../basics/wording";
import { rowsInAStep, visitRows, type Work } from "../basics/work";
import { withEnds } from "../decoders/one-node";
import { Labels } from "../hierarchy/labels";
import { Scores } from "../hierarchy/scores";
import { measureInBlocks } from "../measures/blocks";
import { Cases } from "../measures/cases";
import { measureNamed, type Measure } from "../measures/catalogue";
import { UNCHANGED, type Calibration, type Curve } from "../model/calibration";
import { decoderOf, defaultChoice } from "../model/decode";
import { Joiner } from "../model/join";
import type { DecoderChoice } from "../model/record";
import type { Wiring } from "../model/wiring";
import { fitSigmoid } from "../training/calibration/curves";

/** How good some scores are on the held-back rows. */
export interface Verdict {
  /** The measure. */
  value: number;
  brier: number;
  /**
   * The geometric mean of the measure's shortfall and the Brier score, by which candidates are ranked. On a few thousand
   * rows the measure alone is too noisy to tell close ones apart.
   */
  loss: number;
}

export interface Calibrated {
  scores: Float64Array;
  calibration: Calibration | null;
}

/** Under these a row with one label gets one node, as from any other model. The rest may gain by stopping early. */
const KEEP_THE_SHAPE = ["hierarchicalF", "lcaF", "subsetAccuracy", "macroF1"];
const THRESHOLDS = [0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9];
/** A level needs this many true and false pairs of a row and a node for a calibration curve. */
const PAIRS_FOR_A_CURVE = 30;
const GAIN_OF_A_CALIBRATION = 0.002;
const BINS_PER_LOGIT = 20;
const BINS = 2 * 17 * BINS_PER_LOGIT;

/** Judges scores against the labels of the held-back rows. Scores are by row, then by node. */
export class Judge {
  readonly #width: number;
  /** The rows' weights, scaled to a mean of 1. Measures take whole counts, so they get them in hundredths. */
  readonly #weights: Float64Array;
  readonly #counts: Int32Array | undefined;

  /** `wiring` is read only for the nodes that the training rows pass and end at. */
  constructor(
    readonly truth: Labels,
    weights: Float64Array,
    private readonly measure: Measure,
    private readonly wiring: Wiring,
  ) {
    this.#width = truth.hierarchy.nodes.length;
    const meanWeight = mean(weights);
    this.#weights = weights.map((weight) => weight / meanWeight);
    const isWeighted = weights.some((weight) => weight !== weights[0]);
    this.#counts = isWeighted ? Int32Array.from(this.#weights, (weight) => Math.ceil(100 * weight)) : undefined;
  }

  *verdict(scores: Float64Array, decoder: DecoderChoice): Work<Verdict> {
    const value = yield* this.#value(scores, decoder, this.measure);
    const brier = yield* this.errorProduct(scores, scores);
    const shortfall = this.measure.better === "higher" ? 1 - value : value;
    // A measure without a value, or without any error, leaves the ranking to the Brier score.
    return { value, brier, loss: Math.sqrt((Math.max(shortfall || 0, 0) + 0.5 / this.truth.size) * brier) };
  }

  /** The mean product of two sets of scores' errors. From these follows the Brier score of any average of them. */
  *errorProduct(a: Float64Array, b: Float64Array): Work<number> {
    const { closed, size } = this.truth;
    let total = 0;
    yield* visitRows(size, this.#width, (row) => {
      const first = row * this.#width;
      let products = 0;
      for (let at = first, end = first + this.#width; at < end; at++) products += a[at] * b[at];
      for (const node of closed.at(row)) products += 1 - a[first + node] - b[first + node];
      total += this.#weights[row] * products;
    });
    return Math.max(0, total) / a.length;
  }

  /** The best by the measure or, if that judges scores, by hierarchical F. The usual decoder keeps a tie. */
  *bestDecoder(scores: Float64Array): Work<DecoderChoice> {
    const measure = this.measure.needs === "labels" ? this.measure : measureNamed("hierarchicalF");
    let best = { choice: defaultChoice(this.truth.hierarchy.graph, this.wiring), merit: -Infinity };
    for (const choice of [best.choice, ...this.#decoders(measure, best.choice)]) {
      const merit = (measure.better === "higher" ? 1 : -1) * (yield* this.#value(scores, choice, measure));
      if (merit > best.merit) best = { choice, merit };
    }
    return best.choice;
  }

  /** The scores after a sigmoid for each level, if that lowers their Brier score. So few coefficients hardly overfit. */
  *calibrated(scores: Float64Array): Work<Calibrated> {
    const { closed, size, hierarchy } = this.truth;
    const { depths, height } = hierarchy.graph;
    const { reached } = this.wiring;
    const [totals, counts, positives] = [0, 1, 2].map(() => new Float64Array(height * BINS));
    const binOf = (node: number, score: number): number =>
      (depths[node] - 1) * BINS + BINS / 2 + Math.round(BINS_PER_LOGIT * logitOf(score));
    yield* visitRows(size, 8 * this.#width, (row) => {
      const [own, weight] = [this.#row(scores, row), this.#weights[row]];
      for (let node = 0; node < own.length; node++) {
        // A node that the fit never met says nothing about the curve.
        if (own[node] === 0) continue;
        const bin = binOf(node, own[node]);
        totals[bin] += weight * own[node];
        counts[bin] += weight;
      }
      for (const node of closed.at(row)) if (own[node] > 0) positives[binOf(node, own[node])] += weight;
    });

    const curves: Curve[] = [];
    const curveOfLevel = Array.from(upTo(height), (level) => {
      const bins = upTo(BINS, level * BINS).filter((bin) => counts[bin] > 0);
      const sample = {
        scores: Float64Array.from(bins, (bin) => totals[bin] / counts[bin]),
        positives: Float64Array.from(bins, (bin) => positives[bin]),
        negatives: Float64Array.from(bins, (bin) => Math.max(0, counts[bin] - positives[bin])),
      };
      const isEnough = Math.min(sum(sample.positives), sum(sample.negatives)) >= PAIRS_FOR_A_CURVE;
      return isEnough ? curves.push(fitSigmoid(sample)) - 1 : UNCHANGED;
    });
    const curveOf = upTo(this.#width).map((node) => (reached[node] ? curveOfLevel[depths[node] - 1] : UNCHANGED));
    const summary = [`Calibrated by Platt's sigmoid on ${counted(size, "held-back row")}.`];
    const details = ["Scores were calibrated with one sigmoid for each level, and then made coherent again."];
    const calibration = { curves, curveOf, method: { summary, details } };

    const [joiner, changed] = [new Joiner(hierarchy.graph, this.wiring), scores.slice()];
    yield* visitRows(size, 8 * this.#width, (row) => joiner.calibrate(calibration, this.#row(changed, row)));
    const [before, after] = [yield* this.errorProduct(scores, scores), yield* this.errorProduct(changed, changed)];
    return after < (1 - GAIN_OF_A_CALIBRATION) * before
      ? { calibration, scores: changed }
      : { calibration: null, scores };
  }

  #decoders({ name }: Measure, usual: DecoderChoice): DecoderChoice[] {
    const { several } = this.wiring;
    const oneNode: DecoderChoice[] = [{ name: "likeliest" }];
    if (!several && KEEP_THE_SHAPE.includes(name)) return oneNode;
    const thresholds = THRESHOLDS.map((minimum): DecoderChoice => ({ name: "threshold", minimum }));
    const forLoss: DecoderChoice[] =
      name === "hLoss" && this.truth.hierarchy.graph.isTree ? [{ name: "minHLoss" }] : [];
    const all: DecoderChoice[] = [{ name: "bestF", leavesOnly: false }, ...oneNode, ...forLoss, ...thresholds];
    return all.filter((choice) => JSON.stringify(choice) !== JSON.stringify(usual));
  }

  *#value(values: Float64Array, decoder: DecoderChoice, measure: Measure): Work<number> {
    const { truth } = this;
    const view = (first: number, size: number): Scores =>
      new Scores(truth.hierarchy, size, (row) => ({ nodes: null, values: this.#row(values, first + row) }));
    const [decode, step] = [decoderOf(decoder), rowsInAStep(this.#width)];
    const blocks: Labels[] = [];
    for (let first = 0; measure.needs === "labels" && first < truth.size; first += step) {
      blocks.push(decode(withEnds(view(first, Math.min(step, truth.size - first)), this.wiring)));
      yield;
    }
    const sides = blocks.length > 0 ? { predicted: Labels.concat(blocks) } : { scores: view(0, truth.size) };
    return (yield* measureInBlocks(new Cases({ truth, ...sides }), [measure], this.#counts))[0];
  }

  #row(scores: Float64Array, row: number): Float64Array {
    return scores.subarray(row * this.#width, (row + 1) * this.#width);
  }
}
