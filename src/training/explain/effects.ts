import { logitOf } from "../../basics/numbers";
import { denseMatrix, fullRow, type Matrix } from "../../matrix/matrix";
import type { Scorer } from "../../model/scorer";
import { CERTAIN, ESTIMATES } from "../../model/wiring";

/** What each feature of one row adds to one output's logit. */
export interface Effects {
  logit: number;
  /** Null where the learner is not linear: its effects do not add up to the logit. */
  intercept: number | null;
  features: { column: number; value: number; contribution: number }[];
}

/** The learner's outputs that a node reads, by the position of the parent that each is for. Null for a constant. */
export function outputsOf({ state: { wiring } }: Scorer, node: number): (number | null)[] {
  const readings = wiring.readings.subarray(wiring.starts[node], wiring.starts[node + 1]);
  return Array.from(readings, (output) => (output === CERTAIN ? null : output));
}

/** Whether the node's score is the total of the classes at or below it, so that its own output is only for ending there. */
export function isTotal({ hierarchy, state }: Scorer, node: number): boolean {
  return ESTIMATES[state.wiring.estimates[node]] === "exact" && !hierarchy.graph.isLeaf(node);
}

/** For a matrix of one row. */
export function effectsFor(scorer: Scorer, matrix: Matrix): (output: number) => Effects {
  const values = fullRow(matrix, 0);
  const { form, state } = scorer;
  if (!form?.weights) return effectsOfRemoval(scorer, matrix, values);
  return (output) => {
    const { intercept, columns, weights } = form.weights!(state.fitted!, output);
    const features = Array.from(columns, (column, k) => ({
      column,
      value: values[column],
      contribution: weights[k] * values[column],
    })).filter(({ contribution }) => contribution !== 0);
    return { logit: features.reduce((sum, { contribution }) => sum + contribution, intercept), intercept, features };
  };
}

/** How far the logit falls when a feature is set to 0, which is its training mean, or a word's absence. */
function effectsOfRemoval(scorer: Scorer, matrix: Matrix, values: Float32Array): (output: number) => Effects {
  const present = [...values.keys()].filter((column) => values[column] !== 0);
  const whole = scorer.outputs(matrix);
  const without = present.map((column) => scorer.outputs(withoutColumn(matrix, column)));
  return (output) => ({
    logit: logitOf(whole[output]),
    intercept: null,
    features: present.map((column, i) => ({
      column,
      value: values[column],
      contribution: logitOf(whole[output]) - logitOf(without[i][output]),
    })),
  });
}

function withoutColumn({ dense, sparse }: Matrix, column: number): Matrix {
  const values = sparse.values.map((value, k) => (dense.columns + sparse.indices[k] === column ? 0 : value));
  const denseValues = dense.values.map((value, k) => (k === column ? 0 : value));
  return { ...denseMatrix(1, dense.columns, denseValues), sparse: { ...sparse, values } };
}
