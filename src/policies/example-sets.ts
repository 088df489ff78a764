import { refuseOptions } from "../basics/checks";
import { checkDataset, type Dataset } from "../data/dataset";
import type { NodeRef } from "../hierarchy/hierarchy";
import type { Policy } from "./definitions";
import { Evaluator } from "./evaluator";
import { resolvePolicy } from "./resolve";

/** The rows that a policy gives a node, as positions in the data. These are the literal sets, with no fallback. */
export function exampleSets(data: Dataset, node: NodeRef, policy: Policy): { positive: number[]; negative: number[] } {
  refuseOptions("exampleSets", arguments[3]);
  checkDataset("exampleSets", data);
  const rows = Evaluator.overRows(data.labels).examples(resolvePolicy(policy), data.hierarchy.indexOf(node));
  return { positive: Array.from(rows.positive.toArray()), negative: Array.from(rows.negative.toArray()) };
}
