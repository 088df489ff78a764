import { upTo, sum } from "../../../basics/numbers";
import { sampleRows } from "../../../basics/random";
import type { Checkpoint } from "../../../basics/work";
import { positionsIn, takeRows } from "../../../matrix/rows";
import type { KernelShared } from "../../../model/forms/kernel/state";
import type { PrepareContext } from "../../learner";
import type { Task, TrainingSet } from "../../task";
import { LANDMARKS, MOST_EXACT_ROWS, type KernelOptions } from "../options";
import { ridgeCost } from "../ridge/fit";
import { withRows, costOfFolds, makeFolds } from "./folds";
import { descend } from "./search";
import { typicalWeight, tryCandidate, type Candidate } from "./trial";

const BANDWIDTHS = [0.06, 0.09, 0.125, 0.18, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4];
/** Each is multiplied by the rows' median weight. */
const PENALTIES = [0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
const START = { bandwidth: 1, penalty: 0.3 };

/** The search sees no more rows than this, nor more outputs of one task. */
const SEARCH_ROWS = 2500;
const SEARCH_OUTPUTS = 240;
/** Five coefficients need no more rows than this, and a fold of all the rows would nearly double the time of a fit. */
const CALIBRATION_ROWS = 6000;
/** The number of trials is not known beforehand. The progress bar expects this many, and always a few more. */
const USUAL_TRIALS = 12;
const FEW_TRIALS = 2;

type Tuning = Pick<KernelShared, keyof Candidate | "chosen" | "calibration">;

/** Picks what the options leave open by the log loss of held-back rows, then calibrates that choice. */
export async function tune(
  options: KernelOptions,
  squashed: TrainingSet,
  tasks: Task[],
  context: PrepareContext,
): Promise<Tuning> {
  const { candidate, chosen } = await search(options, squashed, tasks, context);
  const isSmall = squashed.matrix.rows <= CALIBRATION_ROWS;
  const sample = isSmall
    ? { training: squashed, tasks }
    : await sampleOf(squashed, tasks, CALIBRATION_ROWS, context.checkpoint);
  const folds = await makeFolds(sample.training, sample.tasks, Infinity, context.checkpoint);
  const stage = { message: "Calibrating", costAfter: ridgeCost(squashed, tasks, candidate.ridge) };
  const { calibration } = await tryCandidate(candidate, sample.training, folds, context, stage);
  return { ...candidate, chosen, calibration };
}

async function search(
  options: KernelOptions,
  squashed: TrainingSet,
  tasks: Task[],
  context: PrepareContext,
): Promise<{ candidate: Candidate; chosen: string[] }> {
  const unit = typicalWeight(squashed);
  const bandwidths = options.bandwidth === undefined ? BANDWIDTHS : [options.bandwidth];
  const penalties = options.penalty === undefined ? PENALTIES.map((penalty) => penalty * unit) : [options.penalty];
  const weightings = squashed.matrix.dense.columns > 1 ? [true, false] : [false];
  const limits = { mostRows: options.landmarks ?? MOST_EXACT_ROWS, landmarks: options.landmarks ?? LANDMARKS };
  const candidateAt = ([penalty, bandwidth, weighting]: readonly number[]): Candidate => ({
    ridge: { penalty: penalties[penalty], ...limits },
    bandwidth: bandwidths[bandwidth],
    weighted: weightings[weighting],
  });
  const start = [penalties.indexOf(START.penalty * unit), bandwidths.indexOf(START.bandwidth), 0].map((index) =>
    Math.max(index, 0),
  );

  const sample = await sampleOf(squashed, tasks, SEARCH_ROWS, context.checkpoint);
  const folds = await makeFolds(sample.training, sample.tasks, SEARCH_OUTPUTS, context.checkpoint);
  if (folds.length === 0) return { candidate: candidateAt(start), chosen: [] };
  const lengths = [penalties.length, bandwidths.length, weightings.length];
  const { ridge } = candidateAt(start);
  const trialCost = sum(folds.map(({ fitted }) => ridgeCost(sample.training, fitted, ridge)));
  const costAfterSearch =
    (costOfFolds(squashed.matrix.rows) * Math.min(1, CALIBRATION_ROWS / squashed.matrix.rows) ** 2 + 1) *
    ridgeCost(squashed, tasks, ridge);
  let trialsLeft = Math.min(USUAL_TRIALS, penalties.length * bandwidths.length * weightings.length);
  const best = await descend(lengths, start, async (point) => {
    const costAfter = Math.max(--trialsLeft, FEW_TRIALS) * trialCost + costAfterSearch;
    const stage = { message: "Choosing the kernel", costAfter };
    return (await tryCandidate(candidateAt(point), sample.training, folds, context, stage)).loss;
  });
  const chosen = (["bandwidth", "penalty"] as const).filter((name) => options[name] === undefined);
  return { candidate: candidateAt(best), chosen };
}

async function sampleOf(
  { matrix, weights, groups }: TrainingSet,
  tasks: Task[],
  size: number,
  checkpoint: Checkpoint,
): Promise<{ training: TrainingSet; tasks: Task[] }> {
  const rows = sampleRows(upTo(matrix.rows), size);
  const isKept = new Uint8Array(matrix.rows);
  for (const row of rows) isKept[row] = 1;
  const training = {
    matrix: takeRows(matrix, rows),
    weights: weights && Float64Array.from(rows, (row) => weights[row]),
    groups: groups && rows.map((row) => groups[row]),
  };
  const kept = (some: Int32Array): Int32Array => some.filter((row) => isKept[row] === 1);
  const renumber = (some: Int32Array): Int32Array => positionsIn(rows, kept(some));
  return { training, tasks: await withRows(tasks, renumber, checkpoint) };
}
