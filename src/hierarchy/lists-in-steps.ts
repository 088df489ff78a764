import { IndexLists } from "../basics/index-lists";
import { rowsInAStep, type Work } from "../basics/work";

/** `IndexLists.build` with pauses, for lists that are short, such as each row's nodes. */
export function* listsInSteps(count: number, listAt: (index: number) => ArrayLike<number>): Work<IndexLists> {
  const step = rowsInAStep(1);
  const parts: IndexLists[] = [];
  for (let first = 0; first < count; first += step) {
    parts.push(IndexLists.build(Math.min(step, count - first), (i) => listAt(first + i)));
    yield;
  }
  return parts.length === 1 ? parts[0] : IndexLists.concat(parts);
}
