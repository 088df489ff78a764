// How learners hold training rows back to choose their settings: in whole groups, and the same ones every time.
import { permutation, seededRandom } from "../basics/random";
import { unitsOf } from "../data/groups";
import type { TrainingSet } from "./task";

const HELD_SHARE = 0.2;

/** Marks about a fifth of the rows with 1, or about `most` if that is fewer. */
export function holdBack(training: TrainingSet, most: number = Infinity): Uint8Array {
  const { rows } = training.matrix;
  const groupOf = unitsOf(training.matrix.rows, training.groups).unitOf;
  const sizes = new Int32Array(rows);
  for (let row = 0; row < rows; row++) sizes[groupOf[row]]++;
  const heldGroups = new Uint8Array(rows);
  let room = Math.min(most, HELD_SHARE * rows);
  for (const group of permutation(rows, seededRandom(1))) {
    if (sizes[group] > 2 * room) continue;
    heldGroups[group] = 1;
    room -= sizes[group];
  }
  return new Uint8Array(rows).map((_, row) => heldGroups[groupOf[row]]);
}

/** Each row's fold. The groups, in a random order, each go to the fold that weighs least so far. */
export function dealFolds(training: TrainingSet, folds: number): Uint8Array {
  const { unitOf: groupOf, units } = unitsOf(training.matrix.rows, training.groups);
  const groupWeights = new Float64Array(units);
  groupOf.forEach((group, row) => (groupWeights[group] += training.weights?.[row] ?? 1));
  const loads = new Array<number>(folds).fill(0);
  const foldOfGroup = new Uint8Array(groupWeights.length);
  for (const group of permutation(groupWeights.length, seededRandom(0))) {
    foldOfGroup[group] = loads.indexOf(Math.min(...loads));
    loads[foldOfGroup[group]] += groupWeights[group];
  }
  return new Uint8Array(groupOf.length).map((_, row) => foldOfGroup[groupOf[row]]);
}
