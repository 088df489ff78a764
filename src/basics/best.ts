/** The items with the highest values among those offered, best first. Ties go to the earlier offer. */
export class Best {
  readonly items: Int32Array;
  readonly values: Float64Array;
  /** Set it to 0 to start again. */
  size = 0;

  constructor(most: number) {
    this.items = new Int32Array(most);
    this.values = new Float64Array(most);
  }

  /** What a value must exceed to be kept. */
  get least(): number {
    return this.size < this.items.length ? -Infinity : this.values[this.size - 1];
  }

  offer(item: number, value: number): void {
    const { items, values } = this;
    if (this.size < items.length) this.size++;
    else if (value <= values[this.size - 1]) return;
    let place = this.size - 1;
    for (; place > 0 && values[place - 1] < value; place--) {
      items[place] = items[place - 1];
      values[place] = values[place - 1];
    }
    items[place] = item;
    values[place] = value;
  }

  /** Offers each position from `from` up to `to` whose value is above `floor`. */
  offerAll(values: Float32Array | Float64Array, floor: number, from: number = 0, to: number = values.length): this {
    for (let i = from, least = Math.max(floor, this.least); i < to; i++) {
      if (values[i] <= least) continue;
      this.offer(i, values[i]);
      least = Math.max(floor, this.least);
    }
    return this;
  }

  /** Gives the items, and starts again. */
  take(): number[] {
    const taken: number[] = [];
    for (let i = 0; i < this.size; i++) taken.push(this.items[i]);
    this.size = 0;
    return taken;
  }
}
