import { isDeepStrictEqual } from "node:util";
import { checkOptions } from "../../basics/checks";
import { counted, grouped, listed } from "../../basics/wording";
import { visitRows, type Work } from "../../basics/work";
import type { Labels } from "../../hierarchy/labels";
import { subtree, type Policy } from "../../policies/definitions";
import { Evaluator } from "../../policies/evaluator";
import { setFormula } from "../../policies/formula";
import { resolvePolicy, type ResolvedPolicy } from "../../policies/resolve";
import type { RowSet } from "../../policies/row-set";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../classifier";
import { PlanBuilder, type NodeOutput, type Plan } from "../plan";
import { hasBoth, nodeExamples } from "./node-examples";

/** A node that uses this share of the rows joins the task over all rows: sharing a pass is worth the waste. */
const NEARLY_ALL = 0.75;
const NO_ROWS = new Int32Array(0);

export interface PerNodeOptions extends ClassifierOptions {
  /** Which rows are a node's positives and which its negatives: a policy's name, or a definition. "parent" by default. */
  policy?: Policy;
}

/** One binary classifier for each node, trained on the rows that the policy gives it: "parent" by default. */
export function perNode(options: PerNodeOptions = {}): Classifier {
  checkOptions("perNode", options, ["policy", ...CLASSIFIER_OPTIONS]);
  const policy = resolvePolicy(options.policy ?? "parent");
  const summary = `One binary classifier for each node, under the ${policy.name} policy.`;
  const [positives, negatives] = [policy.positive, policy.negative].map((set) => setFormula(set).text);
  const details = [`The positives of a node c are ${positives}, and its negatives are ${negatives}.`];
  return new Classifier({ summary, details, plan: (labels) => plan(labels, policy) }, options);
}

function* plan(labels: Labels, policy: ResolvedPolicy): Work<Plan> {
  const { hierarchy } = labels;
  const evaluator = Evaluator.overRows(labels);
  const builder = new PlanBuilder(labels, policy.estimates);
  const tasks = new Map<string, { rows: RowSet; outputs: NodeOutput[] }>();
  const gates: Gate[] = [];
  const gating = gatingPolicies(policy);

  // A node's sets have a bit for each row.
  yield* visitRows(hierarchy.graph.size, labels.size / 8, (node) => {
    const examples = nodeExamples(evaluator, hierarchy.graph, policy, node);
    const { positive, negative, positives, negatives } = examples;
    builder.count(node, positives, negatives);
    if (examples.policy !== policy) builder.fallBack(node, examples.policy.name, examples.policy.estimates);
    if (!hasBoth(examples)) {
      if (positives > 0) builder.addCertain(node);
      return;
    }
    const used = positive.union(negative);
    const rows = positives + negatives >= NEARLY_ALL * labels.size ? evaluator.all : used;
    const key = rows === evaluator.all ? "" : rows.key;
    if (!tasks.has(key)) tasks.set(key, { rows, outputs: [] });
    const unused = rows === used ? NO_ROWS : rows.minus(used).toArray();
    tasks.get(key)!.outputs.push({ node, positive: positive.toArray(), unused });
    if (gating.has(examples.policy) && !hierarchy.graph.isLeaf(node)) {
      gates.push({ name: hierarchy.caption(node), positives, below: evaluator.rows(subtree, node).size });
    }
  });

  for (const { rows, outputs } of tasks.values()) {
    builder.addTask(rows.toArray(), "sigmoid", outputs);
    yield;
  }
  builder.warnings.push(...narrowGateWarnings(policy, gates));
  return builder.build();
}

/** An inner node whose output multiplies the scores of its whole subtree. */
interface Gate {
  name: string;
  positives: number;
  below: number;
}

/** Those, of a policy and its fallbacks, whose gates may learn from less than their whole subtree. */
function gatingPolicies(chosen: ResolvedPolicy): Set<ResolvedPolicy> {
  const gating = new Set<ResolvedPolicy>();
  for (let policy: ResolvedPolicy | undefined = chosen; policy; policy = policy.fallback) {
    if (policy.estimates === "conditional" && !isDeepStrictEqual(policy.positive, subtree)) gating.add(policy);
  }
  return gating;
}

function narrowGateWarnings(policy: ResolvedPolicy, gates: Gate[]): string[] {
  const narrow = gates
    .filter(({ positives, below }) => positives < below / 2)
    .sort((a, b) => b.below - b.positives - (a.below - a.positives))
    .map(({ name, positives, below }) => `${name} (${grouped(positives)} of ${grouped(below)})`);
  if (narrow.length === 0) return [];
  return [
    `Under ${policy.name}, an inner node gates its whole subtree but learns from only some of its rows, such as ` +
      `those that stop there. They are few for ${counted(narrow.length, "node")}: ${listed(narrow, 3)}. ` +
      `Expect poor results below them, or use "siblings" or "parent".`,
  ];
}
