/** One kind of trouble, with every node or row that has it. */
export interface Finding {
  finding:
    | "no label"
    | "no positives"
    | "few positives"
    | "extreme imbalance"
    | "only children"
    | "conflicting labels"
    | "shared rows"
    | "shared groups"
    | "unseen classes";
  /** How many nodes have it or, if it concerns rows, how many rows. */
  count: number;
  /** Ids, the worst first. */
  nodes: string[];
  /** Positions from 0: in the test set for what is shared, and otherwise in the training set. */
  rows: number[];
  /** What was found, with examples. */
  detail: string;
  advice: string;
}

/** @internal The examples that a detail names. */
export const EXAMPLES = 3;

/** @internal Nothing, if no node or row has the trouble. */
export function found(
  finding: Finding["finding"],
  { nodes = [], rows = [] }: { nodes?: string[]; rows?: number[] },
  detail: string,
  advice: string,
): Finding[] {
  const count = nodes.length + rows.length;
  return count === 0 ? [] : [{ finding, count, nodes, rows, detail, advice }];
}
