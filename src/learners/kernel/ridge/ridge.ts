import type { Checkpoint } from "../../../basics/work";
import type { Workspace } from "../../../matrix/simd/workspace";
import { blocksOf, Similarities } from "../../../model/forms/kernel/similarities";
import type { TrainingSet } from "../../task";
import { Cholesky } from "./cholesky";

/**
 * Minimises Σ weight · (target − f(row))² + penalty · |f|², factored once for any number of outputs.
 * Targets go row after row, `width` (a multiple of 4) for each.
 */
export interface Ridge {
  /** The coefficients of all the outputs for one centre, then for the next. */
  coefficients(targets: Float32Array, width: number): Promise<Float32Array>;
  /** Row after row: weight · (target − f(row)), up to a constant factor. */
  residuals(targets: Float32Array, width: number): Promise<Float32Array>;
}

export interface RidgeProblem {
  workspace: Workspace;
  training: TrainingSet;
  rows: Int32Array;
  penalty: number;
  checkpoint: Checkpoint;
}

/** Less than this on the diagonal of a kernel matrix is lost in the rounding of 32-bit floats. */
export const LEAST_RIDGE = 0.002;

/** Factors the kernel matrix of some rows, with `ridge` added to its diagonal. */
export async function factorKernel(
  { workspace, training: { matrix }, checkpoint }: RidgeProblem,
  centres: Int32Array,
  ridge: Float32Array,
): Promise<{ factor: Cholesky; similarities: Similarities }> {
  const factor = new Cholesky(workspace, centres.length, checkpoint);
  const similarities = new Similarities(workspace, matrix, centres, factor.size);
  for (const [block, first] of blocksOf(centres)) {
    await checkpoint();
    similarities.compute(matrix, block, factor.firstStored(first));
    factor.setRows(first, block.length, similarities.values);
  }
  await factor.factor(ridge);
  return { factor, similarities };
}

/** Every row is a centre: the coefficients solve (K + penalty / weight) · a = targets. */
export async function exactRidge(problem: RidgeProblem): Promise<Ridge> {
  const { workspace, training, rows, penalty } = problem;
  const ridge = Float32Array.from(rows, (row) => clamp(penalty / (training.weights?.[row] ?? 1)));
  const { factor } = await factorKernel(problem, rows, ridge);

  async function coefficients(targets: Float32Array, width: number): Promise<Float32Array> {
    const { top } = workspace;
    const x = workspace.allocate(factor.size * width);
    workspace.floats(x, targets.length).set(targets);
    await factor.forward(x, width);
    await factor.backward(x, width);
    workspace.top = top;
    return workspace.floats(x, targets.length).slice();
  }

  // A row's weighted residual is the penalty times its coefficient.
  return { coefficients, residuals: coefficients };
}

/** It has an upper limit, or a row of almost no weight would get an infinite ridge. */
function clamp(ridge: number): number {
  return Math.min(Math.max(ridge, LEAST_RIDGE), 1e12);
}
