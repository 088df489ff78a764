import type { IsotonicCurve, Sample } from "../../model/calibration";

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
