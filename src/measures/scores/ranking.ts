import { sum } from "../../basics/numbers";
import { visitRows, type Work } from "../../basics/work";
import { trueSets, type Cases } from "../cases";
import { meanInSteps, type Statistic } from "../statistic";
import { checkedScores } from "./checked";

/** For each of a row's true labels, best first: how many true and false labels rank at or above it. Their sum is its rank. */
interface Ranking {
  trueAbove: Int32Array;
  falseAbove: Int32Array;
}

export function oneError(cases: Cases): Work<Statistic> {
  return meanOverRankings(cases, 1, ({ falseAbove }) => Number(falseAbove[0] > 0));
}

/** Steps down the ranking needed to reach every true label. scikit-learn counts the first step too. */
export function coverage(cases: Cases): Work<Statistic> {
  const { convention } = cases.settings;
  const offset = convention === "scikit-learn" ? 0 : 1;
  const ifEmpty = convention === "textbook" ? NaN : 0;
  return meanOverRankings(
    cases,
    ifEmpty,
    ({ trueAbove, falseAbove }) => trueAbove.length + falseAbove.at(-1)! - offset,
  );
}

export function rankingLoss(cases: Cases): Work<Statistic> {
  const ifNoPairs = cases.settings.convention === "textbook" ? NaN : 0;
  return meanOverRankings(cases, ifNoPairs, ({ falseAbove }) => {
    const pairs = falseAbove.length * (cases.judged.length - falseAbove.length);
    return pairs === 0 ? ifNoPairs : sum(falseAbove) / pairs;
  });
}

export function averagePrecision(cases: Cases): Work<Statistic> {
  const ifEmpty = cases.settings.convention === "scikit-learn" ? 1 : NaN;
  return meanOverRankings(cases, ifEmpty, ({ trueAbove, falseAbove }) => {
    return trueAbove.reduce((total, hits, i) => total + hits / (hits + falseAbove[i]), 0) / trueAbove.length;
  });
}

/** `ifEmpty` is the value of a row without true labels; NaN leaves the row out. */
function* meanOverRankings(cases: Cases, ifEmpty: number, valueOf: (ranking: Ranking) => number): Work<Statistic> {
  const { starts } = yield* cases.onceInSteps(trueSets);
  const all = yield* cases.onceInSteps(rankings);
  return yield* meanInSteps(cases.size, 1, (row) =>
    starts[row] === starts[row + 1] ? ifEmpty : valueOf(part(all, starts[row], starts[row + 1])),
  );
}

function part({ trueAbove, falseAbove }: Ranking, start: number, end: number): Ranking {
  return { trueAbove: trueAbove.subarray(start, end), falseAbove: falseAbove.subarray(start, end) };
}

/** Every row's ranking, end to end, laid out like the true sets. */
function* rankings(cases: Cases): Work<Ranking> {
  const truth = yield* cases.onceInSteps(trueSets);
  const { values } = yield* cases.onceInSteps(checkedScores);
  const width = cases.graph.size;
  const all = { trueAbove: new Int32Array(truth.items.length), falseAbove: new Int32Array(truth.items.length) };
  const laterWins = cases.settings.convention === "mulan";
  yield* visitRows(cases.size, width, (row) => {
    if (truth.lengthOf(row) === 0) return;
    const scores = values.subarray(row * width, (row + 1) * width);
    rankRow(scores, truth.at(row), cases.judged, laterWins, part(all, truth.starts[row], truth.starts[row + 1]));
  });
  return all;
}

/** Sorts only the true labels, and places every node among them by bisection. */
function rankRow(scores: Float64Array, truth: Int32Array, nodes: Int32Array, laterWins: boolean, into: Ranking): void {
  const { trueAbove, falseAbove } = into;
  const order = [...truth].sort((a, b) => scores[b] - scores[a] || b - a);
  const lowest = scores[order[order.length - 1]];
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
}
