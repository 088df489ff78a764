import { checkReport, checkSameRows, type Report } from "../../analysis/evaluation/report";
import { refuseOptions } from "../../basics/checks";
import { warn } from "../../basics/warn";
import { quoted } from "../../basics/wording";
import { cellOf } from "../../columns/column";
import { checkDataset, type Dataset } from "../../data/dataset";
import type { NodeRef } from "../../hierarchy/hierarchy";
import type { Labels } from "../../hierarchy/labels";
import { outcomes } from "../../measures/sets/outcomes";
import type { DataFrame } from "./danfo";
import { buildFrame } from "./frames";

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
    mistakes.map(({ row }) => {
      const names = Array.from(side.specific.at(row), (label) => hierarchy.caption(label));
      return names.join(names.some((name) => name.includes(";")) ? " | " : "; ");
    });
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
