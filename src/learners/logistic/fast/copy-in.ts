import type { Workspace } from "../../../matrix/simd/workspace";
import type { Task } from "../../task";

/* WebAssembly sees only its own memory, so a task's numbers are copied there, in the forms that assembly/index.ts takes. */

export function putLists(space: Workspace, { rows, outputs }: Task): number {
  const lists = [rows];
  for (const { positive, unused } of outputs) lists.push(positive, unused);
  const length = lists.reduce((total, list) => total + 1 + list.length, 0);
  const address = space.allocate(length);
  const ints = space.ints(address, length);
  for (let k = 0, at = 0; k < lists.length; at += lists[k++].length) {
    ints[at++] = lists[k].length;
    ints.set(lists[k], at);
  }
  return address;
}

/** They are divided by the fitted rows' mean, to keep single precision in its range. */
export function putWeights(
  space: Workspace,
  all: Float64Array | null,
  rows: Int32Array,
  fitted: number,
): { weights: number; meanWeight: number } {
  if (all === null) return { weights: 0, meanWeight: 1 };
  let meanWeight = 0;
  for (let i = 0; i < fitted; i++) meanWeight += all[rows[i]] / fitted;
  return { weights: space.put(new Float32Array(rows.length).map((_, i) => all[rows[i]] / meanWeight)), meanWeight };
}
