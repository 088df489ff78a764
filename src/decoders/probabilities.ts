import { quoted } from "../basics/wording";
import type { Scores } from "../hierarchy/scores";

/** Room for the rounding of a tool that works in single precision. */
const SLACK = 1e-6;

/** A rule made for probabilities would turn margins or logits into nonsense without a word. */
export function checkProbabilities(caller: string, scores: Scores): void {
  for (let row = 0; row < scores.size; row++) {
    const { nodes, values } = scores.entries(row);
    for (let k = 0; k < values.length; k++) {
      if (values[k] >= -SLACK && values[k] <= 1 + SLACK) continue;
      throw new Error(
        `${caller} needs probabilities, but row ${row} scores ${values[k]} for ${quoted(scores.hierarchy.nodes[nodes?.[k] ?? k])}. ` +
          "Scale the scores to lie from 0 to 1, or decode with topDown or bestPath.",
      );
    }
  }
}
