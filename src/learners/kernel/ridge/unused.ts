import { padded } from "../../../matrix/simd/workspace";
import type { Ridge } from "./ridge";

/** The search ends when the residual has shrunk to this share of its first length. */
const TOLERANCE = 1e-3;
const MOST_STEPS = 200;

/** One output's conjugate gradient search. Its vectors have a value for each unused row. */
interface Search {
  output: number;
  unused: Int32Array;
  residual: Float64Array;
  direction: Float64Array;
  goal: number;
}

/**
 * A row whose target equals its fitted value has no influence on the fit. So outputs that leave out different rows can
 * share one factorisation: this sets the targets of those rows to such values. `unused` holds each output's positions
 * among the rows. Gives the outputs that did not converge.
 */
export async function neutraliseUnused(
  ridge: Ridge,
  targets: Float32Array,
  width: number,
  unused: Int32Array[],
): Promise<number[]> {
  if (unused.every((rows) => rows.length === 0)) return [];
  const residuals = await ridge.residuals(targets, width);
  const isOpen = ({ residual, goal }: Search): boolean => dot(residual, residual) > goal;
  let open = unused
    .map((rows, output): Search => {
      const residual = column(residuals, width, output, rows).map((value) => -value);
      const goal = TOLERANCE ** 2 * dot(residual, residual);
      return { output, unused: rows, residual, direction: residual.slice(), goal };
    })
    .filter(isOpen);
  for (let step = 0; step < MOST_STEPS && open.length > 0; step++) {
    const stride = padded(open.length);
    const directions = new Float32Array((targets.length / width) * stride);
    open.forEach((search, j) =>
      search.unused.forEach((row, i) => (directions[row * stride + j] = search.direction[i])),
    );
    const effects = await ridge.residuals(directions, stride);
    open.forEach((search, j) => advance(search, column(effects, stride, j, search.unused), targets, width));
    open = open.filter(isOpen);
  }
  return open.map(({ output }) => output);
}

function advance(search: Search, effect: Float64Array, targets: Float32Array, width: number): void {
  const { output, unused, residual, direction } = search;
  const before = dot(residual, residual);
  const curvature = dot(direction, effect);
  // What remains is rounding error, so the search ends.
  if (!(curvature > 0)) return void residual.fill(0);
  const length = before / curvature;
  for (let i = 0; i < unused.length; i++) {
    targets[unused[i] * width + output] += length * direction[i];
    residual[i] -= length * effect[i];
  }
  const kept = dot(residual, residual) / before;
  for (let i = 0; i < unused.length; i++) direction[i] = residual[i] + kept * direction[i];
}

function column(values: Float32Array, width: number, j: number, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i] * width + j];
  return picked;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
