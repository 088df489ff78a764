import { IndexLists } from "../../../basics/index-lists";
import type { Random } from "../../../basics/random";
import type { Work } from "../../../basics/work";
import { NO_ROWS, type Task } from "../../../learners/task";
import type { Forks } from "../../../model/forms/label-tree";
import { clusters, type Valued } from "./clusters";

/** A class, or a fork with its branches. */
export type Tree = number | Tree[];

/** Up to this many classes stand side by side. More are grouped. */
export const MOST_CLASSES_IN_A_FORK = 64;
const CLASSES_IN_A_GROUP = 28;
const MOST_GROUPS_IN_A_FORK = 160;

/** As shallow as the limits allow, since a row is lost at the first fork where it goes wrong. */
export function* grow(near: Valued, classes: Int32Array, random: Random): Work<Tree> {
  if (classes.length === 1) return classes[0];
  if (classes.length <= MOST_CLASSES_IN_A_FORK) return Array.from(classes);
  const leaves = classes.length / CLASSES_IN_A_GROUP;
  const levels = Math.ceil(Math.log(leaves) / Math.log(MOST_GROUPS_IN_A_FORK));
  // The learner fits 16 outputs for the price of one.
  const wanted = Math.ceil(leaves ** (1 / levels));
  const groups = yield* clusters(near, classes, wanted < 16 ? wanted : 16 * Math.round(wanted / 16), random);
  const branches: Tree[] = [];
  for (const group of groups) branches.push(yield* grow(near, group, random));
  return branches;
}

/** The rows that a tree trains on, ascending. */
export interface TreeRows {
  all: Int32Array;
  byClass: readonly Int32Array[];
}

/** A task for each fork, over the rows of the classes below it. The root has all the rows. */
export function* planForks(root: Tree, given: TreeRows): Work<{ forks: Forks; tasks: Task[] }> {
  const planned: { branches: number[]; task: Task }[] = [];
  function* plan(tree: Tree): Work<{ branch: number; rows: Int32Array }> {
    if (typeof tree === "number") return { branch: ~tree, rows: given.byClass[tree] };
    const fork = planned.length++;
    const below = [];
    for (const branch of tree) below.push(yield* plan(branch));
    const rows = fork === 0 ? given.all : union(below.map(({ rows }) => rows));
    const learnt = below.filter((branch) => branch.rows.length < rows.length);
    const certain = below.filter((branch) => branch.rows.length === rows.length);
    const outputs = learnt.map((branch) => ({ positive: branch.rows, unused: NO_ROWS }));
    planned[fork] = {
      branches: [...learnt, ...certain].map(({ branch }) => branch),
      task: { rows, link: "sigmoid", outputs },
    };
    yield;
    return { branch: fork, rows };
  }
  yield* plan(root);
  const { starts, items: branches } = IndexLists.from(planned.map(({ branches }) => branches));
  const outputs = new Int32Array(starts.length);
  planned.forEach(({ task }, fork) => (outputs[fork + 1] = outputs[fork] + task.outputs.length));
  const tasks = planned.map(({ task }) => task).filter((task) => task.outputs.length > 0);
  return { forks: { starts, branches, outputs }, tasks };
}

function union(lists: Int32Array[]): Int32Array {
  const all = IndexLists.from(lists).items.sort();
  let count = 0;
  for (let k = 0; k < all.length; k++) if (k === 0 || all[k] !== all[k - 1]) all[count++] = all[k];
  return all.subarray(0, count);
}
