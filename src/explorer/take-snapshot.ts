import { Comparison } from "../analysis/comparison/comparison";
import { differenceText } from "../analysis/comparison/overview";
import type { NodeMeasures } from "../analysis/evaluation/breakdown";
import { checkSameRows, type Report } from "../analysis/evaluation/report";
import { counted } from "../basics/wording";
import type { Dataset } from "../data/dataset";
import { columnNames } from "../features/encoder";
import { HARM } from "../figures/style/colours";
import { nodeMeasure } from "../figures/style/node-measures";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { describeShape } from "../hierarchy/outline";
import { measureNamed } from "../measures/catalogue";
import type { MeasureName } from "../measures/metrics";
import type { Table } from "../tables/table";
import { speakerOf, strongestColumns } from "../training/explain/strongest";
import type { Model } from "../training/model";
import { mistakesOf } from "./mistakes";
import { sampleOf, shortCell } from "./sample";
import type { Features, Measure, Result, Snapshot } from "./snapshot";

export interface ExploreOptions {
  /** The rows that were judged. A sample of them is shown, and is then held in the notebook or the saved file. */
  data?: Dataset;
  /** The training rows, to count how many each policy gives a node. Only counts of their labels are kept. */
  train?: Dataset;
  /** The model that was judged, to show each node's strongest features. */
  model?: Model;
  /** Rows whose labels may be wrong, from `suspectLabels`. It lists the first 1,000 whose doubt is above 0.5. */
  suspects?: Table<{ row: number; given: string; suggested: string; doubt: number; text?: string | null }>;
}

const NODE_MEANINGS: Record<keyof NodeMeasures, string> = {
  f1: "Precision and recall in one number. 1 is perfect.",
  precision: "Of the rows given this node, the share that belong to it.",
  recall: "Of the rows that belong to this node, the share that were given it.",
  averagePrecision: "How well the scores put this node's rows first. 1 is perfect.",
  rocAuc: "The chance that a row of this node outscores another row. 0.5 is guessing.",
  blocking: "The share of this node's rows that were already lost at an ancestor.",
  hLoss: "This node's part of the H-loss, which charges only the first mistake on a path.",
  support: "The rows that belong to this node or to one below it.",
  predicted: "The rows that were given this node or one below it.",
  trainPositives: "The training rows that were examples of this node.",
  trainNegatives: "The training rows that were examples against this node.",
};

const OWN_MISTAKES: Measure = {
  name: "ownMistakes",
  title: "Own mistakes",
  meaning: "The rows that first went wrong at this node: every ancestor was right.",
  better: "lower",
  isShare: false,
  ramp: HARM,
};

const OVERALL_MEANINGS: Partial<Record<MeasureName, string>> = {
  hierarchicalF: "Gives credit for the part of a path that is right. 1 is perfect.",
  subsetAccuracy: "The share of rows whose answer is exactly right.",
  macroF1: "The mean F1 of the nodes, so rare ones count as much as common ones.",
};

const MOST_LISTED = 8;
/** The F1 of a node with fewer rows is mostly chance. */
const LEAST_SUPPORT = 5;
/** Shared among the nodes, to bound the size. */
const MOST_WEIGHTS = 100_000;
const MOST_SUSPECTS = 1000;

export function takeSnapshot(source: Report | Comparison, { data, train, model, suspects }: ExploreOptions): Snapshot {
  const entrants =
    source instanceof Comparison
      ? source.differences().rows.map((row, place) => ({
          name: row.classifier,
          report: source.reports[row.classifier],
          versusBest: differenceText(row, place === 0),
          overall: source.summary.rows.find(({ classifier }) => classifier === row.classifier)!,
        }))
      : [{ name: "", report: source, versusBest: null, overall: source.summary }];
  const reports = entrants.map(({ report }) => report);
  const [{ hierarchy, size }] = reports;
  if (data) checkSameRows(reports[0], data);

  const headlines = new Set([...(source instanceof Comparison ? [source.measure] : []), ...keysOf(OVERALL_MEANINGS)]);
  const results = entrants.map(({ name, report, versusBest, overall }): Result => {
    const titled = [...headlines].flatMap((measure) => {
      const [{ title }, value] = [measureNamed(measure), overall[measure]];
      return value === null ? [] : { title, meaning: OVERALL_MEANINGS[measure] ?? "It picked the best.", value };
    });
    return { name, versusBest, overall: titled, ...nodeResults(report) };
  });
  const [first, ...others] = keysOf(NODE_MEANINGS).map((name) => ({
    ...nodeMeasure(name),
    meaning: NODE_MEANINGS[name],
  }));
  const measures = [first, OWN_MISTAKES, ...others].filter(({ name }) => results.some(({ values }) => name in values));
  return {
    description: `${source instanceof Comparison ? source.description : counted(size, "row")}; ${describeShape(hierarchy.graph)}`,
    ids: hierarchy.nodes,
    names: hierarchy.names.map((name, node) => (name === hierarchy.nodes[node] ? "" : name)),
    parents: hierarchy.nodes.map((_, node) => [...hierarchy.graph.parents.at(node)]),
    measures,
    results,
    training: train ? trainingOf(train, hierarchy) : null,
    features: model ? featuresOf(model, hierarchy) : null,
    sample: data ? sampleOf(reports, data) : null,
    suspects: suspects ? suspectsOf(suspects, hierarchy) : [],
  };
}

function keysOf<T extends object>(record: T): (keyof T)[] {
  return Object.keys(record) as (keyof T)[];
}

function nodeResults(report: Report): Omit<Result, "name" | "versusBest" | "overall"> {
  const { hierarchy, cases } = report;
  const mistakes = mistakesOf(report);
  const own = mistakes.misses.own.map((misses, node) => misses + mistakes.falseAlarms.own[node]);
  const values: Result["values"] = { ownMistakes: own.map((count, node) => (cases.isIgnored[node] ? null : count)) };
  const notes: Result["notes"] = {};
  for (const node of own.keys()) if (cases.isIgnored[node]) notes[node] = "ignored";
  for (const row of report.nodes.rows) {
    const node = hierarchy.indexOfId(row.node)!;
    if (row.note) notes[node] = row.note;
    for (const name of keysOf(NODE_MEANINGS)) {
      const value = row[name];
      if (value === null) continue;
      values[name] ??= own.map(() => null);
      values[name][node] = Number.isInteger(value) ? value : Number(value.toPrecision(6));
    }
  }

  const judged = Array.from(cases.judged);
  const [support, f1] = [values.support, values.f1 ?? []] as number[][];
  const leastSupport = judged.some((node) => support[node] >= LEAST_SUPPORT) ? LEAST_SUPPORT : 1;
  // In a chain of nodes with the same rows and results, the lowest stands for all.
  const repeatsChild = (node: number): boolean =>
    cases.graph.children.at(node).some((child) => support[child] === support[node] && f1[child] === f1[node]);
  const weak = judged.filter((node) => support[node] >= leastSupport && f1[node] < 1 && !repeatsChild(node));
  weak.sort((a, b) => f1[a] - f1[b] || support[b] - support[a]);
  const costly = judged.filter((node) => own[node] > 0).sort((a, b) => own[b] - own[a]);
  return {
    ...mistakes,
    values,
    notes,
    costliest: costly.slice(0, MOST_LISTED),
    weakest: { nodes: weak.slice(0, MOST_LISTED), leastSupport },
  };
}

/** A label that the report's hierarchy lacks counts for its nearest ancestors there. */
function trainingOf({ labels, hierarchy: own }: Dataset, hierarchy: Hierarchy): Snapshot["training"] {
  const moved = own.nodes.map((id) => hierarchy.indexOfId(id));
  const distinct = new Map<string, { row: number; rows: number }>();
  for (let row = 0; row < labels.size; row++) {
    const key = labels.specific.at(row).join();
    if (!distinct.has(key)) distinct.set(key, { row, rows: 0 });
    distinct.get(key)!.rows++;
  }
  const sets = Array.from(distinct.values(), ({ row }) => {
    const known = [...own.graph.withAncestors(labels.specific.at(row))].flatMap((node) => moved[node] ?? []);
    return [...hierarchy.graph.mostSpecific(known)];
  });
  if (sets.every((set) => set.length === 0)) {
    throw new Error(
      "No row of train has a label in the report's hierarchy. Give the rows that the model was fitted on.",
    );
  }
  return { sets, rows: Array.from(distinct.values(), ({ rows }) => rows) };
}

/** The nodes of a suspect's label, which joins several by "; ". Null if the hierarchy lacks one. */
export function nodesIn(label: string, hierarchy: Hierarchy): number[] | null {
  const ids = hierarchy.indexOfId(label) === undefined ? label.split("; ") : [label];
  const nodes = ids.flatMap((id) => hierarchy.indexOfId(id) ?? []);
  return nodes.length === ids.length ? nodes : null;
}

function suspectsOf({ rows }: NonNullable<ExploreOptions["suspects"]>, hierarchy: Hierarchy): Snapshot["suspects"] {
  const nodeOr = (label: string): number[] | string => nodesIn(label, hierarchy) ?? label;
  const doubted = rows.filter(({ given, suggested, doubt }) => doubt > 0.5 && given !== suggested);
  return doubted.slice(0, MOST_SUSPECTS).map(({ row, text, given, suggested, doubt }) => ({
    ...{ row, text: shortCell(text ?? null), doubt: Number(doubt.toPrecision(4)) },
    ...{ given: nodeOr(given), suggested: nodeOr(suggested) },
  }));
}

function featuresOf(model: Model, hierarchy: Hierarchy): Features | null {
  const top = Math.max(2, Math.min(8, Math.floor(MOST_WEIGHTS / 2 / hierarchy.nodes.length)));
  const { scorer } = speakerOf(model.scorer);
  const positions = new Map<number, number>();
  const weights = hierarchy.nodes.map((id) => {
    const node = model.hierarchy.indexOfId(id);
    return (node === undefined ? [] : strongestColumns(scorer, node, top)).map(
      ({ column, weight }): [number, number] => {
        if (!positions.has(column)) positions.set(column, positions.size);
        return [positions.get(column)!, Number(weight.toPrecision(3))];
      },
    );
  });
  if (positions.size === 0) return null;
  const names = columnNames(scorer.state.encoder);
  const areShares = scorer.form!.importances !== undefined;
  return { names: Array.from(positions.keys(), (column) => names[column]), weights, areShares };
}
