import { sum } from "../../basics/numbers";
import type { Cases } from "../cases";
import { formula, meanOf } from "../statistic";
import { rowReader, type ScoredRow } from "./scored-rows";

/** For each of a row's true labels, best first: how many true and false labels rank at or above it. Their sum is its rank. */
interface Ranking {
  trueAbove: number[];
  falseAbove: number[];
}

export const oneError = formula(rankingMeasures, (rows) => meanOf(rows.oneError));
export const coverage = formula(rankingMeasures, (rows) => meanOf(rows.coverage));
export const rankingLoss = formula(rankingMeasures, (rows) => meanOf(rows.loss));
export const averagePrecision = formula(rankingMeasures, (rows) => meanOf(rows.precision));

/** Each row's four measures. NaN leaves a row out. */
function rankingMeasures(cases: Cases): Record<"oneError" | "coverage" | "loss" | "precision", Float64Array> {
  const { convention } = cases.settings;
  const firstRank = convention === "scikit-learn" ? 1 : 0;
  const ifUndefined = convention === "textbook" ? NaN : 0;
  // Each starts as the value of a row without true labels.
  const [oneError, coverage, loss, precision] = [
    1,
    ifUndefined,
    ifUndefined,
    convention === "scikit-learn" ? 1 : NaN,
  ].map((value) => new Float64Array(cases.size).fill(value));
  const read = rowReader(cases);
  for (let row = 0; row < cases.size; row++) {
    const scored = read(row);
    const labels = scored.truth.length;
    if (labels === 0) continue;
    const { trueAbove, falseAbove } = rankRow(scored, cases.judged, convention === "mulan");
    const pairs = labels * (cases.judged.length - labels);
    oneError[row] = Number(falseAbove[0] > 0);
    coverage[row] = labels + falseAbove[labels - 1] - 1 + firstRank;
    if (pairs > 0) loss[row] = sum(falseAbove) / pairs;
    precision[row] = trueAbove.reduce((total, hits, i) => total + hits / (hits + falseAbove[i]), 0) / labels;
  }
  return { oneError, coverage, loss, precision };
}

/** Sorts only the true labels, and places every node among them by bisection. */
function rankRow({ scores, nodes: listed, truth }: ScoredRow, judged: Int32Array, laterWins: boolean): Ranking {
  const order = [...truth].sort((a, b) => scores[b] - scores[a] || b - a);
  const [trueAbove, falseAbove] = [order.map(() => 0), order.map(() => 0)];
  const lowest = scores[order[order.length - 1]];
  // The nodes that are not listed all score 0, so they are placed together, unless their order breaks ties.
  const nodes = lowest <= 0 && laterWins ? judged : listed;
  if (lowest <= 0) falseAbove[order.findIndex((node) => scores[node] <= 0)] = judged.length - nodes.length;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const score = scores[node];
    if (score < lowest) continue;
    // The first true label that this node ranks at or above.
    let low = 0;
    for (let high = order.length; low < high;) {
      const middle = (low + high) >> 1;
      const rival = order[middle];
      if (score > scores[rival] || (score === scores[rival] && (!laterWins || node >= rival))) high = middle;
      else low = middle + 1;
    }
    if (low < order.length) falseAbove[low]++;
  }
  // So far the counts are not cumulative, and they hold the true labels too.
  for (let i = 1; i < order.length; i++) falseAbove[i] += falseAbove[i - 1];
  for (let i = order.length - 1; i >= 0; i--) {
    const tiesWithNext = !laterWins && i + 1 < order.length && scores[order[i]] === scores[order[i + 1]];
    trueAbove[i] = tiesWithNext ? trueAbove[i + 1] : i + 1;
    falseAbove[i] -= trueAbove[i];
  }
  return { trueAbove, falseAbove };
}
