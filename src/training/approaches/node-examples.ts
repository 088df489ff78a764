import type { Graph } from "../../hierarchy/graph";
import type { Evaluator, ExampleRows } from "../../policies/evaluator";
import type { Narrowing } from "../../policies/nearest";
import { resolvePolicy, type ResolvedPolicy } from "../../policies/resolve";

/** The sets that a node trains on, and the policy that gave them. */
export interface NodeExamples extends ExampleRows {
  policy: ResolvedPolicy;
  positives: number;
  negatives: number;
}

const lessInclusive = resolvePolicy("less-inclusive");

/** The policy's own sets, unless one is empty and a fallback does better. */
export function nodeExamples(
  evaluator: Evaluator,
  graph: Graph,
  chosen: ResolvedPolicy,
  node: number,
  narrow: Narrowing = (all) => all,
): NodeExamples {
  const under = (policy: ResolvedPolicy): NodeExamples => {
    const { positive, negative } = narrow(evaluator.examples(policy, node));
    return { positive, negative, policy, positives: positive.size, negatives: negative.size };
  };
  let best = under(chosen);
  for (let policy = chosen.fallback; policy && !hasBoth(best); policy = policy.fallback) {
    const other = under(policy);
    // The fallback may have no negatives, as for an only child. An output of 1 still beats shutting out the subtree.
    if (hasBoth(other) || (best.positives === 0 && other.positives > 0)) best = other;
  }
  // Always saying yes would give the node the lowest of its parents' scores, which says too little.
  if (best.policy.estimates === "conditional" && best.negatives === 0 && graph.parents.lengthOf(node) > 1) {
    const other = under(lessInclusive);
    if (hasBoth(other)) return other;
  }
  return best;
}

export function hasBoth({ positives, negatives }: NodeExamples): boolean {
  return positives > 0 && negatives > 0;
}
