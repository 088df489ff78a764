import { counted, quoted } from "../basics/wording";
import type { Work } from "../basics/work";
import type { Column } from "../columns/column";
import type { DenseBlock } from "../matrix/matrix";
import type { DenseStep } from "./step";
import { isConstant, usualSpan, type Span } from "./wild-values";

/**
 * (value − mean) / spread, for a number or for each place in a vector. A missing value is the mean, and so 0.
 * Under "standard-2" the result is kept between `lows` and `highs`, and wild values have no say in the mean and spread.
 */
export type Standard = {
  kind: "standard" | "standard-2";
  means: Float64Array;
  spreads: Float64Array;
  lows?: Float64Array;
  highs?: Float64Array;
};

type Numbers = Float32Array | Float64Array;

/** The limit under "standard". Features have to stay finite as 32-bit floats, products included. */
const FURTHEST = 1e9;
/** How many spreads past the training values a value can count; and the same on a side that had wild values. */
const [MARGIN, WILD_MARGIN] = [10, 1];
/** A column whose spread is under this share of its mean says nothing of values past its limits: they count as missing. */
const NARROW = 1e-4;

/** A vector's places are visited in turn, which is quickest within a stretch that the cache holds. */
const VALUES_AT_A_TIME = 2 ** 15;
/** V8 compiles a longer loop before it has seen it end, and then throws that code away at the end of every call. */
const ROWS_AT_A_TIME = 1024;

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
  const step = Math.min(ROWS_AT_A_TIME, Math.ceil(VALUES_AT_A_TIME / width));
  for (const pass of PASSES) {
    for (let from = 0; from < rows; from += step) {
      tallies.forEach((tally, place) => tally[pass](values, width, place, from, Math.min(rows, from + step)));
      yield;
    }
  }
  const [means, spreads, lows, highs] = [0, 1, 2, 3].map(() => new Float64Array(width));
  for (const [place, all] of tallies.entries()) {
    const usual = usualSpan({ values, width, place }, all);
    const tally = usual ? new Tally(weights, usual) : all;
    if (usual) for (const pass of PASSES) tally[pass](values, width, place, 0, rows);
    const { mean, spread, least, most } = tally;
    if (place > 0 && place % Math.ceil(VALUES_AT_A_TIME / rows) === 0) yield;
    if (isConstant(tally) || !(spread > 0 && spread < Infinity)) continue;
    [means[place], spreads[place]] = [mean, spread];
    lows[place] = Math.max(-FURTHEST, (least - mean) / spread - (all.least < least ? WILD_MARGIN : MARGIN));
    highs[place] = Math.min(FURTHEST, (most - mean) / spread + (all.most > most ? WILD_MARGIN : MARGIN));
  }
  return { kind: "standard-2", means, spreads, lows, highs };
}

/** Whether a row's number, or the first of its vector, is past the limits. */
export function isFarOut({ means, spreads, lows, highs }: Standard, column: Column, row: number): boolean {
  const { values, width } = numbersOf(column);
  const scaled = (values[row * width] - means[0]) / spreads[0];
  return spreads[0] > 0 && (scaled < (lows?.[0] ?? -FURTHEST) || scaled > (highs?.[0] ?? FURTHEST));
}

const PASSES = ["addCells", "addSquares"] as const;

/** The sums behind one place's mean and spread. Each method takes the rows from `from` up to `to`. */
class Tally {
  least = Infinity;
  most = -Infinity;
  // -0 is a double from the start. V8 would discard its compiled loops when an integer field first got a fraction.
  private sum = -0;
  private present = -0;
  private squares = -0;
  private total = -0;

  /** A cell outside `bounds` counts as missing. */
  constructor(
    private readonly weights: Float64Array | null,
    private readonly bounds: Span = { least: -Infinity, most: Infinity },
  ) {}

  get mean(): number {
    return this.sum / this.present;
  }

  /** Never above 0 for a constant, whose range is exactly 0 although its variance might not be. */
  get spread(): number {
    return (this.most - this.least) * Math.sqrt(this.squares / this.total);
  }

  addCells(values: Numbers, width: number, place: number, from: number, to: number): void {
    const { weights } = this;
    const { least: low, most: high } = this.bounds;
    let { least, most, sum, present, total } = this;
    for (let row = from; row < to; row++) {
      const cell = values[row * width + place];
      const weight = weights === null ? 1 : weights[row];
      total += weight;
      if (!(cell >= low && cell <= high)) continue;
      if (cell < least) least = cell;
      if (cell > most) most = cell;
      sum += weight * cell;
      present += weight;
    }
    this.least = least;
    this.most = most;
    this.sum = sum;
    this.present = present;
    this.total = total;
  }

  /** A missing cell is at the mean. In units of the range, squares neither overflow nor vanish. */
  addSquares(values: Numbers, width: number, place: number, from: number, to: number): void {
    const { weights, mean, least, most } = this;
    const perRange = 1 / (most - least);
    let { squares } = this;
    for (let row = from; row < to; row++) {
      const cell = values[row * width + place];
      const distance = (cell - mean) * perRange;
      if (cell >= least && cell <= most) squares += (weights === null ? 1 : weights[row]) * distance * distance;
    }
    this.squares = squares;
  }
}

/** Writes the values into the block's columns from `first` on. */
function writeStandard(
  { means, spreads, lows, highs }: Standard,
  values: Numbers,
  block: DenseBlock,
  first: number,
): void {
  const width = means.length;
  const { columns, values: target } = block;
  for (let place = 0; place < width; place++) {
    const mean = means[place];
    const spread = spreads[place];
    if (spread === 0) continue;
    const low = lows?.[place] ?? -FURTHEST;
    const high = highs?.[place] ?? FURTHEST;
    const isNarrow = lows !== undefined && spread < NARROW * Math.abs(mean);
    const under = isNarrow ? 0 : low;
    const over = isNarrow ? 0 : high;
    for (let from = place, to = first + place; from < values.length; from += width, to += columns) {
      const scaled = (values[from] - mean) / spread;
      target[to] = scaled >= low && scaled <= high ? scaled : scaled > high ? over : scaled < low ? under : 0;
    }
  }
}
