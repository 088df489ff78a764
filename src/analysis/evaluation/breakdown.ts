import type { Row } from "../../basics/row";
import { givenSets, type Cases } from "../../measures/cases";
import { tallyPools } from "../../measures/scores/pooled";
import { f1 } from "../../measures/sets/flat";
import { chargedNodes, firstMisses, nodeCosts } from "../../measures/sets/h-loss";
import { outcomes } from "../../measures/sets/outcomes";
import { meanOverRows, orNull } from "../../measures/statistic";
import type { NodeTraining } from "../../model/record";
import { Table } from "../../tables/table";
import type { Origin } from "./method";

/** Shown with decimals even where every value is 0 or 1, so that the columns agree. */
const FRACTIONS = ["accuracy", "precision", "recall", "f1", "averagePrecision", "rocAuc", "blocking", "hLoss", "share"];

/** @internal */
export function columnOf(name: string): { name: string; digits?: number } {
  return FRACTIONS.includes(name) ? { name, digits: 3 } : { name };
}

/** The measures of one node, or of a level's nodes pooled. An undefined value is null. */
export interface NodeMeasures {
  /** The true (row, node) pairs. */
  support: number;
  /** The predicted ones. */
  predicted: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  averagePrecision: number | null;
  rocAuc: number | null;
  /** The share of the true pairs that were already lost at an ancestor. */
  blocking: number | null;
  /** Its part of the H-loss. The parts sum to the whole. */
  hLoss: number;
  trainPositives: number | null;
  trainNegatives: number | null;
}

export interface NodeRow extends NodeMeasures {
  /** The id. */
  node: string;
  name: string;
  depth: number;
  /** What was unusual in its training. */
  note: string | null;
}

export interface LevelRow extends NodeMeasures {
  /** 1 for the top nodes. */
  level: number;
  nodes: number;
  /** Of the rows whose truth reaches this level, the share with exactly the right nodes at it. */
  accuracy: number | null;
}

export function nodeTable(cases: Cases, { training }: Origin): Table<NodeRow> {
  const { hierarchy, graph, judged } = cases;
  const measured = measurePools(cases, training, Int32Array.from(hierarchy.nodes.keys()), graph.size);
  const rows = Array.from(judged, (node): NodeRow => {
    const id = hierarchy.nodes[node];
    const note = training && trainedOn(training, id).note;
    return { node: id, name: hierarchy.names[node], depth: graph.depths[node], ...measured[node], note };
  });
  // A name that ends its id would only widen the table.
  const namesTell = rows.some(({ node, name }) => !node.endsWith(name));
  const columns = Object.keys(rows[0]).filter((column) => column !== "name" || namesTell);
  return tableOf(rows, columns, "Measures by node", lacking(cases, training));
}

export function levelTable(cases: Cases, { training }: Origin): Table<LevelRow> {
  const { depths, height } = cases.graph;
  const nodes = new Int32Array(height + 1);
  for (const node of cases.judged) nodes[depths[node]]++;
  const rows = measurePools(cases, training, depths, height + 1).flatMap((measures, level): LevelRow[] =>
    nodes[level] === 0 ? [] : [{ level, nodes: nodes[level], accuracy: accuracyAt(cases, level), ...measures }],
  );
  return tableOf(rows, Object.keys(rows[0]), "Measures by level", lacking(cases, training));
}

/** The columns that this report cannot fill. */
function lacking({ scores }: Cases, training: Origin["training"]): string[] {
  return [
    ...(scores ? [] : ["averagePrecision", "rocAuc"]),
    ...(training ? [] : ["trainPositives", "trainNegatives", "note"]),
  ];
}

/** Programs get every column. Readers are spared the hidden ones. */
function tableOf<R>(rows: R[], names: string[], title: string, hidden: string[]): Table<R> {
  const columns = names.map(columnOf);
  const shown = columns.filter(({ name }) => !hidden.includes(name));
  return new Table(rows, { columns, title, shownAs: (kept) => new Table(kept as Row[], { columns: shown }) });
}

function measurePools(cases: Cases, training: Origin["training"], poolOf: Int32Array, count: number): NodeMeasures[] {
  const pooled = (valueOf: (node: number) => number): Float64Array => {
    const totals = new Float64Array(count);
    for (const node of cases.judged) totals[poolOf[node]] += valueOf(node);
    return totals;
  };
  const lists = cases.once(outcomes);
  const [found, missed, extra, ownMisses] = [lists.found, lists.missed, lists.extra, cases.once(firstMisses)]
    .map((list) => list.itemCounts(cases.graph.size))
    .map((rows) => pooled((node) => rows[node]));
  const [charges, costs] = [cases.once(chargedNodes).itemCounts(cases.graph.size), cases.once(nodeCosts)];
  const losses = pooled((node) => (charges[node] * costs[node]) / cases.size);
  const [positives, negatives] = (["positives", "negatives"] as const).map(
    (side) => training && pooled((node) => trainedOn(training, cases.hierarchy.nodes[node])[side]),
  );
  const tallies = cases.scores && tallyPools(cases, poolOf, count);

  return Array.from({ length: count }, (_, pool) => {
    const [support, predicted] = [found[pool] + missed[pool], found[pool] + extra[pool]];
    const { averagePrecision = NaN, rocAuc = NaN } = tallies?.[pool].areas() ?? {};
    return {
      support,
      predicted,
      precision: orNull(found[pool] / predicted),
      recall: orNull(found[pool] / support),
      f1: orNull(f1(found[pool], missed[pool], extra[pool])),
      averagePrecision: orNull(averagePrecision),
      rocAuc: orNull(rocAuc),
      blocking: orNull((missed[pool] - ownMisses[pool]) / support),
      hLoss: losses[pool],
      trainPositives: positives?.[pool] ?? null,
      trainNegatives: negatives?.[pool] ?? null,
    };
  });
}

function trainedOn(training: ReadonlyMap<string, NodeTraining>, id: string): NodeTraining {
  return training.get(id) ?? { positives: 0, negatives: 0, fallback: null, note: "unknown to the model" };
}

function accuracyAt(cases: Cases, level: number): number | null {
  const { truth } = cases.once(givenSets);
  const { missed, extra } = cases.once(outcomes);
  const reaches = ({ starts, items }: typeof truth, row: number): boolean => {
    for (let k = starts[row]; k < starts[row + 1]; k++) if (cases.graph.depths[items[k]] === level) return true;
    return false;
  };
  const rightAt = (row: number): number => Number(!reaches(missed, row) && !reaches(extra, row));
  return orNull(meanOverRows(cases.size, (row) => (reaches(truth, row) ? rightAt(row) : NaN)).over());
}
