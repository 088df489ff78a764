import { checkOptions } from "../../basics/checks";
import { numbered } from "../../basics/collections";
import { upTo } from "../../basics/numbers";
import { counted, quoted } from "../../basics/wording";
import type { Labels } from "../../hierarchy/labels";
import { isBlank } from "../../hierarchy/node-text";
import { checkScores, type Scores } from "../../hierarchy/scores";
import { Cases, checkLabels } from "../../measures/cases";
import { improbableScore } from "../../measures/scores/scored-rows";
import { SUMMARY_OPTIONS, type SummaryOptions } from "../../measures/settings";
import { Report } from "./report";
import { warnOfUnlearnt } from "./unlearnt";

export interface AssessOptions extends SummaryOptions {
  /** Without them, the measures of rankings and probabilities are null. */
  scores?: Scores | null;
  /** Each row's group, such as its patient or recording. `intervals` resamples groups whole. */
  groups?: readonly (string | number)[];
}

/** Judges predictions from anywhere. Values over different hierarchies are matched by node id. */
export function assess(truth: Labels, predicted: Labels, options: AssessOptions = {}): Report {
  checkLabels("assess", "the truth", truth);
  checkLabels("assess", "the prediction", predicted);
  checkOptions("assess", options, ["scores", "groups", ...SUMMARY_OPTIONS]);
  const scores = options.scores ?? undefined;
  if (scores !== undefined) checkScores("The scores option of assess", scores);
  const cases = new Cases({ truth, predicted, scores }, options);
  // A bad score is refused here, not when some table is first read.
  if (scores) cases.once(improbableScore);
  const groups = options.groups === undefined ? null : numberedGroups(options.groups, cases.size);
  warnOfUnlearnt(
    cases,
    (id) => predicted.hierarchy.indexOfId(id) !== undefined,
    "not in the hierarchy of the predictions",
    "Nodes are matched by id, so check that both sides spell them alike.",
  );
  return new Report(cases, {
    method: `The predictions were given ${scores ? "with" : "without"} scores.`,
    rows: upTo(cases.size),
    groups,
    training: null,
  });
}

function numberedGroups(groups: readonly (string | number)[], size: number): Int32Array {
  if (!Array.isArray(groups) || groups.length !== size) {
    const got = Array.isArray(groups) ? `has ${counted(groups.length, "entry", "entries")}` : `is ${quoted(groups)}`;
    throw new Error(`groups must be an array with one entry for each of the ${counted(size, "row")}, but ${got}.`);
  }
  const names = Array.from(groups, (group, row) => {
    if (isBlank(group) || typeof group === "object") {
      throw new Error(`Row ${row}: its group is ${quoted(group)}. Give every row a group, as text or a number.`);
    }
    return String(group);
  });
  return numbered(names).numbers;
}
