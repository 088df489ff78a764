import { quoted } from "../../basics/wording";
import { trueSets, type Cases } from "../cases";

/** Probabilities that were summed or rescaled can pass 0 or 1 by this much. */
const ROUNDING = 1e-6;

/** One row, as the measures of scores see it. Its arrays are good until the next row is read. */
export interface ScoredRow {
  /** By node. */
  scores: Float64Array;
  /** The judged nodes that may be true or have a score other than 0, ascending. */
  nodes: Int32Array;
  truth: Int32Array;
}

/** Reads rows in time that grows with their listed scores, and not with the hierarchy. */
export function rowReader(cases: Cases): (row: number) => ScoredRow {
  const { judged, isIgnored } = cases;
  const [sets, scoresOf] = [cases.once(trueSets), cases.scores!.reader()];
  return (row) => {
    const [{ nodes: listed, values: scores }, truth] = [scoresOf(row), sets.at(row)];
    if (!listed) return { scores, nodes: judged, truth };
    const unlisted = truth.filter((node) => !listed.includes(node));
    const nodes = unlisted.length > 0 ? Int32Array.from([...listed, ...unlisted]).sort() : listed;
    return { scores, nodes: judged.length < scores.length ? nodes.filter((node) => !isIgnored[node]) : nodes, truth };
  };
}

/** For each row, a node whose score is not finite, or else the first whose score is no probability, or else −1. */
export function oddNodes(cases: Cases): Int32Array {
  const read = rowReader(cases);
  return new Int32Array(cases.size).map((_, row) => {
    const { scores, nodes } = read(row);
    let odd = -1;
    for (let i = 0; i < nodes.length; i++) {
      const score = scores[nodes[i]];
      if (score >= -ROUNDING && score <= 1 + ROUNDING) continue;
      if (!Number.isFinite(score)) return nodes[i];
      if (odd < 0) odd = nodes[i];
    }
    return odd;
  });
}

/** Says which score is the first outside [0, 1], if one is. A score that is not finite is refused. */
export function improbableScore(cases: Cases): string | undefined {
  let first: string | undefined;
  cases.once(oddNodes).forEach((node, row) => {
    if (node < 0) return;
    const score = cases.scores!.row(row)[node];
    const words = (): string => `Row ${row}: the score of ${quoted(cases.hierarchy.nodes[node])} is ${score}`;
    if (!Number.isFinite(score)) throw new Error(`${words()}, not a finite number.`);
    first ??= words();
  });
  return first;
}

export function checkProbabilities(cases: Cases): void {
  const improbable = cases.once(improbableScore);
  if (improbable === undefined) return;
  throw new Error(
    `${improbable}, but this measure needs probabilities, from 0 to 1. Ranking measures take any scores.`,
  );
}
