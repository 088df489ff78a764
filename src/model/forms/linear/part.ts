import type { State } from "../../../basics/state";
import type { FittedLearner, LinearWeights } from "../form";

/** The fitted outputs of one task. Saved models hold this shape. */
export type LinearPart = {
  /** Under "shares", each output's sigmoid is divided by the sum of them all. */
  link: "sigmoid" | "softmax" | "shares";
  /** One an output. */
  intercepts: Float32Array;
  /** The sparse block's columns that the task's rows use, ascending. Every other one has a weight of 0. */
  sparseColumns: Int32Array;
  /** A row for each dense column, then for each of `sparseColumns`; in each row, a weight for each output. */
  weights: Float32Array;
  /** The outputs whose fit stopped before it converged. */
  unconverged: number[];
};

export type FittedLinear = FittedLearner<State, LinearPart>;

export function linearWeights({ parts }: FittedLinear, output: number): LinearWeights {
  let own = output;
  for (const part of parts) {
    const outputs = part.intercepts.length;
    if (own >= outputs) {
      own -= outputs;
      continue;
    }
    const dense = part.weights.length / outputs - part.sparseColumns.length;
    const length = dense + part.sparseColumns.length;
    return {
      intercept: part.intercepts[own],
      columns: Int32Array.from({ length }, (_, j) => (j < dense ? j : dense + part.sparseColumns[j - dense])),
      weights: Float32Array.from({ length }, (_, j) => part.weights[j * outputs + own]),
    };
  }
  throw new Error(`The learner has no output ${output}.`);
}

/** Each of `solutions` is one output's weights, followed by its intercept. */
export function partOf(
  link: LinearPart["link"],
  sparseColumns: Int32Array,
  solutions: readonly ArrayLike<number>[],
  unconverged: number[],
): LinearPart {
  const columns = solutions[0].length - 1;
  const weights = new Float32Array(columns * solutions.length);
  solutions.forEach((solution, output) => {
    for (let j = 0; j < columns; j++) weights[j * solutions.length + output] = solution[j];
  });
  const intercepts = Float32Array.from(solutions, (solution) => solution[columns]);
  return { link, intercepts, sparseColumns, weights, unconverged };
}
