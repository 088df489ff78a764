import { quoted } from "../../basics/wording";
import { visitRows, type Work } from "../../basics/work";
import type { Cases } from "../cases";

/** Probabilities that were summed or rescaled can pass 0 or 1 by this much. */
const ROUNDING = 1e-6;

interface CheckedScores {
  /** Row after row, all finite at the judged nodes. */
  values: Float64Array;
  /** Says which score is the first outside [0, 1], if one is. */
  improbable: string | undefined;
}

export function* checkedScores({ scores, hierarchy, judged, size, graph }: Cases): Work<CheckedScores> {
  const { values } = scores!;
  const describe = (row: number, node: number): string =>
    `Row ${row}: the score of ${quoted(hierarchy.nodes[node])} is ${values[row * graph.size + node]}`;
  let improbable: string | undefined;
  yield* visitRows(size, graph.size, (row) => {
    for (let i = 0, start = row * graph.size; i < judged.length; i++) {
      const score = values[start + judged[i]];
      if (score >= -ROUNDING && score <= 1 + ROUNDING) continue;
      if (!Number.isFinite(score)) throw new Error(`${describe(row, judged[i])}, not a finite number.`);
      improbable ??= describe(row, judged[i]);
    }
  });
  return { values, improbable };
}

export function* probabilities(cases: Cases): Work<Float64Array> {
  const { values, improbable } = yield* cases.onceInSteps(checkedScores);
  if (improbable === undefined) return values;
  throw new Error(
    `${improbable}, but this measure needs probabilities, from 0 to 1. Ranking measures take any scores.`,
  );
}
