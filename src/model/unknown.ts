// Tells the rows that are unlike the training rows, whose scores mean little however high they are.
import type { FeatureColumns } from "../columns/feature-columns";
import { denseRows, stepOf, type Encoder } from "../features/encoder";
import { isFarOut, standardStep, type Standard } from "../features/standard";
import { knownShare, tfIdfStep, type TfIdf } from "../features/tf-idf";
import { isBlank, oddityOf, stepsByFeature } from "../features/unfamiliar";
import type { DenseBlock } from "../matrix/matrix";
import type { UnknownLimits } from "./record";

/** How like the training rows one row is. */
export interface Likeness {
  /** Whether each of its cells is blank or unknown to the model, or one is a number far out of range. */
  isForeign: boolean;
  /** The share of its text that is known words. Null if it has no text. */
  known: number | null;
  /** From its numbers to the nearest of the landmarks. */
  distance: number;
}

export function isUnknown(limits: UnknownLimits, { isForeign, known, distance }: Likeness, chance: number): boolean {
  if (isForeign || distance > limits.distance) return true;
  return known === null ? limits.needsText : known === 0 || known * chance < limits.chance;
}

/** The numeric and vector columns alone, in standard deviations. */
export function standardRows(encoder: Encoder, { columns }: FeatureColumns, from: number, to: number): DenseBlock {
  const steps = encoder.dense.filter((step) => stepOf(step) === standardStep);
  return denseRows({ ...encoder, dense: steps.map((step) => ({ ...step, scale: 1 })) }, columns, from, to);
}

const ROWS_AT_A_TIME = 64;

/** Rows are best asked for in order. */
export function likenessOf(
  encoder: Encoder,
  input: FeatureColumns,
  landmarks: Float32Array,
): (row: number) => Likeness {
  const features = stepsByFeature(encoder).map((steps, feature) => ({
    steps,
    column: input.columns[feature],
    role: encoder.features[feature].role,
    terms: steps.filter((step) => stepOf(step) === tfIdfStep).map(({ state }) => state as TfIdf),
  }));
  let [first, numbers] = [-Infinity, { columns: 0, values: new Float32Array(0) } as DenseBlock];
  const distanceOf = (row: number): number => {
    if (row < first || row >= first + ROWS_AT_A_TIME) {
      numbers = standardRows(encoder, input, (first = row), Math.min(input.size, row + ROWS_AT_A_TIME));
    }
    const start = (row - first) * numbers.columns;
    return nearestDistance(numbers.values.subarray(start, start + numbers.columns), landmarks);
  };
  return (row) => {
    let [isFamiliar, isFar, letters, knownLetters] = [features.length === 0, false, 0, 0];
    for (const { steps, column, role, terms } of features) {
      if (isBlank(column, row)) continue;
      if (role === "text") {
        const text = (column.values[row] as string).trim();
        letters += text.length;
        knownLetters += text.length * Math.max(Number(terms.length === 0), ...terms.map((t) => knownShare(t, text)));
      } else if (role === "categorical") isFamiliar ||= oddityOf(steps, column, row) === null;
      else [isFamiliar, isFar] = [true, isFar || isFarOut(steps[0].state as Standard, column, row)];
    }
    return {
      isForeign: isFar || !(isFamiliar || knownLetters > 0),
      known: letters > 0 ? knownLetters / letters : null,
      distance: landmarks.length > 0 ? distanceOf(row) : 0,
    };
  };
}

function nearestDistance(row: Float32Array, landmarks: Float32Array): number {
  let least = Infinity;
  for (let start = 0; start < landmarks.length; start += row.length) {
    let squares = 0;
    for (let j = 0; j < row.length && squares < least; j++) squares += (row[j] - landmarks[start + j]) ** 2;
    least = Math.min(least, squares);
  }
  return Math.sqrt(least);
}
