import { counted, grouped, listed } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import type { Labels } from "../../hierarchy/labels";
import { Evaluator } from "../../policies/evaluator";
import type { ResolvedPolicy } from "../../policies/resolve";
import { nodeExamples } from "../../training/approaches/node-examples";
import { EXAMPLES, found, type Finding } from "./finding";

export interface Thresholds {
  few: number;
  imbalance: number;
}

/** What each node would train on under the policy, fallbacks included. Every row has a label. */
export function exampleFindings(labels: Labels, policy: ResolvedPolicy, { few, imbalance }: Thresholds): Finding[] {
  const { hierarchy } = labels;
  const evaluator = Evaluator.overRows(labels);
  const counts = hierarchy.nodes.map((id, node) => {
    const { positives, negatives } = nodeExamples(evaluator, hierarchy.graph, policy, node);
    const ratio = Math.max(positives, negatives) / Math.min(positives, negatives);
    return { id, name: hierarchy.caption(node), positives, negatives, ratio };
  });
  type Count = (typeof counts)[number];
  const none = counts.filter(({ positives }) => positives === 0);
  const inUse = new Set(labels.closed.items);
  const hasRowsBelow = counts.some(({ positives }, node) => positives === 0 && inUse.has(node));
  const scarce = counts
    .filter(({ positives }) => positives > 0 && positives < few)
    .sort((a, b) => a.positives - b.positives);
  const lopsided = counts
    .filter(({ ratio }) => ratio >= imbalance && ratio < Infinity)
    .sort((a, b) => b.ratio - a.ratio);
  const ids = (nodes: Count[]): { nodes: string[] } => ({ nodes: nodes.map(({ id }) => id) });
  const detail = (nodes: Count[], what: string, example: (count: Count) => string): string =>
    `${counted(nodes.length, "node")} with ${what} under the ${policy.name} policy: ${listed(nodes.map(example), EXAMPLES)}.`;
  return [
    ...found(
      "no positives",
      ids(none),
      detail(none, "no positive row", ({ name }) => name),
      hasRowsBelow
        ? "Their classifiers always output 0. Some have rows below them, which the parent policy would count."
        : "They are never predicted. Add rows, or take them out of the hierarchy.",
    ),
    ...found(
      "few positives",
      ids(scarce),
      detail(scarce, `fewer than ${grouped(few)} positives`, ({ name, positives }) => `${name} (${positives})`),
      "Expect low recall and noisy measures. Add rows, or merge these nodes into their parents.",
    ),
    ...found(
      "extreme imbalance",
      ids(lopsided),
      detail(
        lopsided,
        `one side at least ${grouped(imbalance)} times the other`,
        ({ name, positives, negatives }) => `${name} (${grouped(positives)} for, ${grouped(negatives)} against)`,
      ),
      "The rare side will seldom be predicted. Judge these nodes by F1 or average precision.",
    ),
  ];
}

export function onlyChildren(hierarchy: Hierarchy): Finding[] {
  const nodes = [...hierarchy.nodes.keys()].filter((node) => hierarchy.graph.siblingsOf(node).length === 0);
  return found(
    "only children",
    { nodes: hierarchy.idsOf(nodes) },
    `${counted(nodes.length, "node")} without a sibling: ${captions(hierarchy, nodes)}.`,
    "Unless rows stop at the parent, they repeat its answer, which hierarchical F then counts twice.",
  );
}

/** The classes of the test rows that no training row has. */
export function unseenClasses(train: Labels, test: Labels): Finding[] {
  const seen = new Set(train.hierarchy.idsOf([...new Set(train.closed.items)]));
  const nodes = [...new Set(test.closed.items)].filter((node) => !seen.has(test.hierarchy.nodes[node]));
  return found(
    "unseen classes",
    { nodes: test.hierarchy.idsOf(nodes) },
    `${counted(nodes.length, "node")} with test rows but no training row: ${captions(test.hierarchy, nodes)}.`,
    "They count as misses. Check their spelling, or list them in `ignore`.",
  );
}

function captions(hierarchy: Hierarchy, nodes: readonly number[]): string {
  return listed(
    // A name with a comma of its own would read as two.
    nodes.map((node) => hierarchy.caption(node).replace(/^.*,.*$/s, "“$&”")),
    EXAMPLES,
  );
}
