import { checkOptions } from "../basics/checks";
import { checkHierarchy, type Hierarchy, type NodeRef } from "../hierarchy/hierarchy";
import { Table } from "../tables/table";
import { classSets } from "./class-sets";
import type { Policy } from "./definitions";
import { resolvePolicies } from "./resolve";

export interface PolicyRow {
  policy: string;
  positive: string[];
  negative: string[];
}

/** For each policy, the classes whose rows are a node's positives and negatives. The rows hold ids. */
export function policyTable(
  hierarchy: Hierarchy,
  node: NodeRef,
  options: {
    /** The policies to show, all seven by default. */
    policies?: readonly Policy[];
  } = {},
): Table<PolicyRow> {
  checkHierarchy("policyTable", hierarchy);
  checkOptions("policyTable", options, ["policies"]);
  const index = hierarchy.indexOf(node);
  const rows = resolvePolicies(options.policies).map((policy) => {
    const { positive, negative } = classSets(hierarchy, index, policy);
    return { policy: policy.name, positive: hierarchy.idsOf(positive), negative: hierarchy.idsOf(negative) };
  });
  const captions = (ids: string[]): string[] => ids.map((id) => hierarchy.caption(hierarchy.indexOf(id)));
  return new Table(rows, {
    title: `The classes that train ${hierarchy.caption(index)}`,
    columns: [
      "policy",
      { name: "positive", show: (row) => captions(row.positive) },
      { name: "negative", show: (row) => captions(row.negative) },
    ],
  });
}
