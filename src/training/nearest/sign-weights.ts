// How much each sign counts is learnt from training rows that are held back from the index.
import { logitOf, sum, upTo } from "../../basics/numbers";
import { permutation, seededRandom } from "../../basics/random";
import type { Checkpoint } from "../../basics/work";
import { dealFolds } from "../../learners/hold-back";
import { takeRows } from "../../matrix/rows";
import { ExampleIndex, solveSymmetric, type Examples, type Sign } from "../../model/forms/nearest/evidence";
import { indexOf, softmax, weigh, type Nearest } from "../../model/forms/nearest/predict";

/** What holds when nothing can be held back, as with one row a class. docs/few-examples.md says on what data they were chosen. */
const USUAL_WEIGHTS: Record<Sign, number> = {
  "sparse nearest": 1,
  "sparse centroid": 2.5,
  "sparse ancestors": 5.5,
  "sparse vote": 2.5,
  "sparse shared vote": 4,
  "sparse crowding": -2.2,
  coverage: 1.2,
  "dense nearest": 7,
  "dense centroid": 6,
  "dense ancestors": 4,
  "dense vote": 4,
  "dense shared vote": 0,
  "dense crowding": 0,
  others: 0.55,
};
/** A class with many rows has no need to borrow from those like it. Below `MANY_ROWS` a class, the two sets are mixed. */
const WITH_MANY_ROWS: Record<Sign, number> = {
  ...USUAL_WEIGHTS,
  "sparse nearest": 2,
  "sparse centroid": 3.5,
  "sparse vote": 5,
  "sparse shared vote": 0,
  "sparse crowding": 0,
  coverage: 3.5,
};
const MANY_ROWS = 50;
/** The penalty on the squared distance from the usual weights, against the log-likelihood of all held-back rows. */
const PULL = 0.2;
/**
 * A further penalty on changing the proportions among the weights of terms, though not their common scale. Held-back rows
 * often have near-copies among the examples, and weights that suit those do worse on new texts.
 */
const PULL_ON_PROPORTIONS = 5;
const FOLDS = 5;
const ENOUGH_TRIALS = 1000;

/** A choice among some options, of which some are right. */
interface Trial {
  /** For each sign, a value for each option. */
  evidence: Float64Array[];
  right: number[];
  weight: number;
}

/** Only the rows before `judged` are held back. */
export async function learnSignWeights(
  examples: Examples,
  { groups, judged, several }: { groups: Int32Array | null; judged: number; several: boolean },
  checkpoint: Checkpoint,
): Promise<Omit<Nearest, "examples">> {
  const { signs } = indexOf(examples);
  const plenty = Math.min(1, examples.matrix.rows / examples.nodes.length / MANY_ROWS);
  const usual = signs.map((sign) => (1 - plenty) * USUAL_WEIGHTS[sign] + plenty * WITH_MANY_ROWS[sign]);
  const ofTerms = signs.map(
    (sign) => sign.startsWith("sparse") || (sign === "coverage" && signs[0].startsWith("sparse")),
  );
  const trials = await heldBackTrials(examples, groups, judged, checkpoint);
  const weights = await likeliestWeights(trials, priorOf(usual, ofTerms), checkpoint);
  const signWeights = Object.fromEntries(signs.map((sign, i) => [sign, weights[i]]));
  if (!several) return { signWeights, alone: null };
  const pairs = trials.flatMap((trial) => yesOrNoTrials(trial, weights, examples.nodes.length));
  const [slope, intercept] = await likeliestWeights(pairs, priorOf([1, 0]), checkpoint);
  return { signWeights, alone: [slope, intercept] };
}

async function heldBackTrials(
  examples: Examples,
  groups: Int32Array | null,
  judged: number,
  checkpoint: Checkpoint,
): Promise<Trial[]> {
  const { matrix, weights } = examples;
  const { labels } = indexOf(examples);
  const meanWeight = weights ? sum(weights) / matrix.rows : 1;
  // In a large set a fold needs to hold no more rows than are tried, which keeps the index like the final one.
  const folds = Math.max(FOLDS, Math.min(250, Math.floor(judged / ENOUGH_TRIALS)));
  const foldOf = dealFolds({ matrix, weights: null, groups }, folds).fill(folds, judged);
  const order = permutation(judged, seededRandom(1));
  const trials: Trial[] = [];
  for (let fold = 0; fold < FOLDS && trials.length < ENOUGH_TRIALS / 2; fold++) {
    const kept = upTo(matrix.rows).filter((row) => foldOf[row] !== fold);
    const keptLabels = labels.take(kept);
    const isKept = new Set(keptLabels.items);
    const held = order
      .filter((row) => foldOf[row] === fold && labels.lengthOf(row) > 0 && labels.at(row).every((k) => isKept.has(k)))
      .slice(0, 2 * ENOUGH_TRIALS);
    if (held.length === 0) continue;
    const index = new ExampleIndex({
      ...examples,
      matrix: takeRows(matrix, kept),
      weights: weights && Float64Array.from(kept, (row) => weights[row]),
      labels: keptLabels,
    });
    let next = 0;
    for (const { candidates, evidence, equals } of index.search(takeRows(matrix, held))) {
      await checkpoint();
      const row = held[next++];
      // Its equals decide such a row, whatever the weights.
      if (equals.length > 0) continue;
      const right = Array.from(labels.at(row), (k) =>
        candidates.includes(k) ? candidates.indexOf(k) : candidates.length,
      );
      trials.push({ evidence, right, weight: (weights?.[row] ?? 1) / meanWeight });
    }
  }
  return trials;
}

/** For each class, the choice between having its label and not. The last option stands for all that have none. */
function yesOrNoTrials({ evidence, right, weight }: Trial, weights: number[], classes: number): Trial[] {
  const chances = weigh(evidence, weights);
  softmax(chances);
  return Array.from(chances).flatMap((chance, i) => {
    const count = i < chances.length - 1 ? 1 : classes - i;
    const yes = right.filter((option) => option === i).length;
    const odds = [Float64Array.of(logitOf(chance / count), 0), Float64Array.of(1, 0)];
    return [yes, count - yes].flatMap((times, answer) =>
      times ? { evidence: odds, right: [answer], weight: weight * times } : [],
    );
  });
}

/** The usual weights, and the matrix of the quadratic penalty for leaving them. */
type Prior = { usual: number[]; pull: number[][] };

function priorOf(usual: number[], keepsProportion: boolean[] = []): Prior {
  const squares = sum(usual.map((weight, a) => (keepsProportion[a] ? weight ** 2 : 0)));
  const further = (a: number, b: number): number =>
    keepsProportion[a] && keepsProportion[b]
      ? PULL_ON_PROPORTIONS * (Number(a === b) - (usual[a] * usual[b]) / squares)
      : 0;
  return { usual, pull: usual.map((_, a) => usual.map((_, b) => (a === b ? PULL : 0) + further(a, b))) };
}

/** Fits a conditional logit model, pulled towards the usual weights, by Newton's method with step halving. */
async function likeliestWeights(trials: Trial[], prior: Prior, checkpoint: Checkpoint): Promise<number[]> {
  let best = { weights: prior.usual, ...newtonStep(trials, prior, prior.usual) };
  for (let round = 0, length = 1; round < 30 && length * Math.hypot(...best.step) > 0.02; round++) {
    await checkpoint();
    const weights = best.weights.map((weight, sign) => weight + length * best.step[sign]);
    const next = { weights, ...newtonStep(trials, prior, weights) };
    [best, length] = next.loss < best.loss ? [next, 1] : [best, length / 2];
  }
  return best.weights;
}

function newtonStep(trials: Trial[], { usual, pull }: Prior, weights: number[]): { loss: number; step: number[] } {
  const size = weights.length;
  const system = new Float64Array(size * (size + 1));
  let loss = 0;
  const gaps = weights.map((weight, a) => usual[a] - weight);
  pull.forEach((row, a) => {
    loss += (gaps[a] * sum(row, gaps)) / 2;
    system.set([...row, sum(row, gaps)], a * (size + 1));
  });
  for (const { evidence, right, weight } of trials) {
    const meanOfRight = (values: Float64Array): number =>
      right.reduce((total, i) => total + values[i], 0) / right.length;
    const chances = weigh(evidence, weights);
    loss -= weight * meanOfRight(chances);
    loss += weight * softmax(chances);
    const means = evidence.map((values) => sum(values, chances));
    for (let a = 0; a < size; a++) {
      system[a * (size + 1) + size] += weight * (meanOfRight(evidence[a]) - means[a]);
      for (let b = a; b < size; b++) {
        let moment = 0;
        for (let i = 0; i < chances.length; i++) moment += chances[i] * evidence[a][i] * evidence[b][i];
        system[a * (size + 1) + b] += weight * (moment - means[a] * means[b]);
      }
    }
  }
  return { loss, step: solveSymmetric(system, size) };
}
