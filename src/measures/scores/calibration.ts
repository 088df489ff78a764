import { sum } from "../../basics/numbers";
import { visitRows, type Work } from "../../basics/work";
import { trueSets, type Cases } from "../cases";
import type { RowCounts, Statistic } from "../statistic";
import { probabilities } from "./checked";

const BINS = 10;

/**
 * Expected calibration error of the top node of each level, in ten bins of equal width. Over all (row, node) pairs it
 * would be near 0 for any model of a large hierarchy, because nearly all pairs are false and score about 0.
 */
export function* calibrationError(cases: Cases): Work<Statistic> {
  const gaps = Array.from({ length: BINS }, () => new Float64Array(cases.size));
  const answers = new Int32Array(cases.size);
  yield* forEachTopAnswer(cases, (row, score, right) => {
    gaps[Math.min(Math.floor(score * BINS), BINS - 1)][row] += score - right;
    answers[row]++;
  });
  const over = (counts?: RowCounts): number =>
    sum(gaps.map((bin) => Math.abs(sum(bin, counts)))) / sum(answers, counts);
  return { over };
}

/**
 * Visits the highest score of each row at each level. `right` is 1 if its node is true, or the true share of the nodes
 * that tie. A level at which a row scores 0 throughout gives no answer.
 */
export function* forEachTopAnswer(cases: Cases, visit: (row: number, score: number, right: number) => void): Work {
  const values = yield* probabilities(cases);
  const { starts, items } = yield* cases.onceInSteps(trueSets);
  const { judged, size } = cases;
  const { depths, height, size: width } = cases.graph;
  const [best, tied, right] = Array.from({ length: 3 }, () => new Float64Array(height + 1));
  yield* visitRows(size, width, (row) => {
    for (const byLevel of [best, tied, right]) byLevel.fill(0);
    for (let i = 0; i < judged.length; i++) {
      const level = depths[judged[i]];
      const score = values[row * width + judged[i]];
      if (score < best[level]) continue;
      tied[level] = score === best[level] ? tied[level] + 1 : 1;
      best[level] = score;
    }
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      if (values[row * width + items[k]] === best[depths[items[k]]]) right[depths[items[k]]]++;
    }
    for (let level = 1; level <= height; level++)
      if (best[level] > 0) visit(row, best[level], right[level] / tied[level]);
  });
}
