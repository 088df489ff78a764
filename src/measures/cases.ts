import { isGeneratorObject } from "node:util/types";
import { atPlace } from "../basics/at-place";
import type { IndexLists } from "../basics/index-lists";
import { counted, quoted } from "../basics/wording";
import { atOnce, type Work } from "../basics/work";
import type { Graph } from "../hierarchy/graph";
import type { Hierarchy, NodeRef } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import { listsInSteps } from "../hierarchy/lists-in-steps";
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

/** Something that measures share. If it takes a pass over the scores, or a walk for each row, it is `Work`. */
type Derivation<T> = (cases: Cases) => Work<T> | T;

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
  readonly #derived = new Map<unknown, unknown>();

  constructor({ truth, predicted, scores }: Sides, options: SummaryOptions = {}) {
    this.settings = settingsOf(options);
    checkRowCounts({ truth, predicted, scores });
    // The scores' hierarchy goes first, so that the matrix is copied only where it lacks a node.
    this.hierarchy = [scores, predicted, truth]
      .flatMap((side) => side?.hierarchy ?? [])
      .reduce((a, b) => unionOf(a, b));
    this.graph = this.hierarchy.graph;
    this.size = truth.size;
    this.isIgnored = ignoredMask(this.hierarchy, options.ignore);
    this.judged = Int32Array.from(this.isIgnored.keys()).filter((node) => this.isIgnored[node] === 0);
    this.truth = truth.over(this.hierarchy);
    this.predicted = predicted?.over(this.hierarchy);
    this.scores = scores?.over(this.hierarchy);
  }

  /** The result of `derive`, which runs only the first time that it is asked for. */
  once<T>(derive: Derivation<T>): T {
    return this.#derived.has(derive) ? (this.#derived.get(derive) as T) : atOnce(this.onceInSteps(derive));
  }

  *onceInSteps<T>(derive: Derivation<T>): Work<T> {
    if (!this.#derived.has(derive)) {
      const result = derive(this);
      this.#derived.set(derive, isGeneratorObject(result) ? yield* result as Work<T> : result);
    }
    return this.#derived.get(derive) as T;
  }

  *withoutIgnored(lists: IndexLists): Work<IndexLists> {
    if (this.judged.length === this.graph.size) return lists;
    return yield* listsInSteps(lists.count, (row) => lists.at(row).filter((node) => this.isIgnored[node] === 0));
  }
}

export function* trueSets(cases: Cases): Work<IndexLists> {
  return yield* cases.withoutIgnored(yield* cases.truth.membersInSteps());
}

/** The sets as they were given, which may lack ancestors. */
export function* givenSets(cases: Cases): Work<SetPair> {
  return {
    truth: yield* cases.onceInSteps(trueSets),
    predicted: yield* cases.withoutIgnored(yield* cases.predicted!.membersInSteps()),
  };
}

export function* closedSets(cases: Cases): Work<SetPair> {
  return {
    truth: yield* cases.withoutIgnored(yield* cases.truth.closedInSteps()),
    predicted: yield* cases.withoutIgnored(yield* cases.predicted!.closedInSteps()),
  };
}

/** The most specific nodes that are left once the ignored ones are gone. */
export function* specificSets(cases: Cases): Work<SetPair> {
  const { graph, judged, size } = cases;
  if (judged.length === graph.size) {
    return { truth: yield* cases.truth.specificInSteps(), predicted: yield* cases.predicted!.specificInSteps() };
  }
  const lowest = (lists: IndexLists): Work<IndexLists> =>
    listsInSteps(size, (row) => graph.mostSpecific(lists.at(row)));
  const { truth, predicted } = yield* cases.onceInSteps(closedSets);
  return { truth: yield* lowest(truth), predicted: yield* lowest(predicted) };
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
  atPlace(
    () => "ignore",
    () => ignore.forEach((node) => (mask[hierarchy.indexOf(node)] = 1)),
  );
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
