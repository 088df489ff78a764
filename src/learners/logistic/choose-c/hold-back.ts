import { permutation, seededRandom } from "../../../basics/random";
import { unitsOf } from "../../../data/groups";
import type { Task, TrainingSet } from "../../task";

const HELD_SHARE = 0.2;

/** Marks about a fifth of the rows with 1, in whole groups, and the same ones every time. */
export function holdBack(training: TrainingSet): Uint8Array {
  const { rows } = training.matrix;
  const groupOf = unitsOf(training.matrix.rows, training.groups).unitOf;
  const sizes = new Int32Array(rows);
  for (let row = 0; row < rows; row++) sizes[groupOf[row]]++;
  const heldGroups = new Uint8Array(rows);
  let room = HELD_SHARE * rows;
  for (const group of permutation(rows, seededRandom(1))) {
    if (sizes[group] > 2 * room) continue;
    heldGroups[group] = 1;
    room -= sizes[group];
  }
  return new Uint8Array(rows).map((_, row) => heldGroups[groupOf[row]]);
}

/**
 * The task with its held rows last, and without the outputs that the other rows could not teach.
 * There is none if that leaves nothing to learn or to test.
 */
export function trialOf(task: Task, held: Uint8Array): { task: Task; fitted: number } | undefined {
  const countKept = (rows: Int32Array): number => {
    let count = 0;
    for (let i = 0; i < rows.length; i++) count += 1 - held[rows[i]];
    return count;
  };
  const fitted = countKept(task.rows);
  const outputs = task.outputs.filter(({ positive, unused }) => {
    const positives = countKept(positive);
    return positives > 0 && positives + countKept(unused) < fitted;
  });
  let { rows } = task;
  if (task.link === "softmax" && outputs.length < task.outputs.length) {
    const taught = new Set(outputs.flatMap(({ positive }) => [...positive]));
    rows = rows.filter((row) => taught.has(row));
  }
  if (outputs.length === 0 || rows.length === fitted) return undefined;
  const ordered = new Int32Array(rows.length);
  const next = [0, fitted];
  for (let i = 0; i < rows.length; i++) ordered[next[held[rows[i]]]++] = rows[i];
  return { task: { rows: ordered, link: task.link, outputs }, fitted };
}
