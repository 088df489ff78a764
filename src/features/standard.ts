import { counted, quoted } from "../basics/wording";
import type { Work } from "../basics/work";
import type { Column } from "../columns/column";
import type { DenseBlock } from "../matrix/matrix";
import type { DenseStep } from "./step";

/** (value − mean) / spread, for a number or for each place in a vector. A missing value is the mean, and so 0. */
export type Standard = { kind: "standard"; means: Float64Array; spreads: Float64Array };

type Numbers = Float32Array | Float64Array;

/** A new row may lie any distance out, but its features have to stay finite as 32-bit floats, products included. */
const FURTHEST = 1e9;

/** A vector's places are visited in turn, which is quickest within a stretch that the cache holds. */
const VALUES_AT_A_TIME = 2 ** 15;

export const standardStep: DenseStep<Standard> = {
  width: ({ means }) => means.length,
  write(state, column, from, to, block, first) {
    const { values, width } = numbersOf(column);
    if (width === state.means.length)
      return writeStandard(state, values.subarray(from * width, to * width), block, first);
    if (values.every(Number.isNaN)) return;
    throw new Error(
      `The vectors in ${quoted(column.name)} have ${counted(width, "number")}, but the model was trained on ` +
        `${state.means.length}. Use the same embedding as in training.`,
    );
  },
  names: ({ means }, { name, role }) => (role === "vector" ? Array.from(means, (_, i) => `${name}[${i}]`) : [name]),
  describe: (_, role) => (role === "vector" ? "standardised" : "mean-imputed, standardised"),
};

function numbersOf(column: Column): { values: Numbers; width: number } {
  return { values: column.values as Numbers, width: column.type === "vector" ? column.width : 1 };
}

export function* fitStandard(column: Column, weights: Float64Array | null): Work<Standard> {
  const { values, width } = numbersOf(column);
  const tallies = Array.from({ length: width }, () => new Tally(weights));
  const rows = values.length / width;
  const step = Math.ceil(VALUES_AT_A_TIME / width);
  for (const pass of ["addCells", "addSquares"] as const) {
    for (let from = 0; from < rows; from += step) {
      tallies.forEach((tally, place) => tally[pass](values, width, place, from, Math.min(rows, from + step)));
      yield;
    }
  }
  const state: Standard = { kind: "standard", means: new Float64Array(width), spreads: new Float64Array(width) };
  tallies.forEach(({ mean, spread }, place) => {
    if (spread > 0 && spread < Infinity) [state.means[place], state.spreads[place]] = [mean, spread];
  });
  return state;
}

/** The sums behind one place's mean and spread. Each method takes the rows from `from` up to `to`. */
class Tally {
  private least = Infinity;
  private most = -Infinity;
  // -0 is a double from the start. V8 would discard its compiled loops when an integer field first got a fraction.
  private sum = -0;
  private present = -0;
  private squares = -0;
  private total = -0;

  constructor(private readonly weights: Float64Array | null) {}

  get mean(): number {
    return this.sum / this.present;
  }

  /** Never above 0 for a constant, whose range is exactly 0 although its variance might not be. */
  get spread(): number {
    return (this.most - this.least) * Math.sqrt(this.squares / this.total);
  }

  addCells(values: Numbers, width: number, place: number, from: number, to: number): void {
    const { weights } = this;
    for (let row = from; row < to; row++) {
      const cell = values[row * width + place];
      const weight = weights === null ? 1 : weights[row];
      this.total += weight;
      if (Number.isNaN(cell)) continue;
      if (cell < this.least) this.least = cell;
      if (cell > this.most) this.most = cell;
      this.sum += weight * cell;
      this.present += weight;
    }
  }

  /** A missing cell is at the mean. In units of the range, squares neither overflow nor vanish. */
  addSquares(values: Numbers, width: number, place: number, from: number, to: number): void {
    const { weights, mean } = this;
    const range = this.most - this.least;
    for (let row = from; row < to; row++) {
      const distance = (values[row * width + place] - mean) / range;
      if (!Number.isNaN(distance)) this.squares += (weights === null ? 1 : weights[row]) * distance * distance;
    }
  }
}

/** Writes the values into the block's columns from `first` on. */
function writeStandard({ means, spreads }: Standard, values: Numbers, block: DenseBlock, first: number): void {
  const width = means.length;
  const { columns, values: target } = block;
  for (let place = 0; place < width; place++) {
    const mean = means[place];
    const spread = spreads[place];
    if (spread === 0) continue;
    for (let from = place, to = first + place; from < values.length; from += width, to += columns) {
      const scaled = (values[from] - mean) / spread;
      target[to] = scaled > FURTHEST ? FURTHEST : scaled < -FURTHEST ? -FURTHEST : scaled || 0;
    }
  }
}
