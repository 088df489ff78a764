import { Best } from "../../basics/best";
import { IndexLists } from "../../basics/index-lists";
import { logitOf, upTo } from "../../basics/numbers";
import type { State } from "../../basics/state";
import { rowsInAStep } from "../../basics/work";
import type { Matrix } from "../../matrix/matrix";
import { takeRows } from "../../matrix/rows";
import type { FittedLearner, Form, LinearWeights, LogitReader, Shortlist } from "./form";

export const LABEL_TREE = "label-tree";

/** A tree whose leaves are the classes. Each fork is one task, with an output for each branch. Fork 0 is the root. */
export type Forks = {
  /** Fork f has the branches `branches[starts[f]]` up to `branches[starts[f + 1]]`. */
  starts: Int32Array;
  /** Where each leads: to a later fork f, as f, or to the class c, as ~c. */
  branches: Int32Array;
  /** Likewise, where each fork's outputs start. Its last branches have none if all its training rows took them. */
  outputs: Int32Array;
};

/** How many forks of each level are followed, how far behind the best they may be, and how many classes are listed. */
export type Beam = { forks: number; share: number; classes: number };

/**
 * Makes probabilities of the classes' strengths. Under softmax they are the shares of strength ^ slope, and under
 * sigmoid each is the logistic function of slope × logit(strength) + offset.
 */
export type Link = { kind: "softmax" | "sigmoid"; slope: number; offset: number };

export type LabelTree = Forks & {
  classes: number;
  beam: Beam;
  link: Link;
  /** The learner whose parts the fit holds. */
  learner: { kind: string; prepared: State };
};

export type FittedTree = FittedLearner<LabelTree>;

/** Keeps every strength above 0. */
const LEAST_LOGIT = -30;
const EVERYTHING: Beam = { forks: Infinity, share: 0, classes: Infinity };

/** One output for each class, found by beam search through a tree whose forks are outputs of the `inner` form. */
export function labelTreeForm(inner: Form): Form<FittedTree> {
  const shortlist = (fitted: FittedTree, matrix: Matrix, everything = false): Shortlist => {
    const { beam, link } = fitted.prepared;
    const list = strongestClasses(inner, fitted, matrix, everything ? EVERYTHING : beam);
    const { starts } = list.outputs;
    for (let row = 0; row < matrix.rows; row++) applyLink(link, list.values.subarray(starts[row], starts[row + 1]));
    return list;
  };
  return {
    kind: LABEL_TREE,
    blockRows: inner.blockRows,
    shortlist,
    predict(fitted, matrix) {
      const { outputs, values } = shortlist(fitted, matrix);
      const { classes } = fitted.prepared;
      const all = new Float64Array(matrix.rows * classes);
      for (let row = 0, k = 0; row < matrix.rows; row++) {
        for (; k < outputs.starts[row + 1]; k++) all[row * classes + outputs.items[k]] = values[k];
      }
      return all;
    },
    weights: inner.weights && ((fitted, output) => ownWeights(inner, fitted, output)),
  };
}

export function applyLink({ kind, slope, offset }: Link, values: Float64Array): void {
  let [strongest, total] = [0, 0];
  for (let i = 0; i < values.length; i++) strongest = Math.max(strongest, values[i]);
  for (let i = 0; i < values.length; i++) {
    if (kind === "sigmoid") values[i] = 1 / (1 + Math.exp(-slope * logitOf(values[i]) - offset));
    else total += values[i] = Math.exp(slope * Math.log(values[i] / strongest));
  }
  if (kind === "softmax") for (let i = 0; i < values.length; i++) values[i] /= total;
}

/** The classes that the beam reaches for each row. A strength is the product of the outputs on the way from the root. */
export function strongestClasses(inner: Form, fitted: FittedTree, matrix: Matrix, beam: Beam): Shortlist {
  const { starts, branches, outputs, classes } = fitted.prepared;
  const read = readerOf(inner, fitted, matrix);
  const logits = new Float64Array(new IndexLists(starts, branches).longest);
  let [level, next] = [0, 1].map(() => new Best(Math.min(beam.forks, starts.length)));
  const best = beam.classes < classes ? new Best(beam.classes) : new All(classes);

  const follow = (row: number, fork: number, chance: number): void => {
    read(row, outputs[fork], outputs[fork + 1], logits);
    const learnt = outputs[fork + 1] - outputs[fork];
    const leastForAFork = logitToEnter(next, chance);
    const leastForAClass = logitToEnter(best, chance);
    for (let i = 0, k = starts[fork]; k < starts[fork + 1]; i++, k++) {
      const logit = i < learnt ? Math.max(logits[i], LEAST_LOGIT) : Infinity;
      const branch = branches[k];
      if (logit < (branch < 0 ? leastForAClass : leastForAFork)) continue;
      (branch < 0 ? best : next).offer(branch < 0 ? ~branch : branch, chance / (1 + Math.exp(-logit)));
    }
  };

  const ends = new Int32Array(matrix.rows + 1);
  const items = new Int32Array(matrix.rows * best.items.length);
  const values = new Float64Array(items.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (follow(row, 0, 1); next.size > 0; level.size = 0) {
      [level, next] = [next, level];
      for (let i = 0; i < level.size && level.values[i] >= beam.share * level.values[0]; i++) {
        follow(row, level.items[i], level.values[i]);
      }
    }
    items.set(best.items, ends[row]);
    values.set(best.values, ends[row]);
    ends[row + 1] = ends[row] + best.size;
    best.size = 0;
  }
  return { outputs: new IndexLists(ends, items.subarray(0, ends[matrix.rows])), values };
}

/** The logit under which `chance` times its logistic function would not be among the best. */
function logitToEnter({ least }: Best, chance: number): number {
  return least < 0 ? -Infinity : -Math.log(Math.max(0, chance / least - 1));
}

/** With room for every offer, no order is needed. */
class All extends Best {
  override offer(item: number, value: number): void {
    this.items[this.size] = item;
    this.values[this.size++] = value;
  }
}

const innerFits = new WeakMap<readonly State[], FittedLearner>();

/** The same object each time, since forms keep what they derive from one. */
function innerFit({ prepared, parts }: FittedTree): FittedLearner {
  if (!innerFits.has(parts)) innerFits.set(parts, { ...prepared.learner, parts });
  return innerFits.get(parts)!;
}

/** A form without a reader predicts all its outputs, for a few rows at a time. */
function readerOf(inner: Form, fitted: FittedTree, matrix: Matrix): LogitReader {
  if (inner.reader) return inner.reader(innerFit(fitted), matrix);
  const width = fitted.prepared.outputs.at(-1)!;
  const step = Math.min(rowsInAStep(width), inner.blockRows ?? Infinity);
  let [first, chances] = [-Infinity, new Float32Array(0) as ArrayLike<number>];
  return (row, from, to, into) => {
    if (row >= first + step) {
      first = row;
      chances = inner.predict(
        innerFit(fitted),
        takeRows(
          matrix,
          upTo(Math.min(step, matrix.rows - row)).map((i) => row + i),
        ),
      );
    }
    for (let output = from; output < to; output++)
      into[output - from] = logitOf(chances[(row - first) * width + output]);
  };
}

/** Those of the last output on the way to a class, which sets it against the classes most like it. */
function ownWeights(inner: Form, fitted: FittedTree, target: number): LinearWeights {
  const { starts, branches, outputs } = fitted.prepared;
  for (let branch = ~target; ;) {
    const place = branches.indexOf(branch);
    const fork = starts.findLastIndex((start) => start <= place);
    const output = outputs[fork] + place - starts[fork];
    if (output < outputs[fork + 1]) return inner.weights!(innerFit(fitted), output);
    if (fork === 0) return { intercept: 0, columns: new Int32Array(0), weights: new Float64Array(0) };
    branch = fork;
  }
}
