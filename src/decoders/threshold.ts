import { checkNumber, refuseOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import { rowDecoder, stoppingWhen, type Decoder } from "./decoder";

/**
 * Every node that scores at least the minimum and whose parents are all taken. It may stop early, give several paths,
 * or give none. An array has a minimum for each level from the top, and its last holds for any deeper level.
 */
export function threshold(minimum: number | readonly number[]): Decoder {
  refuseOptions("decoders.threshold", arguments[1]);
  const minimums = checkedMinimums(minimum);
  const words =
    minimums.length === 1 ? `a threshold of ${minimums[0]}` : `thresholds of ${minimums.join(", ")} by level`;
  const decoder = rowDecoder(words, ({ size, depths, parents: { starts, items } }) => {
    const needed = Float64Array.from(depths, (depth) => minimums[Math.min(depth, minimums.length) - 1]);
    const [isTaken, all] = [new Uint8Array(size), upTo(size)];
    return (scores, listed) => {
      const nodes = listed && !minimums.includes(0) ? listed : all;
      const taken: number[] = [];
      for (let i = 0; i < nodes.length; i++) {
        const node = nodes[i];
        if (!(scores[node] >= needed[node])) continue;
        let k = starts[node];
        while (k < starts[node + 1] && isTaken[items[k]]) k++;
        if (k < starts[node + 1]) continue;
        isTaken[node] = 1;
        taken.push(node);
      }
      for (const node of taken) isTaken[node] = 0;
      return taken;
    };
  });
  return stoppingWhen(decoder, () => (row) => row.highestOpen < Math.min(...minimums));
}

function checkedMinimums(minimum: number | readonly number[]): number[] {
  const range = { min: 0, max: 1 };
  if (!Array.isArray(minimum)) return [checkNumber("The threshold", minimum, range)];
  if (minimum.length === 0) throw new Error("The array of thresholds is empty. Give one for each level, from the top.");
  return Array.from(minimum, (value, level) => checkNumber(`The threshold of level ${level + 1}`, value, range));
}
