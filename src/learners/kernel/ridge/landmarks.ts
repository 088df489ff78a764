import { Expansion } from "../../../model/forms/kernel/expansion";
import { BLOCK, blocksOf } from "../../../model/forms/kernel/similarities";
import { weightOf } from "../../task";
import { Cholesky } from "./cholesky";
import { factorKernel, LEAST_RIDGE, type Ridge, type RidgeProblem } from "./ridge";

/**
 * The Nyström method: every row counts, but only the landmarks are centres. With UᵀU their kernel matrix, it is linear
 * ridge regression on the features U⁻ᵀ·k(row). Those are made a block at a time, so memory does not grow with the rows.
 */
export async function landmarkRidge(problem: RidgeProblem, landmarks: Int32Array): Promise<Ridge> {
  const { workspace, training, rows, checkpoint } = problem;
  const { addProduct, transpose } = workspace.kernels;
  const constant = (value: number): Float32Array => new Float32Array(landmarks.length).fill(value);
  const { factor: kernel, similarities } = await factorKernel(problem, landmarks, constant(LEAST_RIDGE));
  const { size } = kernel;
  // Weights and the penalty are divided by the mean weight, which changes nothing but the range of the numbers.
  const unit = weightOf(training, rows) / rows.length;
  const weights = Float64Array.from(rows, (row) => (training.weights?.[row] ?? 1) / unit);

  async function eachBlock(visit: (first: number, count: number) => void | Promise<void>): Promise<void> {
    for (const [block, first] of blocksOf(rows)) {
      await checkpoint();
      similarities.compute(training.matrix, block);
      await visit(first, block.length);
    }
  }

  /** Multiplies each row of a block by its weight, raised to a power. */
  function weigh(block: Float32Array, width: number, first: number, power: number): void {
    if (training.weights === null) return;
    for (let i = 0, at = 0; at < block.length; i++) {
      const weight = weights[first + i] ** power;
      for (let j = 0; j < width; j++) block[at++] *= weight;
    }
  }

  const normal = new Cholesky(workspace, landmarks.length, checkpoint);
  const features = workspace.allocate(size * BLOCK);
  await eachBlock(async (first, count) => {
    weigh(workspace.floats(similarities.values, count * size), size, first, 0.5);
    transpose(similarities.values, BLOCK, size, features);
    await kernel.forward(features, BLOCK);
    transpose(features, size, BLOCK, similarities.values);
    normal.addSquare(similarities.values, count);
  });
  await normal.factor(constant(Math.max(problem.penalty / unit, LEAST_RIDGE)));

  async function coefficients(targets: Float32Array, width: number): Promise<Float32Array> {
    const { top } = workspace;
    const x = workspace.allocate(size * width);
    const y = workspace.allocate(BLOCK * width);
    await eachBlock((first, count) => {
      const block = workspace.floats(y, count * width);
      block.set(targets.subarray(first * width, (first + count) * width));
      weigh(block, width, first, 1);
      addProduct(similarities.values, 1, size, y, width, x, width, size, count, width, 1);
    });
    await kernel.forward(x, width);
    await normal.forward(x, width);
    await normal.backward(x, width);
    await kernel.backward(x, width);
    workspace.top = top;
    return workspace.floats(x, landmarks.length * width).slice();
  }

  async function residuals(targets: Float32Array, width: number): Promise<Float32Array> {
    const { top } = workspace;
    const expansion = new Expansion(workspace, await coefficients(targets, width), width);
    const left = targets.slice();
    await eachBlock((first, count) => {
      const block = left.subarray(first * width, (first + count) * width);
      expansion.shifts(similarities.values, size, count).forEach((shift, at) => (block[at] -= shift));
      weigh(block, width, first, 1);
    });
    workspace.top = top;
    return left;
  }

  return { coefficients, residuals };
}
