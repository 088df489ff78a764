import { IndexLists } from "../basics/index-lists";
import type { Enough, PartlyScored } from "../decoders/decoder";
import { chanceOfEnding } from "../decoders/one-node";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { Scores } from "../hierarchy/scores";
import { calibrated, type Calibration } from "./calibration";
import type { OutputsOnDemand } from "./forms/form";
import type { Joiner } from "./join";
import { CERTAIN, type Wiring } from "./wiring";

/** Each round opens the nodes that score at least this share of the highest open one. */
const SHARE_OPENED = 0.4;
const [UNKNOWN, KNOWN, REACHED] = [0, 1, 2];

/** What is wanted of each row. */
export interface Goal {
  /** The search keeps to this node's subtree. */
  under?: number;
  isEnd(node: number): boolean;
  enough: Enough;
}

/**
 * Scores a row from the top down, highest scores first, until the goal is met. A child never scores more than its
 * parent, so what lies below a low score cannot matter. Each score that it finds is exactly that of full scoring.
 */
export class Search implements PartlyScored {
  readonly scores: Float64Array;
  readonly siblingsShare: boolean;
  known: number[] = [];
  open: number[] = [];
  highestOpen = 0;
  /** The scores before calibration. */
  readonly #raw: Float64Array;
  readonly #marks: Uint8Array;
  readonly #chanceOf: (node: number) => number;
  #outputs!: OutputsOnDemand;
  #goal!: Goal;

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly joiner: Joiner,
    private readonly wiring: Wiring,
    private readonly calibration: Calibration | null,
  ) {
    const { graph } = hierarchy;
    this.scores = new Float64Array(graph.size);
    this.siblingsShare = joiner.siblingsShare;
    this.#raw = calibration ? new Float64Array(graph.size) : this.scores;
    this.#marks = new Uint8Array(graph.size);
    this.#chanceOf = chanceOfEnding(graph, wiring, this.scores);
  }

  /** The scores that each row's search found. The others are given as 0. */
  block(rows: number, outputs: OutputsOnDemand, goal: Goal): Scores {
    [this.#outputs, this.#goal] = [outputs, goal];
    const values: number[] = [];
    const nodes = IndexLists.build(rows, (row) => {
      for (const node of this.known) {
        this.scores[node] = 0;
        this.#marks[node] = UNKNOWN;
      }
      [this.known, this.open] = [[], []];
      outputs.turnTo(row);
      for (const node of goal.under === undefined ? this.hierarchy.graph.top : [goal.under]) this.#reach(node);
      while (this.#survey() && !goal.enough(this)) this.#openDownTo(SHARE_OPENED * this.highestOpen);
      const found = new Int32Array(this.known).sort();
      for (const node of found) values.push(this.scores[node]);
      return found;
    });
    return Scores.sparse(this.hierarchy, nodes, new Float64Array(values));
  }

  hasLikeliest(count: number): boolean {
    let sure = 0;
    for (const node of this.known) {
      if (this.scores[node] > this.highestOpen && this.#goal.isEnd(node) && this.#chanceOf(node) > this.highestOpen)
        sure++;
    }
    return sure >= count;
  }

  /** Whether any node is open. */
  #survey(): boolean {
    this.highestOpen = 0;
    for (const node of this.open) this.highestOpen = Math.max(this.highestOpen, this.scores[node]);
    return this.open.length > 0;
  }

  #openDownTo(least: number): void {
    const { starts, items } = this.hierarchy.graph.children;
    const left: number[] = [];
    // The loop also meets the nodes that are added during it.
    for (const node of this.open) {
      if (this.scores[node] < least) left.push(node);
      else for (let k = starts[node]; k < starts[node + 1]; k++) this.#reach(items[k]);
    }
    this.open = left;
  }

  #reach(node: number): void {
    if (this.#marks[node] === REACHED) return;
    if (this.#marks[node] === UNKNOWN) this.#score(node);
    this.#marks[node] = REACHED;
    if (!this.hierarchy.graph.isLeaf(node)) this.open.push(node);
  }

  /** A score needs those of all the node's parents, and is found together with its siblings' if they share. */
  #score(node: number): void {
    const { joiner, calibration, scores } = this;
    const { parents, children, top } = this.hierarchy.graph;
    const { starts, readings } = this.wiring;
    let parent = -1;
    for (let k = parents.starts[node]; k < parents.starts[node + 1]; k++) {
      parent = parents.items[k];
      if (this.#marks[parent] === UNKNOWN) this.#score(parent);
    }
    const family = !this.siblingsShare ? Int32Array.of(node) : parent < 0 ? top : children.at(parent);
    for (const member of family) {
      for (let k = starts[member]; k < starts[member + 1]; k++)
        if (readings[k] !== CERTAIN) this.#outputs.need(readings[k]);
      this.#raw[member] = joiner.ownOutput(member, this.#outputs.values);
      this.#marks[member] = KNOWN;
      this.known.push(member);
    }
    joiner.settle(node, this.#raw, this.#outputs.values);
    if (!calibration) return;
    for (const member of family) scores[member] = calibrated(calibration, member, this.#raw[member]);
    joiner.settle(node, scores, null);
  }
}

/** For a form that gives all its outputs at once. The search then saves only the work of joining them. */
export function rowByRow(all: Float32Array | Float64Array, rows: number): OutputsOnDemand {
  const values = new Float64Array(all.length / rows);
  return {
    values,
    turnTo: (row) => values.set(all.subarray(row * values.length, (row + 1) * values.length)),
    need() {},
  };
}
