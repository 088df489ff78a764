/* What batch.ts calls, in this order. An object crosses over as its address. */
import { reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { Design } from "./design";
import { FIRST_DENSE, Rows } from "./layout";
import { Compressed, Slices } from "./slices";
import { Solver } from "./solver";
import { writeTargets } from "./targets";
import { Team } from "./team";
import { bytes, floatAt, intAt, setFloat } from "./vectors";

// For tests and benchmarks.
export { factorHessian, solveHessian } from "./cholesky";
export { addTransposedOne, addTransposedTwo, multiplyOne, multiplyTwo } from "./dense-kernels";
export { exponentiate } from "./exponential";

/** Takes the sparse entries of a task's rows, of which the first `fitted` are learnt from. */
export function newDesign(
  count: i32,
  fitted: i32,
  denseColumns: i32,
  sparseColumns: i32,
  starts: usize,
  indices: usize,
  values: usize,
): Design {
  const rows = new Rows(count, fitted);
  const slices = new Slices(rows);
  slices.pack(new Compressed(starts, indices, values, sparseColumns));
  return new Design(rows, denseColumns, slices);
}

/** Takes the dense cells of `count` of the task's rows, from `first` on. */
export function writeDense(design: Design, first: i32, count: i32, cells: usize): void {
  const stride = bytes(design.dense.columns);
  for (let row = first; row < first + count; row++, cells += stride) {
    const to = design.dense.rowAt(intAt(design.sparse.slices.slotOf, row));
    let at: usize = 0;
    for (; at + 16 <= stride; at += 16) v128.store(to + at, v128.load(cells + at));
    for (; at < stride; at += 4) store<f32>(to + at, load<f32>(cells + at));
  }
}

export function newTeam(classes: i32, held: i32, stretch: i32): Team {
  return new Team(classes, held, stretch);
}

export function offered(team: Team): usize {
  return team.offered;
}

export function offeredLength(team: Team): i32 {
  return team.offeredLength;
}

/**
 * `lists` has the task's rows, and then each output's positive and unused ones, each list after its length.
 * `weights` are in the task's order; without them, all are 1.
 */
export function newSolver(
  design: Design,
  matrixRows: i32,
  lists: usize,
  weights: usize,
  outputs: i32,
  joint: bool,
  balanced: bool,
  team: Team,
): Solver {
  design.dense.centre();
  const solver = new Solver(design, outputs, joint, team);
  writeTargets(solver.outputs, design, matrixRows, lists, weights);
  solver.start(balanced);
  return solver;
}

export function solve(solver: Solver, penalty: f64, tolerance: f64): void {
  solver.solve(penalty, tolerance);
}

export function heldBackLoss(solver: Solver): f64 {
  return solver.heldBackLoss();
}

export function converged(solver: Solver, output: i32): bool {
  return solver.converged(output);
}

export function usedColumnCount(design: Design): i32 {
  return design.sparse.slices.columns;
}

export function usedColumns(design: Design): usize {
  return design.sparse.slices.used;
}

/** A row of intercepts for the columns as they were given, then a row of weights for each column. */
export function solution(solver: Solver): usize {
  const design = solver.design;
  const count = solver.outputs.length;
  const dense = design.dense.columns;
  const sparse = design.sparse.slices.columns;
  const table = reserve(f64(1 + dense + sparse) * count);
  for (let k = 0; k < count; k++) {
    const weights = solver.outputs[k].weights;
    let intercept = f64(load<f32>(weights));
    for (let j = 0; j < dense; j++) {
      const weight = floatAt(weights, FIRST_DENSE + j);
      intercept -= f64(floatAt(design.dense.means, j)) * weight;
      setFloat(table, (1 + j) * count + k, weight);
    }
    for (let j = 0; j < sparse; j++)
      setFloat(table, (1 + dense + j) * count + k, floatAt(weights, design.sparse.offset + j));
    setFloat(table, k, f32(intercept));
    spend(4 * design.width);
  }
  return table;
}
