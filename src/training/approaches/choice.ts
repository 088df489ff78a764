import { IndexLists } from "../../basics/index-lists";
import { NO_ROWS } from "../../learners/task";
import type { NodeOutput, PlanBuilder } from "../plan";

/** Some rows, and the nodes among which one classifier chooses for them. */
export interface Choice {
  rows: Int32Array;
  nodes: Int32Array;
}

/**
 * Plans one classifier: a softmax, with a class for "none of these" if some rows need it. Where rows have several
 * labels, or in a DAG one row lies under two of the nodes, each node stands against the rest.
 */
export function planChoice(
  plan: PlanBuilder,
  { rows, nodes }: Choice,
  positivesOf: IndexLists,
  several: boolean,
): void {
  const outputs: NodeOutput[] = [];
  for (const node of nodes) {
    const positive = positivesOf.at(node);
    plan.countAmong(node, positive, rows);
    if (positive.length > 0) outputs.push({ node, positive, unused: NO_ROWS });
  }
  const open = outputs.filter(({ positive }) => positive.length < rows.length);
  for (const { node, positive } of outputs) if (positive.length === rows.length) plan.addCertain(node!);
  if (open.length === 0) return;

  const rest = several ? null : rowsLeftOver(rows, outputs);
  if (rest === null) plan.addTask(rows, "sigmoid", open);
  else
    plan.addTask(rows, "softmax", rest.length > 0 ? [...open, { node: null, positive: rest, unused: NO_ROWS }] : open);
}

/** Null if some row is positive for two outputs. */
function rowsLeftOver(rows: Int32Array, outputs: readonly NodeOutput[]): Int32Array | null {
  const taken = IndexLists.from(outputs.map(({ positive }) => positive)).items.sort();
  // Both ascend, so the walk sticks at a row that is taken twice.
  let next = 0;
  const rest = rows.filter((row) => {
    if (taken[next] !== row) return true;
    next++;
    return false;
  });
  return next < taken.length ? null : rest;
}

export const CHOICE_RULE =
  "A classifier is a softmax where each of its rows has one class, and otherwise sets each class against the rest.";
