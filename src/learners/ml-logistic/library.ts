import type { AbstractMatrix } from "ml-matrix";
import { columnCount, type Matrix } from "../../matrix/matrix";
import { addRow, rowDot } from "../../matrix/row-algebra";

/** All that the library asks of its features. Answering from compressed rows keeps text sparse. */
interface Features {
  columns: number;
  mmul(weights: AbstractMatrix): AbstractMatrix;
  transpose(): { mmul(errors: AbstractMatrix): AbstractMatrix };
}

interface BinaryClassifier {
  weights: AbstractMatrix;
  train(features: Features, target: AbstractMatrix): void;
}

/**
 * One step of ml-logistic-regression's gradient ascent, on the rows with a last column of ones.
 * The library cannot be paused, so it is given one step at a time.
 */
export function ascend(matrix: Matrix, targets: Float64Array, start: Float64Array, learningRate: number): Float64Array {
  const { WrapperMatrix1D } = require("ml-matrix") as typeof import("ml-matrix");
  const column = (values: Float64Array): AbstractMatrix =>
    new WrapperMatrix1D(values as unknown as number[], { rows: values.length });
  const features: Features = {
    columns: start.length,
    // The library always starts from 0, so its weights are taken as an offset from `start`.
    mmul(offset) {
      const weights = start.map((weight, j) => weight + offset.get(j, 0));
      return column(targets.map((_, row) => rowDot(matrix, row, weights)));
    },
    transpose: () => ({
      mmul(errors) {
        const gradient = new Float64Array(columnCount(matrix) + 1);
        for (let row = 0; row < matrix.rows; row++) addRow(matrix, row, errors.get(row, 0), gradient);
        return column(gradient);
      },
    }),
  };
  const classifier = binaryClassifier(learningRate);
  classifier.train(features, column(targets));
  return start.map((weight, j) => weight + classifier.weights.get(0, j));
}

/** The library's own `train` would fit each of two classes against the other, which is the same work twice. */
function binaryClassifier(learningRate: number): BinaryClassifier {
  const model = { name: "LogisticRegression", numberClasses: 1, classifiers: [{ numSteps: 1, learningRate }] };
  return require("ml-logistic-regression").load(model).classifiers[0];
}
