// The speed of the dense matrix products on one core.
import { Workspace } from "../../dist/matrix/simd/workspace.js";
import { median, printTable } from "./support/measure.mjs";

const [ROWS, COLUMNS, BLOCK, RUNS] = [10_000, 80, 100, 101];
const STRIDE = 4 * COLUMNS;

const space = new Workspace();
const filled = (count) => space.put(Float32Array.from({ length: count }, (_, i) => Math.sin(i)));
const x = filled(ROWS * COLUMNS);
const [v, w, q, r] = [COLUMNS, COLUMNS, ROWS, ROWS].map(filled);
const [vOut, wOut, qSums, rSums] = [ROWS, ROWS, COLUMNS, COLUMNS].map(filled);
const [weights, logits] = [COLUMNS * 64, BLOCK * 64].map(filled);
const { addProduct, addTransposedOne, addTransposedTwo, multiplyOne, multiplyTwo } = space.kernels;

/** `block` takes where its rows start and end, and their offset in a vector. */
function line(Product, outputs, block) {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    for (let row = 0; row < ROWS; row += BLOCK) block(x + row * STRIDE, x + (row + BLOCK) * STRIDE, 4 * row);
    return performance.now() - start;
  });
  const gigaflops = (2 * ROWS * COLUMNS * outputs) / median(times) / 1e6;
  return { Product, [`Outputs over ${ROWS} × ${COLUMNS}`]: outputs, "GFLOP/s": gigaflops.toFixed(1) };
}

printTable([
  line("Fitting: X · w", 1, (from, to, at) => multiplyOne(from, to, STRIDE, v, 0, vOut + at)),
  line("Fitting: X · w", 2, (from, to, at) => multiplyTwo(from, to, STRIDE, v, w, 0, 0, vOut + at, wOut + at)),
  line("Fitting: Xᵀ · r", 1, (from, to, at) => addTransposedOne(from, to, STRIDE, q + at, qSums)),
  line("Fitting: Xᵀ · r", 2, (from, to, at) => addTransposedTwo(from, to, STRIDE, q + at, r + at, qSums, rSums)),
  line("Scoring: X · W", 64, (from) => addProduct(from, COLUMNS, 1, weights, 64, logits, 64, BLOCK, COLUMNS, 64, 1)),
]);
