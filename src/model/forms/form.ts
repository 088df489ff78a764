import type { IndexLists } from "../../basics/index-lists";
import type { State } from "../../basics/state";
import type { Matrix } from "../../matrix/matrix";

/** All that a learner keeps of a fit. Its outputs are those of the tasks that it was given, in order. */
export type FittedLearner<Prepared extends State = State, Part extends State = State> = {
  /** The kind of its form. */
  kind: string;
  prepared: Prepared;
  /** One for each task that `prepare` gave back. */
  parts: Part[];
};

/** One output's logit: the intercept, plus each weight times the value in its column of the matrix. */
export interface LinearWeights {
  intercept: number;
  columns: Int32Array;
  weights: Float32Array | Float64Array;
}

/** Writes one row's logits, of the outputs from `from` up to `to`. Rows are read in ascending order. */
export type LogitReader = (row: number, from: number, to: number, into: Float64Array) => void;

/** For each row some outputs, with a value for each. */
export interface Shortlist {
  outputs: IndexLists;
  values: Float64Array;
}

/** One row's outputs, of which each is computed only once it is needed. */
export interface OutputsOnDemand {
  /** By output. */
  readonly values: Float32Array | Float64Array;
  turnTo(row: number): void;
  /** Puts in `values` just what `predict` would give. */
  need(output: number): void;
}

/** The predicting half of a learner. Learners that fit the same shape of state share one. */
export interface Form<Fitted extends FittedLearner = FittedLearner> {
  /** Saved models name it, so it keeps its meaning for ever. */
  kind: string;
  /** Probabilities, row after row, of every output. A row's values never depend on the other rows. */
  predict(fitted: Fitted, matrix: Matrix): Float32Array | Float64Array;
  /** Present where some outputs cost less than all of them. */
  reader?(fitted: Fitted, matrix: Matrix): LogitReader;
  /** Present where `predict` gives 0 to all but a few exact outputs. With `everything`, the search leaves none out. */
  shortlist?(fitted: Fitted, matrix: Matrix, everything?: boolean): Shortlist;
  /** Present where a few outputs cost less than all. The result is good until the next call of either. */
  onDemand?(fitted: Fitted, matrix: Matrix): OutputsOnDemand;
  /** The most rows to give `predict` at once, where a row costs far more than its features and outputs suggest. */
  blockRows?: number;
  /** Present where the outputs are linear in the features, which is what explanations need. */
  weights?(fitted: Fitted, output: number): LinearWeights;
  /** For a form without weights: how much each column of the matrix does for these outputs, in any unit. */
  importances?(fitted: Fitted, outputs: readonly number[]): Map<number, number>;
}
