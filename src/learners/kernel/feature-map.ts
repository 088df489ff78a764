import { upTo, sum } from "../../basics/numbers";
import type { Checkpoint } from "../../basics/work";
import type { FeatureMap } from "../../model/forms/kernel/state";
import { weightOf, type Task, type TrainingSet } from "../task";

/** What a map is made from. It is measured on squashed features. */
export interface FeatureSummary {
  variances: Float64Array;
  /** For each dense column, the variance of the labels that a straight line in it explains, summed over outputs. */
  relevances: Float64Array;
  /** Summed over the sparse columns. */
  sparseVariance: number;
}

/** Every column is given this share of the mean relevance too, since it may matter only together with others. */
const BASE_RELEVANCE = 0.25;

/** Scales that make the root mean square distance between rows 1 / `bandwidth`. */
export function featureMap(summary: FeatureSummary, bandwidth: number, weighted: boolean): FeatureMap {
  const { variances, relevances, sparseVariance } = summary;
  const base = (BASE_RELEVANCE * sum(relevances)) / relevances.length;
  const shares = relevances.map((relevance) => (weighted && base > 0 ? relevance + base : 1));
  // Weighting moves variance among the dense columns, and leaves their balance with the sparse ones alone.
  const balance = sum(variances) / sum(variances.map((variance, j) => variance * shares[j])) || 1;
  const meanSquare = 2 * (sum(variances) + sparseVariance);
  const sparseScale = 1 / (bandwidth * Math.sqrt(meanSquare > 1e-9 ? meanSquare : 1));
  return { denseScales: shares.map((share) => sparseScale * Math.sqrt(share * balance)), sparseScale };
}

/** Only the labels of the tasks' rows are read, so the summary says nothing of the labels of held-back rows. */
export async function summarise(training: TrainingSet, tasks: Task[], checkpoint: Checkpoint): Promise<FeatureSummary> {
  const everyRow = upTo(training.matrix.rows);
  const means = await denseMeans(training, everyRow, checkpoint);
  const squares = await denseMeans(training, everyRow, checkpoint, (value, j) => (value - means[j]) ** 2);
  const relevances = new Float64Array(means.length);
  for (const { rows, outputs } of tasks) {
    const centre = await denseMeans(training, rows, checkpoint);
    const total = weightOf(training, rows);
    for (const { positive } of outputs) {
      const share = weightOf(training, positive) ** 2 / total;
      (await denseMeans(training, positive, checkpoint)).forEach((mean, j) => {
        if (squares[j] > 1e-12) relevances[j] += (share * (mean - centre[j]) ** 2) / squares[j];
      });
    }
  }
  return { variances: squares, relevances, sparseVariance: sparseVariance(training, weightOf(training, everyRow)) };
}

async function denseMeans(
  training: TrainingSet,
  rows: Int32Array,
  checkpoint: Checkpoint,
  of?: (value: number, column: number) => number,
): Promise<Float64Array> {
  const { columns, values } = training.matrix.dense;
  const total = weightOf(training, rows);
  const means = new Float64Array(columns);
  for (let i = 0; i < rows.length; i++) {
    if (i % 1024 === 0) await checkpoint();
    const share = (training.weights?.[rows[i]] ?? 1) / total;
    for (let j = 0, at = rows[i] * columns; j < columns; j++, at++)
      means[j] += share * (of ? of(values[at], j) : values[at]);
  }
  return means;
}

function sparseVariance({ matrix: { rows, sparse }, weights }: TrainingSet, total: number): number {
  const means = new Float64Array(sparse.columns);
  let meanSquare = 0;
  for (let row = 0; row < rows; row++) {
    const share = (weights?.[row] ?? 1) / total;
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
      means[sparse.indices[k]] += share * sparse.values[k];
      meanSquare += share * sparse.values[k] ** 2;
    }
  }
  return Math.max(0, meanSquare - sum(means.map((mean) => mean * mean)));
}
