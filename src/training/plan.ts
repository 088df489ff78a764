import { IndexLists } from "../basics/index-lists";
import type { Checkpoint, Work } from "../basics/work";
import type { Dataset } from "../data/dataset";
import { sharesApart } from "../decoders/one-node";
import type { Encoder } from "../features/encoder";
import type { Labels } from "../hierarchy/labels";
import type { Learner } from "../learners/learner";
import type { Output, Task } from "../learners/task";
import { positionsIn } from "../matrix/rows";
import type { FittedLearner, Form } from "../model/forms/form";
import type { NodeTraining } from "../model/record";
import { CERTAIN, ESTIMATES, type Wiring, type Estimates } from "../model/wiring";
import type { Encoded } from "./training-data";

/** What an approach decides from the labels alone. */
export interface Plan {
  tasks: Task[];
  wiring: Wiring;
  /** Its counts leave out the taxonomy's words. */
  nodeTraining: NodeTraining[];
  /** What was unusual, once for each node that it is true of: "had no negatives (output 1)". */
  exceptions: string[];
  warnings: string[];
}

export interface Approach {
  /** A short sentence. */
  summary: string;
  /** The rest that a paper must state, as sentences. */
  details: readonly string[];
  /**
   * Every row has a label. The first `labelled` are the user's, and the rest are the taxonomy's words.
   * A plan that takes a pass over the rows for each node is `Work`, so that it can be stopped.
   */
  plan(data: Dataset, labelled: number): Plan | Work<Plan>;
  /** For an approach that fits its plan itself, since a learner knows neither the hierarchy nor the columns. */
  learn?(lesson: Lesson): Promise<Learnt>;
}

export interface Lesson {
  rows: Dataset;
  /** How many of the rows are the user's. The taxonomy's words come after them. */
  labelled: number;
  encoded: Encoded;
  plan: Plan;
  checkpoint: Checkpoint;
  /** Fits any tasks, with the classifier's learner unless one is given. `share` is their part of the progress. */
  fit: (tasks: Task[], share: number, learner?: Learner) => Promise<Learnt>;
}

export interface Learnt {
  encoder: Encoder;
  fitted: FittedLearner;
  form: Form;
  /** In words that a paper can use. */
  learner: string;
  /** The outputs whose fit stopped before it converged. */
  unconverged: number[];
}

/** An output, and the node that reads it: none for a softmax class such as "stops here". */
export type NodeOutput = Output & { node: number | null };

type Counts = Pick<NodeTraining, "positives" | "negatives">;

export class PlanBuilder {
  readonly warnings: string[] = [];
  readonly #labels: Labels;
  readonly #tasks: Task[] = [];
  readonly #readings: number[][];
  readonly #estimates: Uint8Array;
  readonly #constants: Float64Array;
  /** By node: all the rows that it trains on, and those of them that are the user's. */
  readonly #training: { all: Counts; own: Counts; fallback: string | null }[];
  #outputCount = 0;

  constructor(
    labels: Labels,
    estimates: Estimates,
    private readonly labelled: number = labels.size,
  ) {
    const { size } = labels.hierarchy.graph;
    this.#labels = labels;
    this.#readings = Array.from({ length: size }, () => []);
    this.#estimates = new Uint8Array(size).fill(ESTIMATES.indexOf(estimates));
    this.#constants = new Float64Array(size);
    const none = { positives: 0, negatives: 0 };
    this.#training = Array.from({ length: size }, () => ({ all: none, own: none, fallback: null }));
  }

  addTask(rows: Int32Array, link: Task["link"], outputs: readonly NodeOutput[]): void {
    if (outputs.length === 0) return;
    outputs.forEach(({ node }, i) => node !== null && this.#readings[node].push(this.#outputCount + i));
    this.#outputCount += outputs.length;
    this.#tasks.push({ rows, link, outputs: outputs.map(({ positive, unused }) => ({ positive, unused })) });
  }

  addCertain(node: number): void {
    this.#readings[node].push(CERTAIN);
  }

  setConstant(node: number, output: number): void {
    this.#constants[node] = output;
  }

  fallBack(node: number, policy: string, estimates: Estimates): void {
    this.#estimates[node] = ESTIMATES.indexOf(estimates);
    this.#training[node].fallback = policy;
  }

  /** A node that is trained once for each parent keeps its largest counts. */
  count(node: number, all: Counts, own: Counts = all): void {
    const training = this.#training[node];
    training.all = { positives: all.positives, negatives: Math.max(training.all.negatives, all.negatives) };
    training.own = { positives: own.positives, negatives: Math.max(training.own.negatives, own.negatives) };
  }

  /** `count`, for a node that sets the `positive` ones of some rows against the others. Both lists ascend. */
  countAmong(node: number, positive: Int32Array, rows: Int32Array): void {
    const counts = (sizeOf: (list: Int32Array) => number): Counts => ({
      positives: sizeOf(positive),
      negatives: sizeOf(rows) - sizeOf(positive),
    });
    const length = (list: Int32Array): number => list.length;
    const beforeWords = (list: Int32Array): number =>
      list.at(-1)! >= this.labelled ? positionsIn(list, Int32Array.of(this.labelled))[0] : list.length;
    this.count(node, counts(length), counts(beforeWords));
  }

  /** `rowsUnder` counts the rows at or below each node. Where it is known, it spares a walk from every row. */
  build(rowsUnder?: Int32Array): Plan {
    const { hierarchy, specific, hasSeveral } = this.#labels;
    const [stops, reached] = [new Uint8Array(hierarchy.graph.size), new Uint8Array(hierarchy.graph.size)];
    for (let k = 0; k < specific.items.length; k++) stops[specific.items[k]] = reached[specific.items[k]] = 1;
    const { parents } = hierarchy.graph;
    for (let node = reached.length - 1; node >= 0; node--) {
      if (reached[node])
        for (let k = parents.starts[node]; k < parents.starts[node + 1]; k++) reached[parents.items[k]] = 1;
    }
    const { starts, items: readings } = IndexLists.from(this.#readings);
    const [estimates, constants] = [this.#estimates, this.#constants];
    const mayOverlap = hasSeveral || !hierarchy.graph.isTree;
    const overlap = mayOverlap && { apart: sharesApart(hierarchy.graph, specific, undefined, rowsUnder) };
    return {
      tasks: this.#tasks,
      wiring: { estimates, starts, readings, constants, reached, stops, several: hasSeveral, ...overlap },
      nodeTraining: this.#training.map(({ all, own, fallback }, node) => {
        const isSummed = reached[node] === 1 && ESTIMATES[estimates[node]] === "exact";
        const note =
          noteOn(all, fallback, isSummed) ?? (own.positives === 0 ? "learnt from the taxonomy's words alone" : null);
        return { positives: own.positives, negatives: own.negatives, fallback, note };
      }),
      exceptions: this.#exceptions(),
      warnings: this.warnings,
    };
  }

  #exceptions(): string[] {
    const exceptions: string[] = [];
    this.#training.forEach(({ all, fallback }) => {
      if (fallback !== null) exceptions.push(`fell back to the ${fallback} policy`);
      if (all.positives === 0) exceptions.push("had no positives (output 0)");
      else if (all.negatives === 0) exceptions.push("had no negatives (output 1)");
    });
    return exceptions;
  }
}

/** A node whose score is summed from those below it is learnt well enough without positives of its own. */
function noteOn({ positives, negatives }: Counts, fallback: string | null, isSummed: boolean): string | null {
  const none = isSummed ? "no row stops here, so it is scored from the nodes below it" : "no positives";
  const lack = positives === 0 ? none : negatives === 0 ? "no negatives" : null;
  return fallback === null ? lack : [`fell back to ${fallback}`, lack].filter(Boolean).join("; ");
}
