import { mean, sum } from "../../basics/numbers";
import { finish, visitRows, type Work } from "../../basics/work";
import { columnCount, type Matrix } from "../../matrix/matrix";
import { MOST_OUTPUTS_IN_A_PART, prunedForm, type PrunedPart } from "../../model/forms/pruned";
import { inWorkspace } from "../in-workspace";
import type { Learner, LearnerSteps } from "../learner";
import { inBatches } from "../task";
import { C, fitPruned, LEAST_WEIGHT, type PrunedSettings } from "./fit";

/** The default under `manyClass`. Its tasks must have the sigmoid link and no unused rows. */
export const pruned: Learner = { kind: "pruned", options: {} };

/** A task with more rows is cut into smaller batches, to share it among threads in less memory. */
const MANY_ROWS = 50_000;

export const prunedSteps: LearnerSteps<object, PrunedSettings, PrunedPart> = {
  prepare: async (_, training, tasks, { checkpoint }) => ({
    prepared: {
      scales: await finish(columnScales(training.matrix), checkpoint),
      meanWeight: training.weights ? mean(training.weights) : 1,
    },
    training,
    tasks: inBatches(tasks, ({ rows }) => MOST_OUTPUTS_IN_A_PART / (rows.length > MANY_ROWS ? 2 : 1)),
  }),
  fit: inWorkspace(fitPruned),
  form: prunedForm,
  describe: () =>
    `linear support vector machines with the squared hinge loss and C = ${C}, on rescaled columns, ` +
    `without the weights under ${LEAST_WEIGHT}`,
};

/** How far sparse columns are evened out: 0 leaves them as they are, and 1 gives all the same typical value. */
const EVENING = 0.6;

/**
 * A word has a far larger value than each of its runs of characters, and a rare term than a common one, so they would
 * crowd the others out. Sparse columns are therefore evened out, and those of very few rows are shrunk. The dense and
 * the sparse block then each get a mean squared length of 1, so that one C suits all data.
 */
function* columnScales(matrix: Matrix): Work<Float32Array> {
  const { rows, dense, sparse } = matrix;
  const [counts, squares] = [new Int32Array(sparse.columns), new Float64Array(sparse.columns)];
  let denseSquares = 0;
  yield* visitRows(rows, dense.columns + sparse.values.length / rows, (row) => {
    for (let k = row * dense.columns; k < (row + 1) * dense.columns; k++) denseSquares += dense.values[k] ** 2;
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
      counts[sparse.indices[k]]++;
      squares[sparse.indices[k]] += sparse.values[k] * sparse.values[k];
    }
  });
  const evened = squares.map(
    (total, j) => total && ((total / counts[j]) ** (-EVENING / 2) * counts[j]) / (counts[j] + 1),
  );
  const length = Math.sqrt(sum(evened.map((scale, j) => scale * scale * squares[j])) / rows);
  const scales = new Float32Array(columnCount(matrix)).fill(denseSquares && Math.sqrt(rows / denseSquares));
  evened.forEach((scale, j) => (scales[dense.columns + j] = scale && scale / length));
  return scales;
}
