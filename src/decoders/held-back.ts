import { counted, grouped, quoted } from "../basics/wording";
import { Labels, rowsWithLabels } from "../hierarchy/labels";
import { checkScores, type Scores } from "../hierarchy/scores";

/** Rows that a model did not train on, from which a decoder takes its settings. */
export interface HeldBack {
  truth: Labels;
  scores: Scores;
}

/** Checks that the two sides match, and leaves out the rows without a label, with a count. */
export function labelledRows(caller: string, truth: Labels, scores: Scores): HeldBack {
  if (!(truth instanceof Labels)) {
    throw new Error(
      `${caller} needs Labels first, as in ${caller}(heldBack.labels, model.score(heldBack), …), but got ${quoted(truth)}.`,
    );
  }
  checkScores(caller, scores);
  if (truth.size !== scores.size) {
    throw new Error(
      `${caller} got labels for ${counted(truth.size, "row")} and scores for ${grouped(scores.size)}. ` +
        `Take both from the same held-back rows.`,
    );
  }
  const rows = rowsWithLabels(truth, caller, `${caller} needs held-back rows that have labels, but got none.`);
  if (rows.length === truth.size) return { truth, scores };
  return { truth: truth.take(rows), scores: scores.take(rows) };
}
