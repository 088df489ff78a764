import type { IndexLists } from "../../basics/index-lists";
import { visitRows, type Work } from "../../basics/work";
import { Labels } from "../../hierarchy/labels";
import { listsInSteps } from "../../hierarchy/lists-in-steps";
import { Scores } from "../../hierarchy/scores";
import { unionOf } from "../../hierarchy/union";
import { Cases } from "../../measures/cases";
import { Report } from "./report";

/** A report on one part of some data, such as a fold. */
export interface ReportPart {
  report: Report;
  /** The positions in the whole data of the rows that were given to `evaluate`, unlabelled ones included. */
  rows: ArrayLike<number>;
}

/**
 * One report on the rows of all the parts, in the order of the whole data, with the settings of the first part.
 * `method` says how the predictions were made. No one model made them, so the training counts are null.
 */
export function* poolReports(parts: readonly ReportPart[], method: string): Work<Report> {
  const reports = parts.map(({ report }) => report);
  const hierarchy = reports.map((report) => report.hierarchy).reduce((a, b) => unionOf(a, b));
  const sources: { part: number; row: number; at: number }[] = [];
  for (const [part, { report, rows }] of parts.entries()) {
    yield* visitRows(report.size, 1, (row) => sources.push({ part, row, at: rows[report.origin.rows[row]] }));
  }
  sources.sort((a, b) => a.at - b.at);

  function* pooledLabels(side: "truth" | "predicted"): Work<Labels> {
    const sets: IndexLists[] = [];
    for (const report of reports) sets.push(yield* report[side].over(hierarchy).membersInSteps());
    const pooled = yield* listsInSteps(sources.length, (i) => sets[sources[i].part].at(sources[i].row));
    return new Labels(hierarchy, pooled, false);
  }
  const [truth, predicted] = [yield* pooledLabels("truth"), yield* pooledLabels("predicted")];
  let scores: Scores | undefined;
  if (reports.every((report) => report.scores)) {
    const pooled = (scores = new Scores(hierarchy, sources.length));
    const matrices = reports.map((report) => report.scores!.over(hierarchy));
    yield* visitRows(sources.length, hierarchy.nodes.length, (i) =>
      pooled.row(i).set(matrices[sources[i].part].row(sources[i].row)),
    );
  }
  const [{ cases, ignored, origin }] = reports;
  return new Report(new Cases({ truth, predicted, scores }, { ...cases.settings, ignore: ignored }), {
    method,
    rows: Int32Array.from(sources, ({ at }) => at),
    groups: origin.groups && Int32Array.from(sources, ({ part, row }) => reports[part].origin.groups![row]),
    training: null,
  });
}
