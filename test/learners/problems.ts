import type { Matrix } from "../../src/matrix/matrix";
import { stepsOf } from "../../src/learners/registry";
import { seededRandom } from "../../src/basics/random";

export const carryOn = () => {};

export const waves = (count, phase) => Float32Array.from({ length: count }, (_, i) => Math.sin(i * i + phase));

export function matrixOf(dense: number[][], sparse: number[][] = dense.map(() => [])): Matrix {
  const entries = sparse.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  const starts = [0];
  for (const row of entries) starts.push(starts.at(-1) + row.length);
  return {
    rows: dense.length,
    dense: { columns: dense[0].length, values: Float32Array.from(dense.flat()) },
    sparse: {
      columns: sparse[0].length,
      starts: Int32Array.from(starts),
      indices: Int32Array.from(entries.flat(), ([column]) => column),
      values: Float32Array.from(entries.flat(), ([, value]) => value),
    },
  };
}

/** Rows whose class is the best of some random linear scores, with `noise` added. `reshape` may spoil the dense columns. */
export function randomProblem(seed: number, options = {}) {
  const {
    rows = 80,
    dense = 5,
    sparse = 0,
    classes = 3,
    noise = 1,
    link = "sigmoid",
    reshape = (row) => row,
  } = options;
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const list = (length, make) => Array.from({ length }, (_, i) => make(i));
  const x = list(rows, () => list(dense, normal));
  const words = list(rows, () => list(sparse, (j) => (random() < 2 / (j + 3) ? random() : 0)));
  const truth = list(classes, () => list(dense + sparse, normal));
  const labels = x.map((row, i) => {
    const all = [...row, ...words[i]];
    const scores = truth.map((w) => w.reduce((sum, weight, j) => sum + weight * all[j], noise * normal()));
    return scores.indexOf(Math.max(...scores));
  });
  const taken = Int32Array.from(labels.keys()).filter(() => !options.someRows || random() < 0.8);
  const outputs = [...new Set(taken.map((row) => labels[row]))].map((label) => ({
    positive: taken.filter((row) => labels[row] === label),
    unused: taken.filter((row) => options.unused && link === "sigmoid" && labels[row] !== label && random() < 0.2),
  }));
  const weights = options.weighted ? Float64Array.from(labels, () => 0.1 + 3 * random()) : null;
  const training = { matrix: matrixOf(x.map(reshape), words), weights, groups: null };
  return { training, task: { rows: taken, link, outputs } };
}

/** Prepares and fits as a classifier would, in this thread. */
export async function fitWith(learner, { training, task }, checkpoint = carryOn) {
  const steps = stepsOf(learner.kind);
  const run = (job) => Promise.all(job.tasks.map((one) => steps.fit(job.prepared, job.training, one, checkpoint)));
  const preparation = await steps.prepare(learner.options, training, [task], { run, checkpoint });
  const fitted = { kind: steps.form.kind, prepared: preparation.prepared, parts: await run(preparation) };
  return { steps, fitted, probabilities: steps.form.predict(fitted, training.matrix) };
}

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  if (a.length !== b.length || a.length === 0) return NaN;
  return Array.from(a).reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
}
