import type { Work } from "../../../platform/work";
import { inBlocks } from "../../simd/work";
import { padded, type Workspace } from "../../simd/workspace";

/**
 * The panels of one batch: matrices with a lane (a column) for each output. A panel is known by its address.
 * Lanes that are still being solved come first, and `width` shrinks as the others are dropped.
 */
export class Panels {
  readonly stride: number;
  width: number;
  /** Three rows, for the numbers that pass to and from the kernels. */
  readonly scratch: number;
  private readonly moving: { panel: number; rows: number }[] = [];

  /** `joint` lanes make up one problem, as under softmax. Otherwise each is a problem of its own. */
  constructor(
    readonly space: Workspace,
    readonly count: number,
    readonly joint: boolean,
  ) {
    this.stride = this.width = padded(count);
    this.scratch = space.allocate(3 * this.stride);
  }

  /** A panel whose values are never needed after lanes have been swapped. */
  temporary(rows: number): number {
    return this.space.allocate(rows * this.stride);
  }

  /** A panel whose values follow their lanes. */
  lasting(rows: number): number {
    const panel = this.temporary(rows);
    this.moving.push({ panel, rows });
    return panel;
  }

  /** The panel that starts at a row of another. From the address 0, it is that row's offset in any panel. */
  from(panel: number, row: number): number {
    return panel + 4 * row * this.stride;
  }

  /** The place of a value in the workspace's `heap`. */
  index(panel: number, row: number, lane: number): number {
    return panel / 4 + row * this.stride + lane;
  }

  clear(panel: number, rows: number): void {
    this.space.heap.fill(0, panel / 4, panel / 4 + rows * this.stride);
  }

  swap(first: number, second: number): void {
    for (const { panel, rows } of this.moving) this.space.kernels.swapLanes(panel, rows, this.stride, first, second);
  }

  /** Each problem's sum of a · b, by lane. */
  *dots(a: number, b: number, rows: number): Work<number[]> {
    this.clear(this.scratch, 1);
    yield* inBlocks(rows, this.width, (first, size) => {
      const { stride, width, scratch } = this;
      this.space.kernels.addLaneDots(this.from(a, first), this.from(b, first), size, stride, width, scratch);
    });
    return this.sums(0);
  }

  /** A row of `scratch`, as each problem's sum, by lane. */
  sums(row: number): number[] {
    const sums: number[] = [];
    for (let lane = 0; lane < this.width; lane++) sums.push(this.space.heap[this.index(this.scratch, row, lane)]);
    return this.joint ? sums.fill(sums.reduce((total, sum) => total + sum)) : sums;
  }

  /** y = keep · y + add · x, with factors for all lanes or by lane. */
  combine(y: number, keep: Factors, x: number, add: Factors, rows: number): Work {
    const { space, stride, width, scratch } = this;
    this.setRow(scratch, keep);
    this.setRow(this.from(scratch, 1), add);
    return inBlocks(rows, width, (first, size) => {
      space.kernels.combineLanes(
        this.from(y, first),
        scratch,
        this.from(x, first),
        this.from(scratch, 1),
        size,
        stride,
        width,
      );
    });
  }

  setRow(row: number, values: Factors): void {
    const { heap } = this.space;
    for (let lane = 0; lane < this.width; lane++)
      heap[row / 4 + lane] = typeof values === "number" ? values : values[lane];
  }

  /** A number for each lane, padding included. V8 would keep changing how it stores a plain array. */
  byLane(values: readonly number[] = []): Float64Array {
    const numbers = new Float64Array(this.stride);
    numbers.set(values);
    return numbers;
  }
}

type Factors = number | Float64Array;
