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
