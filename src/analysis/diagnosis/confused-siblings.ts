import { checkNumber, checkOptions } from "../../basics/checks";
import { cached } from "../../basics/collections";
import { counted } from "../../basics/wording";
import { trueSets } from "../../measures/cases";
import { ROOT } from "../../measures/sets/links";
import { outcomes } from "../../measures/sets/outcomes";
import { Table } from "../../tables/table";
import { checkReport, type Report } from "../evaluation/report";

export interface Confusion {
  /** The id of the node that was missed. */
  truth: string;
  /** The id of the sibling that was given wrongly. */
  predicted: string;
  /** Null for top nodes. In a DAG, the first that they share. */
  parent: string | null;
  rows: number;
  /** The share of the rows at or below `truth` that have this mistake. */
  share: number;
  /** The rows with the opposite mistake. */
  reverse: number;
}

/** How often a node was missed and a sibling given wrongly in the same row, the most first. `top` is 10 by default. */
export function confusedSiblings(
  report: Report,
  options: {
    /** How many pairs, 10 by default. */
    top?: number;
  } = {},
): Table<Confusion> {
  checkReport("confusedSiblings", report);
  checkOptions("confusedSiblings", options, ["top"]);
  const top = checkNumber("top", options.top ?? 10, { min: 1, whole: true });
  const { cases, hierarchy } = report;
  const { size } = cases.graph;
  const parents = hierarchy.nodes.map((_, node) =>
    cases.graph.depths[node] === 1 ? [ROOT] : Array.from(cases.graph.parents.at(node)),
  );
  const { missed, extra } = cases.once(outcomes);
  const pairs = new Map<number, { truth: number; predicted: number; parent: number; rows: number }>();
  for (let row = 0; row < cases.size; row++) {
    for (const truth of missed.at(row)) {
      for (const predicted of extra.at(row)) {
        const parent = parents[truth].find((own) => parents[predicted].includes(own));
        if (parent === undefined) continue;
        cached(pairs, truth * size + predicted, () => ({ truth, predicted, parent, rows: 0 })).rows++;
      }
    }
  }

  const support = cases.once(trueSets).itemCounts(size);
  const rows = [...pairs.values()]
    .sort((a, b) => b.rows - a.rows || a.truth - b.truth || a.predicted - b.predicted)
    .slice(0, top)
    .map(({ truth, predicted, parent, rows }): Confusion => ({
      truth: hierarchy.nodes[truth],
      predicted: hierarchy.nodes[predicted],
      parent: parent === ROOT ? null : hierarchy.nodes[parent],
      rows,
      share: rows / support[truth],
      reverse: pairs.get(predicted * size + truth)?.rows ?? 0,
    }));
  const captioned = (["truth", "predicted", "parent"] as const).map((name) => ({
    name,
    show: ({ [name]: id }: Confusion) => id && hierarchy.caption(hierarchy.indexOf(id)),
  }));
  return new Table(rows, {
    columns: [...captioned, "rows", "share", "reverse"],
    title: "The siblings most often confused",
    note:
      rows.length === 0
        ? "No node is ever taken for a sibling."
        : `${rows.length} of ${counted(pairs.size, "pair")}. The share is of the true node's rows; reverse counts the opposite mistake.`,
  });
}
