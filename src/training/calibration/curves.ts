import { sum, logitOf } from "../../basics/numbers";
import type { IsotonicCurve, Sample, SigmoidCurve } from "../../model/calibration";

const MOST_STEPS = 100;
/** Keeps Newton's step defined where all the scores are equal. */
const DAMPING = 1e-9;

/** Platt's scaling, on the logit of the score. His softened targets keep a separable sample from saying "certain". */
export function fitSigmoid({ scores, positives, negatives }: Sample): SigmoidCurve {
  const [trueWeight, falseWeight] = [sum(positives), sum(negatives)];
  const xs = scores.map(logitOf);
  const weights = positives.map((weight, i) => weight + negatives[i]);
  const targets = positives.map(
    (weight, i) => (weight * (trueWeight + 1)) / (trueWeight + 2) + negatives[i] / (falseWeight + 2),
  );

  const loss = (slope: number, offset: number): number =>
    xs.reduce((total, x, i) => {
      const z = slope * x + offset;
      return total + weights[i] * (Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))) - targets[i] * z;
    }, 0);

  const level = logitOf(sum(targets) / sum(weights));
  let [slope, offset] = [0, level];
  for (let step = 0, current = loss(slope, offset); step < MOST_STEPS; step++) {
    let [gs, go, hss, hso, hoo] = [0, 0, DAMPING * sum(weights), 0, DAMPING * sum(weights)];
    xs.forEach((x, i) => {
      const p = 1 / (1 + Math.exp(-slope * x - offset));
      const [error, curvature] = [weights[i] * p - targets[i], weights[i] * p * (1 - p)];
      [gs, go] = [gs + error * x, go + error];
      [hss, hso, hoo] = [hss + curvature * x * x, hso + curvature * x, hoo + curvature];
    });
    const determinant = hss * hoo - hso * hso;
    const [ds, dOffset] = [(hoo * gs - hso * go) / determinant, (hss * go - hso * gs) / determinant];
    let length = 1;
    while (length > 1e-6 && !(loss(slope - length * ds, offset - length * dOffset) < current)) length /= 2;
    if (length <= 1e-6) break;
    [slope, offset] = [slope - length * ds, offset - length * dOffset];
    const previous = current;
    current = loss(slope, offset);
    if (previous - current < 1e-10 * previous) break;
  }
  // A falling curve would reverse the model's ranking on the word of a few rows.
  return slope > 0 ? { kind: "sigmoid", slope, offset } : { kind: "sigmoid", slope: 0, offset: level };
}

/**
 * Pools adjacent violators. Each pool becomes one point, at its mean score, in place of the usual step, so that
 * calibration does not turn different scores into ties.
 */
export function fitIsotonic({ scores, positives, negatives }: Sample): IsotonicCurve {
  const pools: { weight: number; positives: number; scores: number }[] = [];
  const chance = (pool: (typeof pools)[number]): number => pool.positives / pool.weight;
  scores.forEach((score, i) => {
    const weight = positives[i] + negatives[i];
    const pool = { weight, positives: positives[i], scores: weight * score };
    while (pools.length > 0 && chance(pools.at(-1)!) >= chance(pool)) {
      const lower = pools.pop()!;
      pool.weight += lower.weight;
      pool.positives += lower.positives;
      pool.scores += lower.scores;
    }
    pools.push(pool);
  });
  return {
    kind: "isotonic",
    scores: Float64Array.from(pools, (pool) => pool.scores / pool.weight),
    chances: Float64Array.from(pools, (pool) => Math.min(1, chance(pool))),
  };
}
