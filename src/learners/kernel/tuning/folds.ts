import { upTo } from "../../../basics/numbers";
import type { Checkpoint } from "../../../basics/work";
import { dealFolds } from "../../hold-back";
import { ratesOf, type Output, type Task, type TrainingSet } from "../../task";
import { summarise, type FeatureSummary } from "../feature-map";
import { inRidgeBatches } from "../ridge/fit";

/** The three lists have an entry for each task. */
export interface Fold {
  fitted: Task[];
  heldBack: Task[];
  /** Each output's share of positives, over the fitted and the held-back rows together. */
  rates: Float64Array[];
  summary: FeatureSummary;
}

const FOLDS = 5;
/** Once this many rows have been held back, the other folds are skipped. */
const ENOUGH_ROWS = 1000;

/** Folds with groups kept whole, over at most `mostOutputs` of each task. None, if no output can be judged. */
export async function makeFolds(
  training: TrainingSet,
  tasks: Task[],
  mostOutputs: number,
  checkpoint: Checkpoint,
): Promise<Fold[]> {
  const foldOf = dealFolds(training, FOLDS);
  const judged: Task[] = [];
  for (const task of tasks) {
    const outputs = await judgedOutputs(task, foldOf, mostOutputs, checkpoint);
    judged.push(...inRidgeBatches([{ ...task, link: "sigmoid", outputs }]));
  }
  const rates: Float64Array[] = [];
  for (const task of judged) {
    await checkpoint();
    rates.push(ratesOf(training, task));
  }
  const sizes = countByFold(upTo(training.matrix.rows), foldOf);
  const folds: Fold[] = [];
  for (let fold = 0, held = 0; judged.length > 0 && fold < FOLDS && held < ENOUGH_ROWS; held += sizes[fold++]) {
    if (sizes[fold] === 0) continue;
    const outside = (rows: Int32Array): Int32Array => rows.filter((row) => foldOf[row] !== fold);
    const inside = (rows: Int32Array): Int32Array => rows.filter((row) => foldOf[row] === fold);
    const fitted = await withRows(judged, outside, checkpoint);
    const heldBack = await withRows(judged, inside, checkpoint);
    folds.push({ fitted, heldBack, rates, summary: await summarise(training, fitted, checkpoint) });
  }
  return folds;
}

/** About what fitting the folds of this many rows costs, in fits on all of them. */
export function costOfFolds(rows: number): number {
  return Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_ROWS) / rows)) * (1 - 1 / FOLDS) ** 2;
}

/** The commonest of the outputs that keep a positive and a negative row whichever fold is held back. */
async function judgedOutputs(
  { rows, outputs }: Task,
  foldOf: Uint8Array,
  most: number,
  checkpoint: Checkpoint,
): Promise<Output[]> {
  const all = countByFold(rows, foldOf);
  const isSpread = (counts: number[]): boolean => counts.filter((count) => count > 0).length > 1;
  const judged: Output[] = [];
  for (const output of outputs) {
    await checkpoint();
    const [positive, unused] = [countByFold(output.positive, foldOf), countByFold(output.unused, foldOf)];
    const negative = all.map((count, fold) => count - positive[fold] - unused[fold]);
    if (isSpread(positive) && isSpread(negative)) judged.push(output);
  }
  return judged.length > most ? judged.sort((a, b) => b.positive.length - a.positive.length).slice(0, most) : judged;
}

function countByFold(rows: Int32Array, foldOf: Uint8Array): number[] {
  const counts = new Array<number>(FOLDS).fill(0);
  for (let i = 0; i < rows.length; i++) counts[foldOf[rows[i]]]++;
  return counts;
}

/** The tasks with each of their lists of rows changed. */
export async function withRows(
  tasks: readonly Task[],
  change: (rows: Int32Array) => Int32Array,
  checkpoint: Checkpoint,
): Promise<Task[]> {
  const changed: Task[] = [];
  for (const task of tasks) {
    const outputs: Output[] = [];
    for (const { positive, unused } of task.outputs) {
      outputs.push({ positive: change(positive), unused: change(unused) });
      await checkpoint();
    }
    changed.push({ ...task, rows: change(task.rows), outputs });
  }
  return changed;
}
