import { checkNumber, checkOptions } from "../../basics/checks";
import { sum } from "../../basics/numbers";
import { counted } from "../../basics/wording";
import { chargedNodes } from "../../measures/sets/h-loss";
import { intersections, outcomes } from "../../measures/sets/outcomes";
import { Table } from "../../tables/table";
import { columnOf, type NodeRow } from "../evaluation/breakdown";
import { checkReport, type Report } from "../evaluation/report";

export interface WorstNode extends NodeRow {
  /** Its share of the whole H-loss. */
  share: number;
  /** The rows in which H-loss charges the node for a miss: no ancestor was wrong. */
  misses: number;
  /** Likewise, for being given wrongly. */
  falseAlarms: number;
}

/** The nodes that cost the most H-loss, which blames only the first mistake on a path. `top` is 10 by default. */
export function worstNodes(
  report: Report,
  options: {
    /** How many nodes, 10 by default. */
    top?: number;
  } = {},
): Table<WorstNode> {
  checkReport("worstNodes", report);
  checkOptions("worstNodes", options, ["top"]);
  const top = checkNumber("top", options.top ?? 10, { min: 1, whole: true });
  const { cases, hierarchy, nodes } = report;
  const { missed, extra } = cases.once(outcomes);
  const [misses, falseAlarms] = [missed, extra].map((side) =>
    intersections(cases.once(chargedNodes), side).itemCounts(cases.graph.size),
  );
  const charged = nodes.rows.filter(({ hLoss }) => hLoss > 0).sort((a, b) => b.hLoss - a.hLoss);
  const total = sum(charged.map(({ hLoss }) => hLoss));
  const rows = charged.slice(0, top).map((row): WorstNode => {
    const node = hierarchy.indexOf(row.node);
    return { ...row, share: row.hLoss / total, misses: misses[node], falseAlarms: falseAlarms[node] };
  });

  const percent = Math.round(100 * sum(rows.map(({ share }) => share)));
  return new Table(rows, {
    columns: [
      ...nodes.columns.filter((column) => column === "node" || column === "name"),
      ...["hLoss", "share", "misses", "falseAlarms", "support", "f1", "blocking"].map(columnOf),
      ...(["trainPositives", "note"] as const).filter((column) => rows.some((row) => row[column] !== null)),
    ],
    title: "The nodes that cost the most H-loss",
    note:
      rows.length === 0
        ? "No node is ever wrong."
        : `${rows.length} of ${counted(charged.length, "node")} at fault, with ${percent}% of the H-loss of ${total.toFixed(3)}. ` +
          "A mistake below another is not charged.",
  });
}
