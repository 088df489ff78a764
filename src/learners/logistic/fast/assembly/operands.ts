import { allocate } from "../../../../matrix/simd/assembly/memory";
import { bytes } from "./vectors";

/** Vectors of one length. Past its end, the list gives a vector of zeros, which every product leaves 0. */
export class VectorList {
  count: i32;
  private readonly vectors: StaticArray<usize>;
  private readonly zeros: usize;

  constructor(most: i32, length: i32) {
    this.vectors = new StaticArray<usize>(most);
    this.zeros = allocate(length);
  }

  add(vector: usize): void {
    this.vectors[this.count++] = vector;
  }

  /** The address of a value in one of the vectors. */
  at(vector: i32, index: i32): usize {
    return (vector < this.count ? this.vectors[vector] : this.zeros) + bytes(index);
  }
}

/** The vectors that share one pass over the rows, in pairs: one over the columns, and one over the rows. */
export class Operands {
  readonly byColumn: VectorList;
  readonly byRow: VectorList;

  constructor(most: i32, columns: i32, slots: i32) {
    this.byColumn = new VectorList(most, columns);
    this.byRow = new VectorList(most, slots);
  }

  get count(): i32 {
    return this.byRow.count;
  }

  clear(): void {
    this.byColumn.count = this.byRow.count = 0;
  }

  add(byColumn: usize, byRow: usize): void {
    this.byColumn.add(byColumn);
    this.byRow.add(byRow);
  }
}
