import { quoted } from "../basics/wording";
import type { Scores } from "../hierarchy/scores";

/** Room for the rounding of a tool that works in single precision. */
const SLACK = 1e-6;

/** A rule made for probabilities would turn margins or logits into nonsense without a word. */
export function checkProbabilities(caller: string, { values, hierarchy }: Scores): void {
  for (let k = 0; k < values.length; k++) {
    if (values[k] >= -SLACK && values[k] <= 1 + SLACK) continue;
    const { nodes } = hierarchy;
    throw new Error(
      `${caller} needs probabilities, but row ${Math.floor(k / nodes.length)} scores ${values[k]} for ` +
        `${quoted(nodes[k % nodes.length])}. Scale the scores to lie from 0 to 1, or decode with topDown or bestPath.`,
    );
  }
}
