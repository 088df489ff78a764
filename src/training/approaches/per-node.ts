import { isDeepStrictEqual } from "node:util";
import { checkOptions } from "../../basics/checks";
import { cached } from "../../basics/collections";
import { upTo } from "../../basics/numbers";
import { counted, grouped, listed } from "../../basics/wording";
import { visitRows, type Work } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import { NO_ROWS } from "../../learners/task";
import { subtree, type Policy } from "../../policies/definitions";
import { Evaluator } from "../../policies/evaluator";
import { setFormula } from "../../policies/formula";
import { keepsNearest, narrowing, NEGATIVES_A_POSITIVE, type NegativesOptions } from "../../policies/nearest";
import { resolvePolicy, type ResolvedPolicy } from "../../policies/resolve";
import { RowSet } from "../../policies/row-set";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../classifier";
import { PlanBuilder, type NodeOutput, type Plan } from "../plan";
import { hasBoth, nodeExamples } from "./node-examples";

/** A node that uses this share of the rows joins the task over all rows: sharing a pass is worth the waste. */
const NEARLY_ALL = 0.75;

export interface PerNodeOptions extends ClassifierOptions, NegativesOptions {
  /** Which rows are a node's positives and which its negatives: a policy's name, or a definition. "parent" by default. */
  policy?: Policy;
}

/** One binary classifier for each node, trained on the rows that the policy gives it: "parent" by default. */
export function perNode(options: PerNodeOptions = {}): Classifier {
  checkOptions("perNode", options, ["policy", "negatives", ...CLASSIFIER_OPTIONS]);
  const policy = resolvePolicy(options.policy ?? "parent");
  const summary = `One binary classifier for each node, under the ${policy.name} policy.`;
  const [positives, negatives] = [policy.positive, policy.negative].map((set) => setFormula(set).text);
  const details = [`The positives of a node c are ${positives}, and its negatives are ${negatives}.`];
  const nearest = keepsNearest(options);
  if (nearest)
    details.push(
      `Of those negatives it keeps the nearest to the mean of its positives, ${NEGATIVES_A_POSITIVE} for each positive.`,
    );
  return new Classifier({ summary, details, plan: (data, labelled) => plan(data, labelled, policy, nearest) }, options);
}

function* plan(data: Dataset, labelled: number, policy: ResolvedPolicy, nearest: boolean): Work<Plan> {
  const { hierarchy, labels } = data;
  const narrow = nearest ? yield* narrowing(data) : undefined;
  const evaluator = Evaluator.overRows(labels);
  const builder = new PlanBuilder(labels, policy.estimates);
  const tasks = new Map<Int32Array, NodeOutput[]>();
  // Sets are kept as lists, and equal ones once, so that a plan never holds rows × nodes.
  const lists = new Map<string, Int32Array>();
  const listOf = (rows: RowSet): Int32Array => cached(lists, rows.key, () => rows.toArray());
  const allRows = listOf(evaluator.all);
  const words = RowSet.of(upTo(labels.size - labelled, labelled));
  const ownSize = (rows: RowSet): number => (words.size > 0 ? rows.minus(words) : rows).size;
  const rowsUnder = new Int32Array(hierarchy.graph.size);
  const gates: Gate[] = [];
  const gating = gatingPolicies(policy);

  // A node's sets may have a bit for each row.
  yield* visitRows(hierarchy.graph.size, labels.size / 8, (node) => {
    const examples = nodeExamples(evaluator, hierarchy.graph, policy, node, narrow);
    const { positive, negative, positives, negatives } = examples;
    rowsUnder[node] = evaluator.rows(subtree, node).size;
    builder.count(node, examples, { positives: ownSize(positive), negatives: ownSize(negative) });
    if (examples.policy !== policy) builder.fallBack(node, examples.policy.name, examples.policy.estimates);
    if (!hasBoth(examples)) {
      if (positives > 0) builder.addCertain(node);
      return;
    }
    const used = positive.union(negative);
    const rows = positives + negatives >= NEARLY_ALL * labels.size ? allRows : listOf(used);
    const unused = rows.length === positives + negatives ? NO_ROWS : listOf(evaluator.all.minus(used));
    cached(tasks, rows, () => []).push({ node, positive: positive.toArray(), unused });
    if (gating.has(examples.policy) && !hierarchy.graph.isLeaf(node)) {
      gates.push({ name: hierarchy.caption(node), positives, below: rowsUnder[node] });
    }
  });

  for (const [rows, outputs] of tasks) builder.addTask(rows, "sigmoid", outputs);
  builder.warnings.push(...narrowGateWarnings(policy, gates));
  return builder.build(rowsUnder);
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
