import { refuseOptions } from "../../basics/checks";
import { warn } from "../../basics/warn";
import { quoted } from "../../basics/wording";
import { cellOf } from "../../columns/column";
import { checkDataset, type Dataset } from "../../data/dataset";
import type { NodeRef } from "../../hierarchy/hierarchy";
import type { Labels } from "../../hierarchy/labels";
import { outcomes } from "../../measures/sets/outcomes";
import type { DataFrame } from "../../notebook/host/danfo";
import { buildFrame } from "../../notebook/host/frames";
import { checkReport, type Report } from "../evaluation/report";

/**
 * The rows in which a node was missed or given wrongly, with their columns from `data`, which is what the report
 * judged. The most confident mistakes come first: misses with the lowest scores, false alarms with the highest.
 */
export function misclassified(report: Report, data: Dataset, node: NodeRef): DataFrame {
  refuseOptions("misclassified", arguments[3]);
  checkReport("misclassified", report);
  checkDataset("misclassified", data);
  const { cases, hierarchy, scores, origin } = report;
  const index = hierarchy.indexOf(node);
  if (cases.isIgnored[index]) throw new Error(`The report ignores ${quoted(node)}. Take it out of \`ignore\`.`);
  checkSameRows(report, data);
  if (!scores) warn("The report has no scores, so the mistakes are in the order of the data.");

  const { missed, extra } = cases.once(outcomes);
  const mistakes = [...origin.rows.keys()]
    .filter((row) => missed.at(row).includes(index) || extra.at(row).includes(index))
    .map((row) => ({ row, isMiss: missed.at(row).includes(index), score: scores?.row(row)[index] ?? NaN }));
  const confidence = ({ isMiss, score }: (typeof mistakes)[number]): number => (isMiss ? 1 - score : score);
  // 1 − score rounds to 1 for every tiny score.
  if (scores) mistakes.sort((a, b) => confidence(b) - confidence(a) || a.score - b.score);

  const captions = (side: Labels): string[] =>
    mistakes.map(({ row }) => Array.from(side.specific.at(row), (label) => hierarchy.caption(label)).join("; "));
  const own = {
    row: mistakes.map(({ row }) => origin.rows[row]),
    mistake: mistakes.map(({ isMiss }) => (isMiss ? "miss" : "false alarm")),
    score: mistakes.map(({ score }) => score),
    truth: captions(report.truth),
    predicted: captions(report.predicted),
  };
  const { columns } = data.parts;
  const unused = (name: string): string => (columns.some((column) => column.name === name) ? unused(`${name}_`) : name);
  return buildFrame([
    ...Object.entries(own).map(([name, cells]) => ({ name: unused(name), cells })),
    ...columns.map((column) => ({ name: column.name, cells: own.row.map((row) => cellOf(column, row)) })),
  ]);
}

/** The training rows in place of the test rows would give a frame that looks right and is not. */
export function checkSameRows({ truth, origin }: Report, { size, labels }: Dataset): void {
  const ids = (side: Labels, row: number): string => JSON.stringify(side.hierarchy.idsOf(side.specific.at(row)).sort());
  const stray = origin.rows.find((position, row) => position >= size || ids(labels, position) !== ids(truth, row));
  if (stray === undefined) return;
  throw new Error(
    `This is not the data that the report judged: ${stray >= size ? `it has no row ${stray}` : `row ${stray} has another label`}. ` +
      "Give the test set, or for a report over folds the data that was compared.",
  );
}
