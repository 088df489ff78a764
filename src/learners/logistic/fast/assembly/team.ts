import { allocate } from "../../../../matrix/simd/assembly/memory";
import { spend } from "../../../../matrix/simd/assembly/pause";

/** The sums in double precision that each class can add to. */
const SUMS = 3;

/**
 * Adds up over the classes of a softmax, of which this thread may hold only some. A running total goes from thread to
 * thread in the order of the classes, so it is rounded just as one thread would round it.
 * To hand a total over it pauses, and ../team.ts does the copying.
 */
export class Team {
  /** During such a pause: the total's address, and its length in floats. */
  offered: usize;
  offeredLength: i32;
  /** The sums of each class that is held here, and then their totals. */
  private readonly sums: usize;

  /** `stretch`, a multiple of `RUN`, is the most rows or columns to add up at once. */
  constructor(
    readonly classes: i32,
    private readonly held: i32,
    readonly stretch: i32,
  ) {
    this.sums = allocate(2 * SUMS * (held + 1));
  }

  /** Replaces a total by what the classes before this thread's have made of it. */
  receive(total: usize, length: i32): void {
    this.handOver(total, length);
  }

  /** Hands on a total that this thread's classes have added to, and replaces it by that of all the classes. */
  complete(total: usize, length: i32): void {
    this.handOver(total, length);
  }

  /** Adds to one of the sums of the k-th class that is held here. */
  add(k: i32, sum: i32, value: f64): void {
    store<f64>(this.sumAt(k, sum), load<f64>(this.sumAt(k, sum)) + value);
  }

  /** Totals the sums over all classes, and starts them again from 0. */
  addUp(): void {
    const totals = this.sumAt(this.held, 0);
    for (let sum = 0; sum < SUMS; sum++) store<f64>(this.sumAt(this.held, sum), 0);
    this.receive(totals, 2 * SUMS);
    for (let k = 0; k < this.held; k++) {
      for (let sum = 0; sum < SUMS; sum++) {
        this.add(this.held, sum, load<f64>(this.sumAt(k, sum)));
        store<f64>(this.sumAt(k, sum), 0);
      }
    }
    this.complete(totals, 2 * SUMS);
  }

  total(sum: i32): f64 {
    return load<f64>(this.sumAt(this.held, sum));
  }

  private sumAt(k: i32, sum: i32): usize {
    return this.sums + 8 * (SUMS * k + sum);
  }

  private handOver(total: usize, length: i32): void {
    if (this.held === this.classes) return;
    this.offered = total;
    this.offeredLength = length;
    spend(Infinity);
    this.offeredLength = 0;
  }
}
