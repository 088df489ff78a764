// Warns when much of a column to predict from is unlike its training rows, since the scores would not show it.
import { upTo } from "../basics/numbers";
import { warn } from "../basics/warn";
import { listed, quoted } from "../basics/wording";
import type { Feature, Column } from "../columns/column";
import type { FeatureColumns } from "../columns/feature-columns";
import { stepOf, type Encoder } from "./encoder";
import { isFarOut, type Standard } from "./standard";
import type { SparseStep, Step } from "./step";
import { sampledRow } from "./wild-values";

type Oddity = "blank" | "unknown" | "far";

/** Of the rows that were looked at, how many of each feature's cells were odd in each way, and one such cell. */
type Tally = {
  encoder: Encoder;
  rows: number;
  looked: number;
  odd: Map<string, { feature: number; oddity: Oddity; rows: number; cell: unknown }>;
};

/** A few odd rows are to be expected, so fewer than this get no warning. */
const FEWEST_ROWS = 5;
/** New categories come up now and then. This much more than training led to expect is likelier a new spelling. */
const RESPELT_SHARE = 0.2;
/** Such a share shows in a sample, so the check takes the same time for any number of rows. */
const SAMPLE = 200;

const MESSAGES: Record<Oddity, string> = {
  blank: "is blank, unlike in the training rows. Check that the right column has this name",
  unknown: "is unknown to the model. Spell it as in the training rows, or train on rows like these",
  far: "lies far outside the range of the training rows. Check its unit and its decimal mark",
};

let openTallies: Map<object, { tally: unknown; report: () => void }> | undefined;

/** For work that predicts one table in many calls, by blocks or by folds: they are judged together, with one warning at the end. */
export async function asOneTable<T>(work: () => Promise<T>): Promise<T> {
  const tallies: typeof openTallies = (openTallies = new Map());
  try {
    const result = await work();
    for (const { report } of tallies.values()) report();
    return result;
  } finally {
    openTallies = undefined;
  }
}

/** Adds to the tally that is kept under `key`, and reports it: at once, or at the end of `asOneTable`. */
export function tallied<T>(key: object, add: (earlier?: T) => T, report: (tally: T) => void): void {
  const tally = add(openTallies?.get(key)?.tally as T | undefined);
  if (openTallies) openTallies.set(key, { tally, report: () => report(tally) });
  else report(tally);
}

export function warnOfUnfamiliar(encoder: Encoder, input: FeatureColumns): void {
  if (input.size < (openTallies ? 1 : FEWEST_ROWS)) return;
  // By the features, which the models of one comparison share.
  tallied(
    encoder.features,
    (tally: Tally = { encoder, rows: 0, looked: 0, odd: new Map() }) => addOddities(tally, encoder, input),
    report,
  );
}

function addOddities(tally: Tally, encoder: Encoder, { size, columns }: FeatureColumns): Tally {
  const rows = sampleOf(size);
  for (const [feature, steps] of stepsByFeature(encoder).entries()) {
    const column = columns[feature];
    for (const row of rows) {
      const oddity = oddityOf(steps, column, row);
      if (!oddity) continue;
      const key = `${oddity} ${feature}`;
      const cell = column.type === "vector" ? null : column.values[row];
      if (!tally.odd.has(key)) tally.odd.set(key, { feature, oddity, rows: 0, cell });
      tally.odd.get(key)!.rows += size / rows.length;
    }
  }
  tally.rows += size;
  tally.looked += rows.length;
  return tally;
}

/** The share of each training column that is blank, and the share of new rows that may be expected to be unknown. */
export function usualShares(features: readonly Feature[], { size, columns }: FeatureColumns): Shares[] {
  const rows = sampleOf(size);
  return columns.map((column, i) => sharesOf(column, size, rows, features[i].role === "categorical"));
}

type Shares = { blank: number; unknown: number };

function sharesOf(column: Column, size: number, rows: Int32Array, isCategorical: boolean): Shares {
  const counts = new Map<unknown, number>();
  if (isCategorical) for (const cell of column.values) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  // Good and Turing's estimate: new rows are new about as often as a training row is the only one of its category.
  const singles = [...counts.values()].filter((count) => count === 1).length;
  const isFull = column.type === "number" && !column.values.includes(NaN);
  const blanks = isFull ? 0 : rows.filter((row) => isBlank(column, row)).length;
  return { blank: blanks / rows.length, unknown: singles / size };
}

function sampleOf(size: number): Int32Array {
  const rows = upTo(Math.min(size, SAMPLE));
  for (let i = 0; size > SAMPLE && i < SAMPLE; i++) rows[i] = sampledRow(i, size);
  return rows;
}

export function stepsByFeature({ features, dense, sparse }: Encoder): Step[][] {
  const steps = features.map((): Step[] => []);
  for (const step of [...dense, ...sparse]) steps[step.feature].push(step);
  return steps;
}

export function isBlank(column: Column, row: number): boolean {
  const cell = column.values[column.type === "vector" ? row * column.width : row];
  return cell == null || Number.isNaN(cell);
}

export function oddityOf(steps: Step[], column: Column, row: number): Oddity | null {
  if (isBlank(column, row)) return "blank";
  if (column.type !== "string") return isFarOut(steps[0].state as Standard, column, row) ? "far" : null;
  const isEmpty = (step: Step): boolean =>
    stepOf<SparseStep>(step).block?.(step.state, column, row, row + 1).starts[1] === 0;
  return steps.every(isEmpty) ? "unknown" : null;
}

function report({ encoder: { features, usual }, rows, looked, odd }: Tally): void {
  if (looked < FEWEST_ROWS) return;
  const found = [...odd.values()].filter(({ feature, oddity, rows: oddRows }) => {
    // An older model does not say how much of a column was blank.
    const shares = usual?.[feature] ?? { blank: 0.5, unknown: 0 };
    const expected = oddity === "far" ? 0 : shares[oddity];
    const byChance = 3 * Math.sqrt((expected * (1 - expected)) / Math.min(looked, SAMPLE));
    const mayBeRespelt =
      usual && oddity === "unknown" && features[feature].role === "categorical" && oddRows >= FEWEST_ROWS;
    const tolerated = mayBeRespelt ? Math.min(0.5, expected + byChance + RESPELT_SHARE) : 0.5;
    return oddRows / rows > Math.max(tolerated, expected + byChance) + 1e-9;
  });
  for (const [oddity, message] of Object.entries(MESSAGES)) {
    const entries = found.filter((entry) => entry.oddity === oddity);
    const names = entries.map(
      ({ feature, cell }) =>
        quoted(features[feature].name) + (oddity === "blank" || cell === null ? "" : ` (such as ${quoted(cell)})`),
    );
    if (names.length === 0) continue;
    const subject = names.length === 1 ? "the column" : "each of the columns";
    const amount = entries.every((entry) => entry.rows > rows / 2) ? "Most" : "Much";
    warn(`The predictions may be poor. ${amount} of ${subject} ${listed(names, 4)} ${message}.`);
  }
}
