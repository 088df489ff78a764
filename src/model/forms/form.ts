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

/** The predicting half of a learner. Learners that fit the same shape of state share one. */
export interface Form<Fitted extends FittedLearner = FittedLearner> {
  /** Saved models name it, so it keeps its meaning for ever. */
  kind: string;
  /** Probabilities, row after row, of every output. A row's values never depend on the other rows. */
  predict(fitted: Fitted, matrix: Matrix): Float32Array | Float64Array;
  /** The most rows to give `predict` at once, where a row costs far more than its features and outputs suggest. */
  blockRows?: number;
  /** Present where the outputs are linear in the features, which is what explanations need. */
  weights?(fitted: Fitted, output: number): LinearWeights;
  /** For a form without weights: how much each column of the matrix does for these outputs, in any unit. */
  importances?(fitted: Fitted, outputs: readonly number[]): Map<number, number>;
}
