import { IndexLists } from "../../../basics/index-lists";
import { sum, upTo } from "../../../basics/numbers";
import type { Work } from "../../../basics/work";
import type { TrainingSet } from "../../../learners/task";
import { takeRows } from "../../../matrix/rows";
import type { Form } from "../../../model/forms/form";
import { applyLink, strongestClasses, type Beam, type FittedTree, type Link } from "../../../model/forms/label-tree";
import { fitSigmoid } from "../../calibration/curves";

/** A held-back row: its weight, the strengths of the classes that the beam reached, and which of them it has. */
interface Judged {
  weight: number;
  strengths: Float64Array;
  truth: boolean[];
}

const ROWS_AT_A_TIME = 100;
/** Penalty on the squared logarithm of the slope. It keeps the slope near 1 where few rows are held back. */
const CAUTION = 0.5;
/** With several labels, what lies outside the beam is lost to every ancestor's score. The beam must find this share. */
const LEAST_FOUND = 0.9;
/** A larger tree keeps its beam all the same, since searching all of it takes too long. */
const MOST_CLASSES_WITHOUT_A_BEAM = 5000;

/** The beam, and the link under which its strengths best predict the classes of rows that the tree did not train on. */
export function* fitSearch(
  inner: Form,
  fitted: FittedTree,
  training: TrainingSet,
  held: Int32Array,
  rowsOf: readonly Int32Array[],
  beam: Beam = fitted.prepared.beam,
): Work<{ beam: Beam; link: Link }> {
  const { matrix, weights } = training;
  const { link, classes } = fitted.prepared;
  const classesOf = IndexLists.from(rowsOf).transposed(matrix.rows);
  const meanWeight = weights ? held.reduce((total, row) => total + weights[row], 0) / held.length : 1;
  const judged: Judged[] = [];
  for (let first = 0; first < held.length; first += ROWS_AT_A_TIME) {
    const rows = held.subarray(first, first + ROWS_AT_A_TIME);
    const { outputs, values } = strongestClasses(inner, fitted, takeRows(matrix, rows), beam);
    rows.forEach((row, i) => {
      const truth = Array.from(outputs.at(i), (found) => classesOf.at(row).includes(found));
      const strengths = values.subarray(outputs.starts[i], outputs.starts[i + 1]);
      judged.push({ weight: (weights?.[row] ?? 1) / meanWeight, strengths, truth });
    });
    yield;
  }
  const found = judged.reduce((count, { truth }) => count + truth.filter(Boolean).length, 0);
  const labels = held.reduce((count, row) => count + classesOf.lengthOf(row), 0);
  if (
    link.kind === "sigmoid" &&
    found < LEAST_FOUND * labels &&
    beam.share > 0 &&
    classes <= MOST_CLASSES_WITHOUT_A_BEAM
  ) {
    return yield* fitSearch(inner, fitted, training, held, rowsOf, { forks: classes, share: 0, classes });
  }
  if (found === 0) return { beam, link };
  return { beam, link: link.kind === "softmax" ? yield* softmaxLink(link, judged) : yield* sigmoidLink(link, judged) };
}

/** Steps from 0, up where `isTooLow` and otherwise down, each half as long as the last. */
function* byHalvingSteps(firstStep: number, isTooLow: (value: number) => boolean): Work<number> {
  let value = 0;
  for (let step = firstStep; step > 0.005; step /= 2) {
    value += isTooLow(value) ? step : -step;
    yield;
  }
  return value;
}

/** By the Brier score, which unlike the log loss can count the rows whose class the beam missed. */
function* softmaxLink(link: Link, judged: Judged[]): Work<Link> {
  const lossAt = (logSlope: number): number => {
    let loss = CAUTION * logSlope ** 2;
    for (const { weight, strengths, truth } of judged) {
      const chances = strengths.slice();
      applyLink({ ...link, slope: Math.exp(logSlope) }, chances);
      for (let i = 0; i < chances.length; i++) loss += weight * (chances[i] - Number(truth[i])) ** 2;
    }
    return loss;
  };
  // Halving steps reach any slope from 1/7 to 7, to within 1%.
  const logSlope = yield* byHalvingSteps(1, (tried) => lossAt(tried + 0.001) < lossAt(tried));
  return { ...link, slope: Math.exp(logSlope) };
}

/** Pairs this close in the logarithm of their strength are taken together. */
const BINS_PER_UNIT = 50;

function* sigmoidLink(link: Link, judged: Judged[]): Work<Link> {
  const lastBin = 20 * BINS_PER_UNIT;
  const scores = Float64Array.from(upTo(lastBin + 1), (bin) => Math.exp((bin - lastBin - 0.5) / BINS_PER_UNIT));
  const [positives, negatives] = [scores.map(() => 0), scores.map(() => 0)];
  for (const { weight, strengths, truth } of judged) {
    strengths.forEach((strength, i) => {
      const bin = Math.max(0, Math.min(lastBin, lastBin + Math.ceil(BINS_PER_UNIT * Math.log(strength))));
      (truth[i] ? positives : negatives)[bin] += weight;
    });
  }
  const curve = fitSigmoid({ scores, positives, negatives });
  if (curve.slope > 0) return curve;
  // A level curve would give every class the same score, so only the offset moves, until as many are expected as found.
  const expectedAt = (offset: number): number => {
    const chances = scores.slice();
    applyLink({ ...link, offset }, chances);
    return sum(chances.map((chance, bin) => chance * (positives[bin] + negatives[bin])));
  };
  const found = sum(positives);
  return { ...link, offset: yield* byHalvingSteps(4, (offset) => expectedAt(offset) < found) };
}
