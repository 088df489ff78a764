import { atPlace } from "../basics/at-place";
import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import { counted, quoted } from "../basics/wording";
import type { Graph } from "../hierarchy/graph";
import type { Hierarchy, NodeRef } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import { Scores } from "../hierarchy/scores";
import { unionOf } from "../hierarchy/union";
import { settingsOf, type Settings, type SummaryOptions } from "./settings";

/** The true labels, and what is judged against them. */
export interface Sides {
  truth: Labels;
  predicted?: Labels;
  scores?: Scores;
}

/** Y and Z: each row's true and predicted nodes, in ascending order. */
export interface SetPair {
  truth: IndexLists;
  predicted: IndexLists;
}

/** Something that measures share. */
export type Derivation<T> = (cases: Cases) => T;

/** What every measure works on: the sides over one hierarchy, the settings, and the work that measures share. */
export class Cases {
  readonly hierarchy: Hierarchy;
  readonly graph: Graph;
  /** The number of rows. */
  readonly size: number;
  readonly truth: Labels;
  readonly predicted: Labels | undefined;
  readonly scores: Scores | undefined;
  readonly settings: Settings;
  /** 1 for each node that is ignored. */
  readonly isIgnored: Uint8Array;
  /** The other nodes. */
  readonly judged: Int32Array;
  /** The results of `once`. */
  readonly derived = new Map<Derivation<unknown>, unknown>();

  /** In place of options it takes other cases over the same hierarchy, whose settings it then shares. */
  constructor({ truth, predicted, scores }: Sides, options: SummaryOptions | Cases = {}) {
    checkRowCounts({ truth, predicted, scores });
    const rules = options instanceof Cases ? options : rulesOf({ truth, predicted, scores }, options);
    this.settings = rules.settings;
    this.hierarchy = rules.hierarchy;
    this.isIgnored = rules.isIgnored;
    this.judged = rules.judged;
    this.graph = this.hierarchy.graph;
    this.size = truth.size;
    this.truth = truth.over(this.hierarchy);
    this.predicted = predicted?.over(this.hierarchy);
    this.scores = scores?.over(this.hierarchy);
  }

  /** The result of `derive`, which runs only the first time that it is asked for. */
  once<T>(derive: Derivation<T>): T {
    if (!this.derived.has(derive)) this.derived.set(derive, derive(this));
    return this.derived.get(derive) as T;
  }

  withoutIgnored(lists: IndexLists): IndexLists {
    if (this.judged.length === this.graph.size) return lists;
    return IndexLists.build(lists.count, (row) => lists.at(row).filter((node) => this.isIgnored[node] === 0));
  }
}

type Rules = Pick<Cases, "settings" | "hierarchy" | "isIgnored" | "judged">;

function rulesOf({ truth, predicted, scores }: Sides, options: SummaryOptions): Rules {
  const settings = settingsOf(options);
  // The scores' hierarchy goes first, so that the matrix is copied only where it lacks a node.
  const hierarchy = [scores, predicted, truth].flatMap((side) => side?.hierarchy ?? []).reduce((a, b) => unionOf(a, b));
  const isIgnored = ignoredMask(hierarchy, options.ignore);
  return { settings, hierarchy, isIgnored, judged: upTo(isIgnored.length).filter((node) => isIgnored[node] === 0) };
}

export function trueSets(cases: Cases): IndexLists {
  return cases.withoutIgnored(cases.truth.members);
}

/** The sets as they were given, which may lack ancestors. */
export function givenSets(cases: Cases): SetPair {
  return {
    truth: cases.once(trueSets),
    predicted: cases.withoutIgnored(cases.predicted!.members),
  };
}

export function closedSets(cases: Cases): SetPair {
  return {
    truth: cases.withoutIgnored(cases.truth.closed),
    predicted: cases.withoutIgnored(cases.predicted!.closed),
  };
}

/** The most specific nodes that are left once the ignored ones are gone. */
export function specificSets(cases: Cases): SetPair {
  const { graph, judged, size } = cases;
  if (judged.length === graph.size) {
    return { truth: cases.truth.specific, predicted: cases.predicted!.specific };
  }
  const lowest = (lists: IndexLists): IndexLists => IndexLists.build(size, (row) => graph.mostSpecific(lists.at(row)));
  const { truth, predicted } = cases.once(closedSets);
  return { truth: lowest(truth), predicted: lowest(predicted) };
}

export function checkLabels(caller: string, role: string, value: unknown): void {
  if (value instanceof Labels) return;
  const [got, wayOut] =
    value instanceof Scores
      ? ["Scores", "A decoder turns them into labels."]
      : [quoted(value), "Use `data.labels`, `model.predict(data)` or `labels(hierarchy, rows)`."];
  throw new Error(`${caller} needs Labels as ${role}, but got ${got}. ${wayOut}`);
}

export function ignoredMask(hierarchy: Hierarchy, ignore: readonly NodeRef[] = []): Uint8Array {
  if (!Array.isArray(ignore)) throw new Error(`ignore must be an array of nodes, but is ${quoted(ignore)}.`);
  const mask = new Uint8Array(hierarchy.nodes.length);
  atPlace("ignore", () => ignore.forEach((node) => (mask[hierarchy.indexOf(node)] = 1)));
  if (!mask.includes(0)) throw new Error("No node is left to judge. Leave at least one out of `ignore`.");
  return mask;
}

function checkRowCounts({ truth, predicted, scores }: Sides): void {
  for (const [name, side] of Object.entries({ predictions: predicted, scores })) {
    if (side && side.size !== truth.size) {
      throw new Error(
        `The truth has ${counted(truth.size, "row")}, but the ${name} have ${counted(side.size, "row")}. ` +
          "Give both for the same rows, in the same order.",
      );
    }
  }
  if (truth.size === 0) throw new Error("There are no rows to judge. A measure needs at least one.");
}
