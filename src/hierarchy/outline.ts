import { counted } from "../basics/wording";
import type { Graph } from "./graph";

const MOST_LINES = 20;

/** "a tree of 14 nodes, depth 4". */
export function describeShape(graph: Graph): string {
  return `${graph.isTree ? "a tree" : "a DAG"} of ${counted(graph.size, "node")}, depth ${graph.height}`;
}

/** The shape, then as many whole levels as fit on a screen, indented. A node stands under its last parent. */
export function outline(graph: Graph, names: readonly string[]): string {
  let deepest = 1;
  const countDownTo = (depth: number): number => graph.depths.filter((d) => d <= depth).length;
  while (deepest < graph.height && countDownTo(deepest + 1) <= MOST_LINES) deepest++;

  const lines: string[] = [];
  const add = (node: number, indent: string): void => {
    if (lines.length === MOST_LINES || graph.depths[node] > deepest) return;
    lines.push(indent + names[node]);
    for (const child of graph.children.at(node)) if (graph.parents.at(child).at(-1) === node) add(child, `${indent}  `);
  };
  for (const node of graph.top) add(node, "  ");
  if (lines.length < graph.size) lines.push(`  … and ${counted(graph.size - lines.length, "more node")}`);
  return [`Hierarchy: ${describeShape(graph)}`, ...lines].join("\n");
}

const SHOWN_ROWS = 5;

/** A heading, the first rows, and a count of the rest. */
export function previewRows(heading: string, size: number, rowText: (row: number) => string): string {
  const lines = Array.from({ length: Math.min(size, SHOWN_ROWS) }, (_, row) => `  ${row}: ${rowText(row)}`);
  if (size > SHOWN_ROWS) lines.push(`  … and ${counted(size - SHOWN_ROWS, "more row")}`);
  return [heading, ...lines].join("\n");
}
