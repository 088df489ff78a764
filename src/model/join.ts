import { IndexLists } from "../basics/index-lists";
import { sum, upTo } from "../basics/numbers";
import type { Graph } from "../hierarchy/graph";
import { calibrated, type Calibration } from "./calibration";
import type { Shortlist } from "./forms/form";
import { ESTIMATES, CERTAIN, type Wiring } from "./wiring";

type Outputs = Float32Array | Float64Array;

const EXACT = ESTIMATES.indexOf("exact");
const CONDITIONAL = ESTIMATES.indexOf("conditional");

/** Turns one row of a learner's outputs into scores that never exceed a parent's. */
export class Joiner {
  /** Whether siblings divide their parent's score. In a DAG, or with several labels, one row can lie under two of them. */
  readonly siblingsShare: boolean;
  readonly #graph: Graph;
  readonly #wiring: Wiring;
  /** For each node whose output is exact: the nodes that it counts towards. Null if there is no such node. */
  readonly #countsTowards: IndexLists | null;
  /** Whether every output is exact and a row has one path, so that a score is a plain sum over a subtree. */
  readonly #onlyAddsUp: boolean;
  /** For each node, the one output that it reads. Negative for the few that read none or several. */
  readonly #soleOutputs: Int32Array;
  #listing: Listing | undefined;

  constructor(graph: Graph, wiring: Wiring) {
    this.#graph = graph;
    this.#wiring = wiring;
    this.siblingsShare = graph.isTree && !wiring.several;
    const { estimates, starts, readings } = wiring;
    this.#soleOutputs = upTo(graph.size).map((node) =>
      starts[node + 1] - starts[node] === 1 ? readings[starts[node]] : -1,
    );
    this.#onlyAddsUp = this.siblingsShare && estimates.every((estimate) => estimate === EXACT);
    const towards = (node: number): ArrayLike<number> =>
      estimates[node] === EXACT && starts[node] < starts[node + 1] ? graph.withAncestors([node]) : [];
    this.#countsTowards = estimates.includes(EXACT) ? IndexLists.build(graph.size, towards) : null;
  }

  /** Whether a node's score can be found from the top down, without the outputs of the nodes below it. */
  get goesDownward(): boolean {
    return this.#countsTowards === null;
  }

  /** Writes each node's own output. */
  local(outputs: Outputs, into: Float64Array): void {
    const sole = this.#soleOutputs;
    for (let node = 0; node < into.length; node++)
      into[node] = sole[node] >= 0 ? outputs[sole[node]] : this.ownOutput(node, outputs);
  }

  ownOutput(node: number, outputs: Outputs): number {
    const { starts, readings, constants } = this.#wiring;
    const count = starts[node + 1] - starts[node];
    let sum = 0;
    for (let k = starts[node]; k < starts[node + 1]; k++) sum += readings[k] === CERTAIN ? 1 : outputs[readings[k]];
    return count === 0 ? constants[node] : sum / count;
  }

  scores(outputs: Outputs, into: Float64Array): void {
    this.local(outputs, into);
    if (this.#onlyAddsUp && this.#addUp(into)) return;
    if (this.#countsTowards) this.#poolExact(this.#countsTowards, into);
    this.#descend(into, outputs);
  }

  /** The same for rows of a few exact outputs each. It lists the nodes that score above 0. */
  listed({ outputs, values }: Shortlist): { nodes: IndexLists; scores: Float64Array } {
    const { several } = this.#wiring;
    const { starts, items } = this.#countsTowards!;
    const { nodeOf, certain, sums, touched } = (this.#listing ??= listingFor(this.#wiring));
    let most = outputs.count * sum(certain.map((node) => starts[node + 1] - starts[node]));
    for (const output of outputs.items) most += starts[nodeOf[output] + 1] - starts[nodeOf[output]];
    most = Math.min(most, outputs.count * this.#graph.size);
    const nodes = new IndexLists(new Int32Array(outputs.count + 1), new Int32Array(most));
    const scores = new Float64Array(most);
    let [count, total] = [0, 0];
    const add = (node: number, chance: number): void => {
      const term = several ? -Math.log1p(-chance) : chance;
      total += term;
      for (let k = starts[node]; k < starts[node + 1] && term > 0; k++) {
        if (sums[items[k]] === 0) touched[count++] = items[k];
        sums[items[k]] += term;
      }
    };
    for (let row = 0, next = 0; row < outputs.count; nodes.starts[++row] = next) {
      count = total = 0;
      for (const node of certain) add(node, 1);
      for (let k = outputs.starts[row]; k < outputs.starts[row + 1]; k++) add(nodeOf[outputs.items[k]], values[k]);
      touched.subarray(0, count).sort();
      for (let i = 0; i < count; i++, next++) {
        const node = (nodes.items[next] = touched[i]);
        scores[next] = several ? Math.expm1(-sums[node]) / Math.expm1(-total) : sums[node] / total;
        sums[node] = 0;
      }
    }
    const end = nodes.starts[outputs.count];
    return { nodes: new IndexLists(nodes.starts, nodes.items.slice(0, end)), scores: scores.slice(0, end) };
  }

  /** Puts each score through its curve, and then makes them coherent again. */
  calibrate(calibration: Calibration, scores: Float64Array): void {
    for (let node = 0; node < scores.length; node++) scores[node] = calibrated(calibration, node, scores[node]);
    this.#descend(scores, null);
  }

  /** Sums of subtrees are coherent as they are, so one pass upward does it. False if every output is 0. */
  #addUp(values: Float64Array): boolean {
    const { starts, items } = this.#graph.parents;
    let total = 0;
    for (let node = values.length - 1; node >= 0; node--) {
      if (starts[node] < starts[node + 1]) values[items[starts[node]]] += values[node];
      else total += values[node];
    }
    if (total > 0) for (let node = 0; node < values.length; node++) values[node] /= total;
    return total > 0;
  }

  #descend(scores: Float64Array, outputs: Outputs | null): void {
    const { children, top } = this.#graph;
    if (!this.siblingsShare) {
      for (let node = 0; node < scores.length; node++) this.settle(node, scores, outputs);
      return;
    }
    this.settle(top[0], scores, outputs);
    for (let node = 0; node < scores.length; node++) {
      if (children.starts[node] < children.starts[node + 1])
        this.settle(children.items[children.starts[node]], scores, outputs);
    }
  }

  /**
   * Turns a node's own output into its score, once its parents have theirs; and likewise its siblings', if they share.
   * Without `outputs` it takes the values for scores already, and only makes them agree with the parents'.
   */
  settle(node: number, scores: Float64Array, outputs: Outputs | null): void {
    const { parents, children, top } = this.#graph;
    let [above, parent] = [1, -1];
    for (let k = parents.starts[node]; k < parents.starts[node + 1]; k++) {
      parent = parents.items[k];
      above = Math.min(above, scores[parent]);
    }
    if (!this.siblingsShare) return void (scores[node] = this.#capped(node, above, scores, outputs));
    const family = parent < 0 ? top : children.items;
    const from = parent < 0 ? 0 : children.starts[parent];
    const to = parent < 0 ? top.length : children.starts[parent + 1];
    let sum = 0;
    for (let k = from; k < to; k++) sum += scores[family[k]] = this.#capped(family[k], above, scores, outputs);
    if (parent >= 0 && this.#wiring.stops[parent] === 1 && sum <= above) return;
    if (sum === 0) return this.#shareEvenly(scores, family.subarray(from, to), above);
    for (let k = from; k < to; k++) scores[family[k]] = (scores[family[k]] / sum) * above;
  }

  /** `above` is the lowest score of the node's parents. */
  #capped(node: number, above: number, scores: Float64Array, outputs: Outputs | null): number {
    const { estimates, starts } = this.#wiring;
    if (!outputs || estimates[node] !== CONDITIONAL) return Math.min(scores[node], above);
    const readsEachParent = starts[node + 1] - starts[node] > 1;
    return Math.min(readsEachParent ? this.#meanOverParents(node, outputs, scores) : scores[node] * above, above);
  }

  /** For children that all output 0, although every training row of their parent went on to one of them. */
  #shareEvenly(scores: Float64Array, family: Int32Array, above: number): void {
    const trained = family.filter((node) => this.#wiring.reached[node] === 1);
    for (const node of trained) scores[node] = above / trained.length;
  }

  /** Each parent's classifier gives its own estimate of the node's score. */
  #meanOverParents(node: number, outputs: Outputs, scores: Float64Array): number {
    const { starts, readings } = this.#wiring;
    const parents = this.#graph.parents.at(node);
    const output = (k: number): number => (readings[k] === CERTAIN ? 1 : outputs[readings[k]]);
    return parents.reduce((sum, parent, i) => sum + scores[parent] * output(starts[node] + i), 0) / parents.length;
  }

  /** With several labels the outputs are joined as 1 − ∏(1 − p), which is a sum of logarithms. */
  #poolExact({ starts, items }: IndexLists, local: Float64Array): void {
    const { estimates, several } = this.#wiring;
    const sums = new Float64Array(local.length);
    let total = 0;
    for (let node = 0; node < local.length; node++) {
      if (starts[node] === starts[node + 1]) continue;
      const term = several ? -Math.log1p(-local[node]) : local[node];
      for (let k = starts[node]; k < starts[node + 1]; k++) sums[items[k]] += term;
      total += term;
    }
    const whole = several ? -Math.expm1(-total) : total;
    for (let node = 0; node < local.length; node++) {
      if (estimates[node] !== EXACT) continue;
      local[node] = sums[node] === 0 ? 0 : (several ? -Math.expm1(-sums[node]) : sums[node]) / whole;
    }
  }
}

/** The node that reads each output, those that are certain, and room to add a row up in. */
type Listing = { nodeOf: Int32Array; certain: number[]; sums: Float64Array; touched: Int32Array };

function listingFor({ starts, readings, estimates: { length } }: Wiring): Listing {
  const [nodeOf, certain] = [new Int32Array(readings.length), [] as number[]];
  for (let node = 0; node < length; node++) {
    if (starts[node] === starts[node + 1]) continue;
    if (readings[starts[node]] === CERTAIN) certain.push(node);
    else nodeOf[readings[starts[node]]] = node;
  }
  return { nodeOf, certain, sums: new Float64Array(length), touched: new Int32Array(length) };
}
