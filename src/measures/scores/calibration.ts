import { sum } from "../../basics/numbers";
import type { Cases } from "../cases";
import { formula } from "../statistic";
import { rowReader } from "./scored-rows";

const BINS = 10;

/**
 * Expected calibration error of the top node of each level, in ten bins of equal width. Over all (row, node) pairs it
 * would be near 0 for any model of a large hierarchy, because nearly all pairs are false and score about 0.
 */
export const calibrationError = formula(binnedGaps, ({ gaps, answers }) => ({
  over: (counts) => sum(Object.values(gaps).map((bin) => Math.abs(sum(bin, counts)))) / sum(answers, counts),
}));

/** For each bin and row, the answers' scores less their truth. */
function binnedGaps(cases: Cases): { gaps: Record<number, Float64Array>; answers: Int32Array } {
  const gaps = Array.from({ length: BINS }, () => new Float64Array(cases.size));
  const answers = new Int32Array(cases.size);
  forEachTopAnswer(cases, (row, score, right) => {
    gaps[Math.min(Math.floor(score * BINS), BINS - 1)][row] += score - right;
    answers[row]++;
  });
  return { gaps, answers };
}

/**
 * Visits the highest score of each row at each level. `right` is 1 if its node is true, or the true share of the nodes
 * that tie. A level at which a row scores 0 throughout gives no answer.
 */
export function forEachTopAnswer(cases: Cases, visit: (row: number, score: number, right: number) => void): void {
  const read = rowReader(cases);
  const { depths, height } = cases.graph;
  const [best, tied, right] = Array.from({ length: 3 }, () => new Float64Array(height + 1));
  for (let row = 0; row < cases.size; row++) {
    const { scores, nodes, truth } = read(row);
    for (const byLevel of [best, tied, right]) byLevel.fill(0);
    for (let i = 0; i < nodes.length; i++) {
      const level = depths[nodes[i]];
      const score = scores[nodes[i]];
      if (score < best[level]) continue;
      tied[level] = score === best[level] ? tied[level] + 1 : 1;
      best[level] = score;
    }
    for (const node of truth) if (scores[node] === best[depths[node]]) right[depths[node]]++;
    for (let level = 1; level <= height; level++)
      if (best[level] > 0) visit(row, best[level], right[level] / tied[level]);
  }
}
