import type { Checkpoint } from "../../../basics/work";
import { padded, type Workspace } from "../../../matrix/simd/workspace";

/** The side of a tile. Three tiles fit in the cache, and a power of two would make their rows collide there. */
const LARGEST_SIDE = 120;

/**
 * A symmetric positive definite A, and after `factor` the upper triangle U with UᵀU = A.
 * Only the square tiles on and above the diagonal are stored. Rows past the given ones are those of the identity.
 */
export class Cholesky {
  /** The rows, with padding. Whatever is added to A, or solved with it, has this many. */
  readonly size: number;
  private readonly side: number;
  private readonly tiles: number;
  private readonly address: number;

  constructor(
    private readonly workspace: Workspace,
    rows: number,
    private readonly checkpoint: Checkpoint,
  ) {
    this.tiles = Math.ceil(rows / LARGEST_SIDE);
    this.side = padded(Math.ceil(rows / this.tiles));
    this.size = this.tiles * this.side;
    this.address = workspace.allocate(((this.tiles * (this.tiles + 1)) / 2) * this.side ** 2);
  }

  /** The first column that is stored of a row. */
  firstStored(row: number): number {
    return row - (row % this.side);
  }

  /** Copies `count` whole rows from an address, to be the rows of A from `first` on. */
  setRows(first: number, count: number, source: number): void {
    const { side, size } = this;
    const memory = new Uint8Array(this.workspace.floats(0, 0).buffer);
    for (let row = first; row < first + count; row++) {
      const i = Math.floor(row / side);
      for (let j = i; j < this.tiles; j++) {
        const from = source + 4 * ((row - first) * size + j * side);
        memory.copyWithin(this.tile(i, j) + 4 * (row % side) * side, from, from + 4 * side);
      }
    }
  }

  /** A += XᵀX, for `count` rows at an address. */
  addSquare(x: number, count: number): void {
    const { side, size } = this;
    const { addProduct } = this.workspace.kernels;
    for (let i = 0; i < this.tiles; i++) {
      for (let j = i; j < this.tiles; j++)
        addProduct(x + 4 * i * side, 1, size, x + 4 * j * side, size, this.tile(i, j), side, side, count, side, 1);
    }
  }

  /** Factors A + diag(`ridge`). No true pivot is below its ridge, so none is allowed to be after rounding. */
  async factor(ridge: Float32Array): Promise<void> {
    const { workspace, side, tiles } = this;
    const { addProduct, factorSquare, solveTriangle } = workspace.kernels;
    const floors = workspace.allocate(this.size);
    workspace.floats(floors, this.size).fill(1).set(ridge);
    for (let k = 0; k < tiles; k++) {
      const diagonal = workspace.floats(this.tile(k, k), side * side);
      workspace.floats(floors + 4 * k * side, side).forEach((value, i) => (diagonal[i * side + i] += value));
      factorSquare(this.tile(k, k), side, floors + 4 * k * side);
      for (let j = k + 1; j < tiles; j++) solveTriangle(this.tile(k, k), 1, side, side, this.tile(k, j), side, side);
      for (let i = k + 1; i < tiles; i++) {
        await this.checkpoint();
        for (let j = i; j < tiles; j++)
          addProduct(this.tile(k, i), 1, side, this.tile(k, j), side, this.tile(i, j), side, side, side, side, -1);
      }
    }
  }

  /** X ← U⁻ᵀX, for an X at an address whose columns are a multiple of 4. */
  async forward(x: number, columns: number): Promise<void> {
    const { side, tiles } = this;
    const { addProduct, solveTriangle } = this.workspace.kernels;
    const part = (i: number): number => x + 4 * i * side * columns;
    for (let k = 0; k < tiles; k++) {
      await this.checkpoint();
      solveTriangle(this.tile(k, k), 1, side, side, part(k), columns, columns);
      for (let i = k + 1; i < tiles; i++)
        addProduct(this.tile(k, i), 1, side, part(k), columns, part(i), columns, side, side, columns, -1);
    }
  }

  /** X ← U⁻¹X. */
  async backward(x: number, columns: number): Promise<void> {
    const { side, tiles } = this;
    const { addProduct, solveTriangle } = this.workspace.kernels;
    const part = (i: number): number => x + 4 * i * side * columns;
    for (let k = tiles - 1; k >= 0; k--) {
      await this.checkpoint();
      for (let j = k + 1; j < tiles; j++)
        addProduct(this.tile(k, j), side, 1, part(j), columns, part(k), columns, side, side, columns, -1);
      const lastEntry = this.tile(k, k) + 4 * (side * side - 1);
      solveTriangle(lastEntry, -side, -1, side, part(k + 1) - 4 * columns, -columns, columns);
    }
  }

  private tile(i: number, j: number): number {
    return this.address + 4 * this.side ** 2 * (i * this.tiles - (i * (i + 1)) / 2 + j);
  }
}
