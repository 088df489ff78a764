import { checkOptions } from "../../basics/checks";
import type { Dataset } from "../../data/dataset";
import type { Policy } from "../../policies/definitions";
import { resolvePolicies } from "../../policies/resolve";
import { perNode } from "../../training/approaches/per-node";
import type { ClassifierOptions } from "../../training/classifier";
import { runComparison } from "./compare";
import type { Comparison } from "./comparison";
import { COMPARE_OPTIONS, designOf, type CompareOptions } from "./design";

export interface ComparePoliciesOptions extends CompareOptions, ClassifierOptions {
  /** All seven by default. */
  policies?: readonly Policy[];
}

/** Compares `perNode` under each policy, by the policy's name. Those with identical example sets are fitted once. */
export async function comparePolicies(data: Dataset, options: ComparePoliciesOptions = {}): Promise<Comparison> {
  checkOptions("comparePolicies", options, ["policies", "learner", "encoding", ...COMPARE_OPTIONS]);
  const { learner, encoding } = options;
  const entrants = resolvePolicies(options.policies).map((policy) => {
    return { name: policy.name, classifier: perNode({ policy, learner, encoding }) };
  });
  return runComparison(designOf("comparePolicies", data, options), entrants, options);
}
