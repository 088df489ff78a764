import type { Work } from "../../basics/work";
import { trueSets, type Cases } from "../cases";
import { meanInSteps, type Statistic } from "../statistic";
import { probabilities } from "./checked";

/** The least probability that log loss believes, as in scikit-learn. A sure mistake costs about 36. */
const LEAST_PROBABILITY = Number.EPSILON;
/** A product above this can take one more factor without underflow. */
const LEAST_PRODUCT = 1e-280;

/** The mean of (score − truth)² over all (row, node) pairs. */
export function brierScore(cases: Cases): Work<Statistic> {
  return meanOverPairs(cases, (chances) => {
    let total = 0;
    for (let i = 0; i < chances.length; i++) total += (1 - chances[i]) * (1 - chances[i]);
    return total;
  });
}

/** The mean binary cross-entropy over all (row, node) pairs, in nats. */
export function logLoss(cases: Cases): Work<Statistic> {
  return meanOverPairs(cases, (chances) => {
    // The logarithm of a product is many times cheaper than a sum of logarithms.
    let total = 0;
    let product = 1;
    for (let i = 0; i < chances.length; i++) {
      product *= chances[i] < LEAST_PROBABILITY ? LEAST_PROBABILITY : chances[i] > 1 ? 1 : chances[i];
      if (product > LEAST_PRODUCT) continue;
      total -= Math.log(product);
      product = 1;
    }
    return total - Math.log(product);
  });
}

/** `rowLoss` sums the loss of one row, given the chance that its scores gave to the truth at each judged node. */
function* meanOverPairs(cases: Cases, rowLoss: (chances: Float64Array) => number): Work<Statistic> {
  const values = yield* probabilities(cases);
  const { starts, items } = yield* cases.onceInSteps(trueSets);
  const { judged, graph } = cases;
  const chances = new Float64Array(judged.length);
  const placeOf = new Int32Array(graph.size);
  judged.forEach((node, place) => (placeOf[node] = place));
  return yield* meanInSteps(cases.size, graph.size, (row) => {
    const start = row * graph.size;
    for (let i = 0; i < judged.length; i++) chances[i] = 1 - values[start + judged[i]];
    for (let k = starts[row]; k < starts[row + 1]; k++) chances[placeOf[items[k]]] = values[start + items[k]];
    return rowLoss(chances) / judged.length;
  });
}
