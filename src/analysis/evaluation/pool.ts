import { concatenated, upTo } from "../../basics/numbers";
import { Labels } from "../../hierarchy/labels";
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
export function poolReports(parts: readonly ReportPart[], method: string): Report {
  const reports = parts.map(({ report }) => report);
  const hierarchy = reports.map((report) => report.hierarchy).reduce((a, b) => unionOf(a, b));
  const endToEnd = (listOf: (part: number) => Int32Array): Int32Array =>
    concatenated(parts.map((_, part) => listOf(part)));
  const positions = endToEnd((part) => reports[part].origin.rows.map((row) => parts[part].rows[row]));
  const order = upTo(positions.length).sort((a, b) => positions[a] - positions[b]);
  const inOrder = (values: Int32Array): Int32Array => order.map((i) => values[i]);

  const [truth, predicted] = (["truth", "predicted"] as const).map((side) =>
    Labels.concat(reports.map((report) => report[side].over(hierarchy))).take(order),
  );
  const partOf = inOrder(endToEnd((part) => new Int32Array(reports[part].size).fill(part)));
  const rowOf = inOrder(endToEnd((part) => upTo(reports[part].size)));
  const matrices = reports.map((report) => report.scores?.over(hierarchy));
  const scores = matrices.includes(undefined)
    ? undefined
    : new Scores(hierarchy, order.length, (row) => matrices[partOf[row]]!.entries(rowOf[row]));
  const [{ cases, ignored, origin }] = reports;
  return new Report(new Cases({ truth, predicted, scores }, { ...cases.settings, ignore: ignored }), {
    method,
    rows: inOrder(positions),
    groups: origin.groups && inOrder(endToEnd((part) => reports[part].origin.groups!)),
    training: null,
  });
}
