import { sum, upTo } from "../../../basics/numbers";
import { holdBack } from "../../hold-back";
import type { Task, TrainingSet } from "../../task";
import type { PathSettings } from "./path";

/** Runs `tracePath` on each task, wherever that happens. */
export type TracePaths = (settings: PathSettings, tasks: Task[]) => Promise<number[][]>;

/** Values of C are 1, 3, 10, 30 and so on. The path has those that lie these many steps from a first guess. */
const PATH = [-5, -3, -1, 1, 3];
/** Penalty for each tenfold step away from the first guess at C. It keeps C stable when few rows are held back. */
const DOUBT = 1;

/**
 * The C with the least Brier score, over all outputs, on rows held back from trial fits.
 * Log loss has no bound, so a few outliers would hold C far below what suits the other rows.
 */
export async function chooseC(
  training: TrainingSet,
  tasks: Task[],
  balanced: boolean,
  trace: TracePaths,
): Promise<{ C: number; chosen: boolean }> {
  const heavy = heavyRows(training);
  const { meanWeight, meanSquare } = scaleOf(training, heavy);
  // This is 30 for text, whose rows have length 1, and 1 for 30 standardised columns.
  const guess = Math.round(2 * Math.log10(30 / (meanSquare || 1) / meanWeight));
  const path = PATH.map((step) => valueAt(guess + step));
  const held = holdBack(training);
  for (const row of heavy) held[row] = 0;
  const traced = await trace({ path, held, balanced }, tasks);
  const tested = traced.filter((losses) => losses.length > 0);
  // The rows of a group err together, so a group counts as one row of evidence.
  const unit = meanWeight * meanGroupSize(training);
  const totals = PATH.map((_, i) => tested.reduce((total, losses) => total + losses[i] / unit, 0));
  const costs = withMidpoints(totals).map((loss, i) => loss + DOUBT * ((PATH[0] + i) / 2) ** 2);
  const step = costs.indexOf(Math.min(...costs));
  return { C: valueAt(guess + PATH[0] + step), chosen: tested.length > 0 };
}

/** The loss is smooth in log C, so a parabola through three neighbours gives the steps that the path passes over. */
function withMidpoints(losses: readonly number[]): number[] {
  const bend = (i: number): number => losses[i - 1] - 2 * losses[i] + losses[i + 1];
  return losses.flatMap((loss, i) => {
    if (i === losses.length - 1) return [loss];
    const lower = loss < losses[i + 1] ? i : i + 1;
    return [loss, (loss + losses[i + 1]) / 2 - bend(Math.min(Math.max(lower, 1), losses.length - 2)) / 8];
  });
}

function valueAt(step: number): number {
  return Number(`${step % 2 === 0 ? 1 : 3}e${Math.floor(step / 2)}`);
}

/** The few rows that each outweigh a hundred typical ones and a tenth of them all. C is chosen to suit the others. */
function heavyRows({ weights }: TrainingSet): Int32Array {
  if (weights === null) return new Int32Array(0);
  const typical = weights.toSorted()[Math.floor(0.9 * (weights.length - 1))];
  return upTo(weights.length).filter((row) => weights[row] > typical * Math.max(100, weights.length / 10));
}

/** The rows' mean weight and mean squared length, which are what C multiplies. */
function scaleOf({ matrix, weights }: TrainingSet, heavy: Int32Array): { meanWeight: number; meanSquare: number } {
  const others = weights?.slice();
  for (const row of heavy) others![row] = 0;
  return {
    meanWeight: others ? sum(others) / (matrix.rows - heavy.length) : 1,
    meanSquare: (sumOfSquares(matrix.dense.values) + sumOfSquares(matrix.sparse.values)) / matrix.rows,
  };
}

function meanGroupSize({ groups }: TrainingSet): number {
  return groups === null ? 1 : groups.length / new Set(groups).size;
}

function sumOfSquares(values: Float32Array): number {
  let total = 0;
  for (let k = 0; k < values.length; k++) total += values[k] * values[k];
  return total;
}
