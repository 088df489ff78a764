import type { Cases } from "../cases";
import { eachRow, formula, meanOf, type Formula } from "../statistic";
import { rowReader } from "./scored-rows";

/** The least probability that log loss believes, as in scikit-learn. A sure mistake costs about 36. */
const LEAST_PROBABILITY = Number.EPSILON;
/** A product above this can take one more factor without underflow. */
const LEAST_PRODUCT = 1e-280;

/** The mean of (score − truth)² over all (row, node) pairs. */
export const brierScore = meanOverPairs((chances) => {
  let total = 0;
  for (let i = 0; i < chances.length; i++) total += (1 - chances[i]) * (1 - chances[i]);
  return total;
});

/** The mean binary cross-entropy over all (row, node) pairs, in nats. */
export const logLoss = meanOverPairs((chances) => {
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

/**
 * `rowLoss` sums the loss of one row, given the chance that its scores gave to the truth at each node.
 * A false node that scores 0 has no loss, and may be left out.
 */
function meanOverPairs(rowLoss: (chances: Float64Array) => number): Formula {
  const losses = (cases: Cases): Float64Array => {
    const [read, chances] = [rowReader(cases), new Float64Array(cases.judged.length)];
    return eachRow(cases.size, (row) => {
      const { scores, nodes, truth } = read(row);
      for (let i = 0; i < nodes.length; i++) chances[i] = 1 - scores[nodes[i]];
      for (let k = 0, i = 0; k < truth.length; k++) chances[(i = nodes.indexOf(truth[k], i))] = scores[truth[k]];
      return rowLoss(chances.subarray(0, nodes.length)) / chances.length;
    });
  };
  return formula(losses, meanOf);
}
