import { logitOf } from "../../../basics/numbers";
import type { Matrix } from "../../../matrix/matrix";
import type { FittedLearner, Form } from "../form";
import { ExampleIndex, type Examples, type Sign } from "./evidence";

export type Nearest = {
  examples: Examples;
  /** A class's logit is the sum of its signs, each times its weight. */
  signWeights: Partial<Record<Sign, number>>;
  /** Where rows have several labels: the slope and the intercept that turn a class's log-odds into its own. */
  alone: [slope: number, intercept: number] | null;
};

const indexes = new WeakMap<Examples, ExampleIndex>();

export function indexOf(examples: Examples): ExampleIndex {
  if (!indexes.has(examples)) indexes.set(examples, new ExampleIndex(examples));
  return indexes.get(examples)!;
}

export const nearestForm: Form<FittedLearner<Nearest>> = { kind: "nearest", predict, blockRows: 64 };

function predict({ prepared }: FittedLearner<Nearest>, queries: Matrix): Float32Array {
  const { examples, signWeights, alone } = prepared;
  const index = indexOf(examples);
  const weights = index.signs.map((sign) => signWeights[sign] ?? 0);
  const width = examples.nodes.length;
  const outputs = new Float32Array(queries.rows * width);
  let first = 0;
  for (const { candidates, evidence, rough, equals } of index.search(queries)) {
    const chances = outputs.subarray(first, (first += width));
    const options = weigh(evidence, weights);
    softmax(options);
    if (candidates.length < width) spread(options[candidates.length], rough, candidates, chances);
    candidates.forEach((k, i) => (chances[k] = options[i]));
    if (alone)
      chances.forEach((chance, k) => (chances[k] = 1 / (1 + Math.exp(-alone[0] * logitOf(chance) - alone[1]))));
    if (equals.length > 0) trustEquals(equals, index, examples.weights, chances);
    if (alone) allowForNoLabel(chances);
  }
  return outputs;
}

/** Shares out the chance of all the classes that are no candidates, so that they too are in a sensible order. */
function spread(chance: number, rough: Float64Array, candidates: number[], into: Float32Array): void {
  let sum = 0;
  for (const k of candidates) rough[k] = -1;
  for (let k = 0; k < into.length; k++) {
    if (rough[k] >= 0) sum += into[k] = (rough[k] + 0.1) * (rough[k] + 0.1) * (rough[k] + 0.1);
  }
  for (let k = 0, scale = chance / sum; k < into.length; k++) into[k] *= scale;
}

/** Each option's logit. */
export function weigh(evidence: readonly Float64Array[], weights: readonly number[]): Float64Array {
  const into = new Float64Array(evidence[0].length);
  for (let sign = 0; sign < evidence.length; sign++) {
    const values = evidence[sign];
    const weight = weights[sign];
    for (let k = 0; k < into.length; k++) into[k] += weight * values[k];
  }
  return into;
}

/** In place. Gives the logarithm of the sum that it divided by. */
export function softmax(values: Float64Array): number {
  let highest = -Infinity;
  let sum = 0;
  for (let k = 0; k < values.length; k++) if (values[k] > highest) highest = values[k];
  for (let k = 0; k < values.length; k++) sum += values[k] = Math.exp(values[k] - highest);
  for (let k = 0; k < values.length; k++) values[k] /= sum;
  return highest + Math.log(sum);
}

/**
 * A model takes several outputs as independent, and divides them by the chance that any holds. These chances need no
 * such help, so they are multiplied by the factor which that division undoes.
 */
function allowForNoLabel(chances: Float32Array): void {
  let [low, high] = [0, 1];
  while (high - low > 1e-3) {
    const factor = (low + high) / 2;
    let none = 1;
    for (let k = 0; k < chances.length; k++) none *= 1 - factor * chances[k];
    if (1 - none > factor) low = factor;
    else high = factor;
  }
  for (let k = 0; k < chances.length; k++) chances[k] *= high;
}

/** Each equal example has a vote, and all other evidence together has half of one, so it can only break ties. */
function trustEquals(equals: number[], index: ExampleIndex, weights: Float64Array | null, chances: Float32Array): void {
  const doubt = 0.5 / (equals.length + 0.5);
  const total = equals.reduce((sum, example) => sum + (weights?.[example] ?? 1), 0);
  for (let k = 0; k < chances.length; k++) chances[k] *= doubt;
  for (const example of equals) {
    const vote = ((1 - doubt) * (weights?.[example] ?? 1)) / total;
    for (const k of index.labels.at(example)) chances[k] = Math.min(1, chances[k] + vote);
  }
}
