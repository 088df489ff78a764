import { checkNumber, checkOptions } from "../basics/checks";
import { counted, grouped } from "../basics/wording";
import type { Graph } from "../hierarchy/graph";
import type { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import { rowDecoder, highest, leavesOf, type Decoder } from "./decoder";
import { labelledRows, type HeldBack } from "./held-back";

/**
 * Climbs from the best leaf until the score passes a cut-off, which is set on held-back rows (split conformal
 * prediction). On rows like those, the answer is the true node or above it at least at `rate`. An answer that climbs
 * past the top is empty, and counts as right.
 */
export function conformal(truth: Labels, scores: Scores, options: { rate: number }): Decoder {
  const heldBack = labelledRows("decoders.conformal", truth, scores);
  checkOptions("decoders.conformal", options, ["rate"]);
  const rate = checkNumber("rate", options.rate, { above: 0, below: 1 });
  const toBeat = highestWrongScores(heldBack).sort();
  const cutOff = toBeat[rankFor(rate, toBeat.length) - 1];
  const outcome =
    cutOff === -Infinity ? "the best leaf is right that often" : `cut-off ${Number(cutOff.toPrecision(4))}`;
  const words = `conformal back-off at a rate of ${rate} (${outcome}, on ${counted(toBeat.length, "held-back row")})`;
  return rowDecoder(words, (graph) => {
    const leaves = leavesOf(graph);
    return (row) => {
      const answer = climb(graph, leaves, row).find((node) => row[node] > cutOff);
      return answer === undefined ? [] : [answer];
    };
  });
}

/** The best leaf and the nodes above it, upwards. In a DAG each step goes to the best parent. */
function climb({ parents }: Graph, leaves: Int32Array, scores: Float64Array): number[] {
  let node = highest(scores, leaves);
  const path = [node];
  while (parents.lengthOf(node) > 0) path.push((node = highest(scores, parents.at(node))));
  return path;
}

/** For each row, the lowest cut-off that no wrong node on its climb passes. */
function highestWrongScores({ truth, scores }: HeldBack): Float64Array {
  const { graph, nodes } = scores.hierarchy;
  const leaves = leavesOf(graph);
  const inTruth = nodes.map((id) => truth.hierarchy.indexOfId(id) ?? -1);
  return new Float64Array(truth.size).map((_, i) => {
    const [trueNodes, row] = [truth.closed.at(i), scores.row(i)];
    const wrong = climb(graph, leaves, row).filter((node) => !trueNodes.includes(inTruth[node]));
    return wrong.reduce((most, node) => Math.max(most, row[node]), -Infinity);
  });
}

/** ⌈rate·(n + 1)⌉: the new row counts as one more of the n. */
function rankFor(rate: number, rows: number): number {
  // Lest a product that is whole on paper round up to the next rank.
  const ceiling = (value: number): number => Math.max(1, Math.ceil(value - 1e-9));
  const rank = ceiling(rate * (rows + 1));
  if (rank <= rows) return rank;
  throw new Error(
    `A rate of ${rate} needs at least ${counted(ceiling(rate / (1 - rate)), "labelled held-back row")}, ` +
      `but got ${grouped(rows)}. Hold back more rows, or lower the rate.`,
  );
}
