import type { Checkpoint } from "../../../../src/basics/work";

/** Gives the value at `point`, and writes the gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

type Pair = { step: Float64Array; change: Float64Array; curvature: number };

const MEMORY = 40;
const MOST_ITERATIONS = 5000;
const SUFFICIENT_DECREASE = 1e-4;

/** L-BFGS (Nocedal and Wright, algorithm 7.5) with backtracking, from 0 until no gradient exceeds `tolerance`. */
export async function minimise(
  objective: Objective,
  size: number,
  tolerance: number,
  checkpoint: Checkpoint,
): Promise<{ point: Float64Array; converged: boolean }> {
  let point = new Float64Array(size);
  let gradient = new Float64Array(size);
  let value = objective(point, gradient);
  const pairs: Pair[] = [];
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    if (gradient.every((slope) => Math.abs(slope) <= tolerance)) return { point, converged: true };
    const direction = descentDirection(gradient, pairs);
    const slope = dot(gradient, direction);
    const next = new Float64Array(size);
    const nextGradient = new Float64Array(size);
    let nextValue: number;
    for (let length = 1; ; length /= 2) {
      await checkpoint();
      // Rounding now hides any decrease, so this is as close as double precision gets.
      if (value + length * slope === value) return { point, converged: true };
      next.set(point);
      addTimes(next, length, direction);
      nextValue = objective(next, nextGradient);
      if (nextValue <= value + SUFFICIENT_DECREASE * length * slope) break;
    }
    const step = difference(next, point);
    const change = difference(nextGradient, gradient);
    const curvature = dot(step, change);
    if (curvature > 0) pairs.push({ step, change, curvature });
    if (pairs.length > MEMORY) pairs.shift();
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return { point, converged: false };
}

/** The two-loop recursion: minus the gradient, times the inverse Hessian that the pairs imply. */
function descentDirection(gradient: Float64Array, pairs: readonly Pair[]): Float64Array {
  const direction = gradient.map((slope) => -slope);
  const shares: number[] = [];
  for (let i = pairs.length - 1; i >= 0; i--) {
    shares[i] = dot(pairs[i].step, direction) / pairs[i].curvature;
    addTimes(direction, -shares[i], pairs[i].change);
  }
  const last = pairs.at(-1);
  const scale = last ? last.curvature / dot(last.change, last.change) : 1 / Math.sqrt(dot(gradient, gradient));
  for (let j = 0; j < direction.length; j++) direction[j] *= scale;
  pairs.forEach(({ step, change, curvature }, i) => {
    addTimes(direction, shares[i] - dot(change, direction) / curvature, step);
  });
  return direction;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

function addTimes(target: Float64Array, times: number, source: Float64Array): void {
  for (let j = 0; j < target.length; j++) target[j] += times * source[j];
}

function difference(a: Float64Array, b: Float64Array): Float64Array {
  return a.map((value, j) => value - b[j]);
}
