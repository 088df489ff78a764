import { reserve } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";
import { addProduct } from "../../../../matrix/simd/assembly/product";
import { addTo } from "../../../../matrix/simd/assembly/registers";
import { entry, factorHessian } from "./cholesky";
import { Design } from "./design";
import { FIRST_DENSE } from "./layout";
import { Output } from "./output";
import { bytes, fill, floatAt } from "./vectors";

const MOST_COLUMNS = 1024;
const MOST_VALUES = 1 << 24;
/** Rows are gathered this many at a time. */
const GATHERED_ROWS = 64;
/** A sample size that passes over no row with any curvature to speak of. */
export const EVERY_ROW: f32 = 1e20;

/** Estimates an output's Hessian over the dense columns from the rows that curve most, and keeps its Cholesky factor. */
export class Hessians {
  readonly usualSample: f32;
  private readonly gathered: usize;
  /** The curvature that the sample holds, and how much of that is in rows that stand for others. */
  private total: f32;
  private estimated: f32;

  constructor(private readonly design: Design) {
    this.gathered = reserve(GATHERED_ROWS * min(design.dense.width, MOST_COLUMNS));
    this.usualSample = 10 * f32(design.dense.columns) + 100;
  }

  affordable(outputs: i32): bool {
    const columns = this.design.dense.columns;
    return columns > 1 && columns <= MOST_COLUMNS && f64(columns * columns) * outputs <= MOST_VALUES;
  }

  /** About how many multiply-adds of four lanes one estimate takes. */
  cost(sampleSize: f32): f64 {
    const columns = f64(this.design.dense.columns);
    const fitted = f64(this.design.rows.fitted);
    return (min(fitted, f64(sampleSize)) / 8.0 + columns / 16) * columns * columns + 3.0 * fitted;
  }

  /**
   * The output's `moves` must hold each row's curvature, and its `means` must begin with their sum.
   * The Hessian is taken about the sample's curvature-weighted means, which go to `means`.
   */
  estimate(output: Output, penalty: f32, sampleSize: f32): void {
    const dense = this.design.dense;
    const size = dense.width;
    if (output.hessian === 0) output.hessian = reserve((size + 1) * size);
    const hessian = output.hessian;
    const means = output.means + bytes(FIRST_DENSE);
    const threshold = load<f32>(output.means) / sampleSize;
    memory.fill(hessian, 0, bytes(size * size));
    fill(means, 0, size);
    this.addSample(hessian, means, output.moves, threshold);
    // A sample can miss the few rows in which a column varies, so each column gets about one row's worth more.
    const missed = this.estimated / sampleSize / f32(this.design.rows.fitted);
    for (let j = 0; j < size; j++) {
      const diagonal = entry(hessian, size, j, j);
      store<f32>(diagonal, load<f32>(diagonal) * (1 + 1e-5) + missed * floatAt(dense.squares, j) + penalty);
    }
    const inverse: f32 = 1 / (this.total > 0 ? this.total : threshold);
    addSquare(hessian, size, means, 1, -inverse);
    factorHessian(hessian, size);
    spend((f64(size * size) * size) / 16 + 3.0 * this.design.rows.fitted);
    for (let at = means; at < means + bytes(size); at += 16)
      v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(inverse)));
  }

  /**
   * Adds about Σ h · x xᵀ to the Hessian, and Σ h · x to `sums`. A row whose curvature h reaches `threshold` counts as
   * it is. The others are passed over until their curvatures add up to it, and the row where they do stands for them all.
   */
  private addSample(hessian: usize, sums: usize, curvatures: usize, threshold: f32): void {
    const dense = this.design.dense;
    const size = dense.width;
    const fitted = this.design.rows.fitted;
    let passed: f32 = threshold / 2;
    let count = 0;
    this.total = this.estimated = 0;
    for (let slot = 0; slot < fitted; slot++) {
      let curvature = floatAt(curvatures, slot);
      if (curvature < threshold) {
        passed += curvature;
        if (passed < threshold) continue;
        passed -= threshold;
        this.estimated += threshold;
        curvature = threshold;
      }
      this.total += curvature;
      gather(dense.rowAt(slot), sqrt(curvature), size, this.gathered + bytes(count * size), sums);
      if (++count < GATHERED_ROWS) continue;
      addSquare(hessian, size, this.gathered, count, 1);
      count = 0;
      spend(f64(size * size) * (GATHERED_ROWS / 8));
    }
    addSquare(hessian, size, this.gathered, count, 1);
  }
}

function gather(row: usize, root: f32, size: i32, to: usize, sums: usize): void {
  const times = f32x4.splat(root);
  for (let at: usize = 0; at < bytes(size); at += 16) {
    const scaled = f32x4.mul(times, v128.load(row + at));
    v128.store(to + at, scaled);
    addTo(sums + at, f32x4.mul(times, scaled));
  }
}

/** Adds scale · RᵀR to the upper triangle. */
function addSquare(hessian: usize, size: i32, rows: usize, count: i32, scale: f32): void {
  for (let j = 0; j < size; j += 4) {
    const from = rows + bytes(j);
    addProduct(from, 1, size, from, size, entry(hessian, size, j, j), size, 4, count, size - j, scale);
  }
}
