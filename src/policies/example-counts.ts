import { checkOptions } from "../basics/checks";
import { counted, grouped, quoted } from "../basics/wording";
import { atOnce } from "../basics/work";
import { checkDataset, type Dataset } from "../data/dataset";
import type { Hierarchy, NodeRef } from "../hierarchy/hierarchy";
import { Table } from "../tables/table";
import type { Policy } from "./definitions";
import { Evaluator } from "./evaluator";
import { keepsNearest, narrowing, type Narrowing, type NegativesOptions } from "./nearest";
import { resolvePolicies, resolvePolicy } from "./resolve";

/** The rows that a policy gives a node, as positions in the data. These are the literal sets, with no fallback. */
export function exampleSets(
  data: Dataset,
  node: NodeRef,
  policy: Policy,
  options: NegativesOptions = {},
): { positive: number[]; negative: number[] } {
  checkDataset("exampleSets", data);
  checkOptions("exampleSets", options, ["negatives"]);
  const all = Evaluator.overRows(data.labels).examples(resolvePolicy(policy), data.hierarchy.indexOf(node));
  const { positive, negative } = narrowingFor(data, options)(all);
  return { positive: Array.from(positive.toArray()), negative: Array.from(negative.toArray()) };
}

export interface ExampleCount {
  node: string;
  policy: string;
  positive: number;
  negative: number;
  /** Labelled rows that are neither. */
  unused: number;
}

/** How many rows each policy gives each node, with no fallback. It is shown with a column for each policy. */
export function exampleCounts(
  data: Dataset,
  options: {
    /** The nodes to count for, all by default. */
    nodes?: readonly NodeRef[];
    /** The policies to show, all seven by default. */
    policies?: readonly Policy[];
  } & NegativesOptions = {},
): Table<ExampleCount> {
  checkDataset("exampleCounts", data);
  checkOptions("exampleCounts", options, ["nodes", "policies", "negatives"]);
  const { hierarchy } = data;
  const { nodes = hierarchy.nodes } = options;
  if (!Array.isArray(nodes)) throw new Error(`nodes must be an array of nodes, but is ${quoted(nodes)}.`);
  const policies = resolvePolicies(options.policies);
  const evaluator = Evaluator.overRows(data.labels);
  const narrow = narrowingFor(data, options);
  const labelled = evaluator.all.size;
  const rows = [...new Set(nodes.map((node) => hierarchy.indexOf(node)))].flatMap((node) =>
    policies.map((policy) => {
      const sets = narrow(evaluator.examples(policy, node));
      const [positive, negative] = [sets.positive.size, sets.negative.size];
      const unused = labelled - positive - negative;
      return { node: hierarchy.nodes[node], policy: policy.name, positive, negative, unused };
    }),
  );
  return new Table(rows, {
    title: `Positive / negative examples, of ${counted(labelled, "row")}`,
    columns: ["node", "policy", "positive", "negative", "unused"],
    shownAs: (shown) => byPolicy(hierarchy, shown),
  });
}

function narrowingFor(data: Dataset, options: NegativesOptions): Narrowing {
  return keepsNearest(options) ? atOnce(narrowing(data)) : (examples) => examples;
}

function byPolicy(hierarchy: Hierarchy, counts: ExampleCount[]): Table {
  const policies = [...new Set(counts.map(({ policy }) => policy))];
  const rows = new Map<string, Record<string, string>>();
  for (const { node, policy, positive, negative } of counts) {
    if (!rows.has(node)) rows.set(node, { node: hierarchy.caption(hierarchy.indexOf(node)) });
    // Keyed by position, since a user's policy may have any name.
    rows.get(node)![policies.indexOf(policy)] = `${grouped(positive)} / ${grouped(negative)}`;
  }
  const columns = ["node", ...policies.map((heading, position) => ({ name: String(position), heading }))];
  return new Table([...rows.values()], { columns });
}
