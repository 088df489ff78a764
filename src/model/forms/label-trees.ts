import { IndexLists } from "../../basics/index-lists";
import { logitOf, upTo } from "../../basics/numbers";
import type { State } from "../../basics/state";
import { rowsInAStep } from "../../basics/work";
import type { Matrix } from "../../matrix/matrix";
import { takeRows } from "../../matrix/rows";
import type { FittedLearner, Form, LinearWeights, LogitReader, Shortlist } from "./form";

export const LABEL_TREES = "label-trees";

/** Trees whose leaves are the classes. Each fork is one task of a learner, with an output for each branch. */
export type Forks = {
  roots: Int32Array;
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

export type LabelTrees = Forks & {
  classes: number;
  beam: Beam;
  link: Link;
  /** The learner whose parts the fit holds. */
  learner: { kind: string; prepared: State };
};

export type FittedTrees = FittedLearner<LabelTrees>;

const EVERYTHING: Beam = { forks: Infinity, share: 0, classes: Infinity };

/** One output for each class, found by beam search through trees whose forks are outputs of the `inner` form. */
export function labelTreesForm(inner: Form): Form<FittedTrees> {
  const shortlist = (fitted: FittedTrees, matrix: Matrix, everything = false): Shortlist => {
    const { beam, link } = fitted.prepared;
    const list = strongestClasses(inner, fitted, matrix, everything ? EVERYTHING : beam);
    const { starts } = list.outputs;
    for (let row = 0; row < matrix.rows; row++) applyLink(link, list.values.subarray(starts[row], starts[row + 1]));
    return list;
  };
  return {
    kind: LABEL_TREES,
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
    weights: inner.weights && ((fitted, output) => weightsOnTheWay(inner, fitted, output)),
  };
}

export function applyLink({ kind, slope, offset }: Link, values: Float64Array): void {
  const strongest = values[0];
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    if (kind === "sigmoid") values[i] = 1 / (1 + Math.exp(-slope * logitOf(values[i]) - offset));
    else total += values[i] = Math.exp(slope * Math.log(values[i] / strongest));
  }
  if (kind === "softmax") for (let i = 0; i < values.length; i++) values[i] /= total;
}

/** Each row's classes, strongest first. A strength is the product of the outputs on the way, averaged over the trees. */
export function strongestClasses(inner: Form, fitted: FittedTrees, matrix: Matrix, beam: Beam): Shortlist {
  const { roots, starts, branches, outputs, classes } = fitted.prepared;
  const read = readerOf(inner, fitted, matrix);
  const logits = new Float64Array(new IndexLists(starts, branches).longest);
  let [level, next] = [0, 1].map(() => new Best(Math.min(beam.forks, starts.length)));
  const best = new Best(Math.min(beam.classes, classes));
  const strengths = new Float64Array(classes);
  const reached = new Int32Array(classes);
  let count = 0;

  const follow = (row: number, fork: number, chance: number): void => {
    read(row, outputs[fork], outputs[fork + 1], logits);
    const learnt = outputs[fork + 1] - outputs[fork];
    for (let i = 0, k = starts[fork]; k < starts[fork + 1]; i++, k++) {
      const onward = i < learnt ? Math.max(chance / (1 + Math.exp(-logits[i])), 1e-300) : chance;
      const branch = branches[k];
      if (branch >= 0) next.offer(branch, onward);
      else {
        if (strengths[~branch] === 0) reached[count++] = ~branch;
        strengths[~branch] += onward;
      }
    }
  };

  const ends = new Int32Array(matrix.rows + 1);
  const items = new Int32Array(matrix.rows * best.items.length);
  const values = new Float64Array(items.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (const root of roots) {
      for (follow(row, root, 1 / roots.length); next.size > 0;) {
        [level, next] = [next, level];
        for (let i = 0; i < level.size && level.values[i] >= beam.share * level.values[0]; i++) {
          follow(row, level.items[i], level.values[i]);
        }
        level.size = 0;
      }
    }
    for (let i = 0; i < count; i++) {
      best.offer(reached[i], strengths[reached[i]]);
      strengths[reached[i]] = 0;
    }
    items.set(best.items.subarray(0, best.size), ends[row]);
    values.set(best.values.subarray(0, best.size), ends[row]);
    ends[row + 1] = ends[row] + best.size;
    count = best.size = 0;
  }
  return { outputs: new IndexLists(ends, items.subarray(0, ends[matrix.rows])), values };
}

/** The items with the highest values among those offered, best first. Ties go to the earlier offer. */
export class Best {
  readonly items: Int32Array;
  readonly values: Float64Array;
  size = 0;

  constructor(most: number) {
    this.items = new Int32Array(most);
    this.values = new Float64Array(most);
  }

  offer(item: number, value: number): void {
    const { items, values } = this;
    if (this.size < items.length) this.size++;
    else if (value <= values[this.size - 1]) return;
    let place = this.size - 1;
    for (; place > 0 && values[place - 1] < value; place--) {
      items[place] = items[place - 1];
      values[place] = values[place - 1];
    }
    items[place] = item;
    values[place] = value;
  }
}

const innerFits = new WeakMap<readonly State[], FittedLearner>();

/** The same object each time, since forms keep what they derive from one. */
function innerFit({ prepared, parts }: FittedTrees): FittedLearner {
  if (!innerFits.has(parts)) innerFits.set(parts, { ...prepared.learner, parts });
  return innerFits.get(parts)!;
}

/** A form without a reader predicts all its outputs, for a few rows at a time. */
function readerOf(inner: Form, fitted: FittedTrees, matrix: Matrix): LogitReader {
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

/** The sum of the logits on the way to a class, averaged over the trees. */
function weightsOnTheWay(inner: Form, fitted: FittedTrees, target: number): LinearWeights {
  const { roots, starts, branches, outputs } = fitted.prepared;
  const sums = new Map<number, number>();
  let intercept = 0;
  const wanted = new Set([~target]);
  for (let fork = starts.length - 2; fork >= 0; fork--) {
    const place = branches.subarray(starts[fork], starts[fork + 1]).findIndex((branch) => wanted.has(branch));
    if (place >= 0) wanted.add(fork);
    if (place < 0 || outputs[fork] + place >= outputs[fork + 1]) continue;
    const own = inner.weights!(innerFit(fitted), outputs[fork] + place);
    intercept += own.intercept / roots.length;
    own.columns.forEach((column, k) => sums.set(column, (sums.get(column) ?? 0) + own.weights[k] / roots.length));
  }
  return { intercept, columns: Int32Array.from(sums.keys()), weights: Float64Array.from(sums.values()) };
}
