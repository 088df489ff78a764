import { checkNumber, checkOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import { atOnce } from "../basics/work";
import { checkDataset, type Dataset } from "./dataset";
import { assignParts, checkDivisible } from "./folds";

/**
 * A seeded split that is stratified over the hierarchy and keeps groups whole. `test` is the share of the rows to
 * hold back, .25 by default. Both sides keep the order of the rows, and neither is empty.
 */
export function split(
  data: Dataset,
  options: {
    /** The share of the rows to hold back, 0.25 by default. */
    test?: number;
    /** Decides which rows, 1 by default. */
    seed?: number;
  } = {},
): { train: Dataset; test: Dataset } {
  checkDataset("split", data);
  checkOptions("split", options, ["test", "seed"]);
  const wanted = checkNumber("test", options.test ?? 0.25, { above: 0, below: 1 }) * data.size;
  checkDivisible(data, 2);
  const share = Math.min(Math.max(Math.round(wanted), 1), data.size - 1) / data.size;
  const sides = atOnce(assignParts(data, [1 - share, share], options.seed ?? 1));
  const side = (wantedSide: number): Dataset => data.take(upTo(data.size).filter((row) => sides[row] === wantedSide));
  return { train: side(0), test: side(1) };
}
