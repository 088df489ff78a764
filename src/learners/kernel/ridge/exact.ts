import { factorKernel, LEAST_RIDGE, type Ridge, type RidgeProblem } from "./ridge";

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
