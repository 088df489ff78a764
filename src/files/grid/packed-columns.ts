import { checkTableSize } from "../../columns/limits";

const CELLS_PER_BATCH = 1 << 14;

/** Rows of text, held column by column as bytes. A string for each cell would take five times the memory. */
export class PackedColumns {
  /** The line that each row starts on. */
  readonly lines: number[] = [];
  readonly #batches: Buffer[][];
  #pending: (readonly string[])[] = [];

  constructor(readonly width: number) {
    checkTableSize(0, width);
    this.#batches = Array.from({ length: width }, () => []);
  }

  /** No cell may hold a NUL. A short row ends in empty cells. */
  add(cells: readonly string[], line: number): void {
    checkTableSize(this.lines.push(line), this.width);
    if (this.#pending.push(cells) >= Math.max(64, CELLS_PER_BATCH / this.width)) this.#pack();
  }

  column(position: number): { cells(): string[]; batches(): Generator<string> } {
    this.#pack();
    const packed = this.#batches[position];
    function* batches(): Generator<string> {
      for (const batch of packed) yield batch.toString();
    }
    return { batches, cells: () => ([] as string[]).concat(...Array.from(batches(), (texts) => texts.split("\0"))) };
  }

  /** Returns its line. */
  removeLast(): number {
    this.#pack();
    for (const batches of this.#batches) {
      const last = batches.pop() as Buffer;
      if (last.includes(0)) batches.push(last.subarray(0, last.lastIndexOf(0)));
    }
    return this.lines.pop() as number;
  }

  #pack(): void {
    if (this.#pending.length === 0) return;
    this.#batches.forEach((batches, i) => batches.push(Buffer.from(this.#pending.map((row) => row[i]).join("\0"))));
    this.#pending = [];
  }
}
