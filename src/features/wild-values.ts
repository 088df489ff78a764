/** The least and the greatest of some numbers. */
export interface Span {
  least: number;
  most: number;
}

/** One column of numbers, or one place in a column of vectors. NaN is missing. */
export interface Place {
  values: Float32Array | Float64Array;
  width: number;
  place: number;
}

/**
 * A wild value lies further from all the usual ones than this many times their range. One row sways a small table
 * more, so for a few cells there the gap shrinks towards the smaller number.
 */
const [GAP, SMALLEST_GAP] = [10, 2.5];
/** The greatest share of cells that can be wild; and the same for a code such as −9999, which many cells repeat. */
const [WILD_SHARE, CODE_SHARE] = [0.02, 0.25];
/** With fewer cells that vary, their range says too little about what is usual. */
const FEWEST_VARYING = 5;
const SAMPLE = 32;
/** What surveys and instruments write for "missing": 99, 997, 998, −8888, −999.9 and the like. 95 is more often real. */
const CODE = /^-?(?:9[7-9]|9{2,}[5-9]|8{2,}|7{2,}|9{2,}\.(?:9+|25))$/;

/** Whether the numbers differ by no more than arithmetic, or storing them as 32-bit floats, would make them. */
export function isConstant({ least, most }: Span): boolean {
  if (!(least < most)) return true;
  if (Number.isSafeInteger(least) && Number.isSafeInteger(most)) return false;
  const size = Math.max(-least, most);
  // What is left of 0.1 + 0.2 − 0.3 is tiny and has only a few bits, unlike a tiny measurement.
  if (size < 1e-12 && Number.isInteger(least * 2 ** 64) && Number.isInteger(most * 2 ** 64)) return true;
  // Large numbers such as times can be this close by chance, so only small ones are taken for a 32-bit copy.
  const isCopy = (exact: number, other: number): boolean => Math.abs(Math.fround(exact) - other) <= 5e-9 * size;
  return most - least <= 1e-13 * size || (size < 1e5 && (isCopy(least, most) || isCopy(most, least)));
}

/** The span of the usual values, if wild ones lie far outside it; otherwise null. */
export function usualSpan(cells: Place, all: Span): Span | null {
  return isConstant(all) ? null : (denseSpan(cells, all, WILD_SHARE) ?? spanWithoutCodes(cells, all));
}

/**
 * Like `usualSpan`, but up to a quarter of the cells may be far off and differ, as when some rows have another unit. Such
 * values may be real, so this span is only for warnings.
 */
export function mainSpan(cells: Place, all: Span): Span | null {
  return isConstant(all) ? null : (denseSpan(cells, all, CODE_SHARE) ?? spanWithoutCodes(cells, all));
}

/** The span without the values that are both spelt like a code and far from the rest, in any share of the cells. */
function spanWithoutCodes({ values, width, place }: Place, all: Span): Span | null {
  if (!CODE.test(String(all.least)) && !CODE.test(String(all.most))) return null;
  const codes = new Set<number>();
  let [least, most, count] = [Infinity, -Infinity, 0];
  for (let k = place; k < values.length; k += width) {
    const cell = values[k];
    if (Number.isNaN(cell) || codes.has(cell)) continue;
    if ((cell < least || cell > most) && CODE.test(String(cell))) codes.add(cell);
    else [least, most, count] = [Math.min(least, cell), Math.max(most, cell), count + 1];
  }
  if (count < 2 * FEWEST_VARYING || isConstant({ least, most })) return null;
  // A near value is real whatever its spelling, and brings the next within reach: 98.5, 98.6, then 99, 98 and 97.
  const gapTo = (code: number): number => Math.max(least - code, code - most);
  for (const code of [...codes].sort((a, b) => gapTo(a) - gapTo(b))) {
    if (gapTo(code) > GAP * (most - least)) return { least, most };
    [least, most] = [Math.min(least, code), Math.max(most, code)];
  }
  return null;
}

/**
 * Starts from the densest half of a sample, and takes in the values within reach until none is left. For most columns
 * the sample alone settles it. At most `scatteredShare` of the cells may lie outside without being one repeated value.
 */
function denseSpan(cells: Place, all: Span, scatteredShare: number): Span | null {
  const sample = sampleOf(cells);
  let span = densestHalf(sample);
  const middle = span.least;
  const gap = Math.min(GAP, Math.max(SMALLEST_GAP, Math.sqrt(cells.values.length / cells.width) / 5));
  for (;;) {
    const range = isConstant(span) ? 0 : span.most - span.least;
    const reach = gap * range;
    if (span.least - reach <= all.least && span.most + reach >= all.most) return null;
    const [low, high] = [span.least - reach, span.most + reach];
    const reached = sample.filter((cell) => cell >= low && cell <= high);
    const [least, most] = [Math.min(span.least, reached[0]), Math.max(span.most, reached[reached.length - 1])];
    if (least < span.least || most > span.most) {
      span = { least, most };
      continue;
    }
    const { within, below, above, varying } = survey(cells, low, high, middle);
    if (within.least < span.least || within.most > span.most) {
      span = within;
      continue;
    }
    const present = within.count + below.count + above.count;
    const scattered = [below, above].reduce((count, side) => count + (side.least < side.most ? side.count : 0), 0);
    const wild = below.count + above.count;
    const few = Math.max(2, WILD_SHARE * present);
    const [gapBelow, gapAbove] = [span.least - below.most, above.least - span.most];
    const areApart =
      wild <= CODE_SHARE * present &&
      scattered <= Math.max(2, scatteredShare * present) &&
      Math.min(gapBelow, gapAbove) > GAP * range;
    if (range > 0 && (wild <= few || areApart) && varying >= Math.max(FEWEST_VARYING, wild / 10)) return span;
    span = gapBelow < gapAbove || above.count === 0 ? { ...span, least: below.most } : { ...span, most: above.least };
  }
}

/** Steps of the golden ratio spread evenly over the rows, and fall in with no period of theirs. */
export function sampledRow(step: number, rows: number): number {
  const turns = step * 0.6180339887;
  return Math.floor((turns - Math.floor(turns)) * rows);
}

/** In ascending order. */
function sampleOf({ values, width, place }: Place): Float64Array {
  const rows = values.length / width;
  const sample = new Float64Array(SAMPLE);
  for (let i = 0; i < SAMPLE; i++) {
    let row = sampledRow(i, rows);
    while (Number.isNaN(values[row * width + place])) row = (row + 1) % rows;
    sample[i] = values[row * width + place];
  }
  return sample.sort();
}

function densestHalf(sample: Float64Array): Span {
  const half = SAMPLE / 2;
  let best = 0;
  for (let i = 1; i < half; i++) if (sample[i + half] - sample[i] < sample[best + half] - sample[best]) best = i;
  return { least: sample[best], most: sample[best + half] };
}

type Part = Span & { count: number };

/** The cells below, within and above some bounds. `varying` counts those within that differ from `middle`. */
function survey(
  { values, width, place }: Place,
  low: number,
  high: number,
  middle: number,
): { below: Part; within: Part; above: Part; varying: number } {
  const [below, above] = [0, 1].map(() => ({ least: Infinity, most: -Infinity, count: 0 }));
  let [least, most, count, varying] = [Infinity, -Infinity, 0, 0];
  for (let k = place; k < values.length; k += width) {
    const cell = values[k];
    if (cell >= low && cell <= high) {
      if (cell < least) least = cell;
      if (cell > most) most = cell;
      if (cell !== middle) varying++;
      count++;
    } else if (!Number.isNaN(cell)) {
      const side = cell < low ? below : above;
      if (cell < side.least) side.least = cell;
      if (cell > side.most) side.most = cell;
      side.count++;
    }
  }
  return { below, within: { least, most, count }, above, varying };
}
