import { checkNumber } from "../basics/checks";
import { IndexLists } from "../basics/index-lists";
import { permutation, seededRandom, type Random } from "../basics/random";
import { counted } from "../basics/wording";
import { visitRows, type Work } from "../basics/work";
import type { Graph } from "../hierarchy/graph";
import type { Dataset } from "./dataset";
import { unitCount, unitsOf } from "./groups";

/** Each row's fold, from 0. The folds are stratified over the hierarchy and keep groups whole. */
export function assignFolds(data: Dataset, folds: number, seed: number): Work<Int32Array> {
  checkNumber("folds", folds, { min: 2, whole: true });
  checkDivisible(data, folds);
  return assignParts(data, new Array<number>(folds).fill(1 / folds), seed);
}

/** Like `assignFolds`, for parts of unequal shares, which sum to 1. No part is empty. */
export function* assignParts(data: Dataset, shares: readonly number[], seed: number): Work<Int32Array> {
  const random = seededRandom(seed);
  const dealable = !data.parts.groups && !data.labels.hasSeveral;
  return yield* (dealable ? dealRows : balanceUnits)(data, shares, random);
}

export function checkDivisible({ size, parts: { groups } }: Dataset, parts: number): void {
  const units = unitCount(size, groups);
  if (units >= parts) return;
  const why = groups ? ", since a group is never split. Choose a finer `group`" : ". Use more rows";
  throw new Error(`${counted(units, groups ? "group" : "row")} cannot be divided into ${parts} parts${why}.`);
}

/** Deals the rows like cards, a subtree at a time, so every node of a tree is divided to within one row. */
function* dealRows({ size, hierarchy, labels }: Dataset, shares: readonly number[], random: Random): Work<Int32Array> {
  const position = depthFirstPositions(hierarchy.graph, random);
  const { starts, items } = labels.specific;
  const stratum = (row: number): number => (starts[row] === starts[row + 1] ? 0 : 1 + position[items[starts[row]]]);
  const owed = shares.map(() => random());
  const shuffled = permutation(size, random);
  yield;
  const byStratum = IndexLists.byKey(shuffled.map(stratum), position.length + 1).items;
  const parts = new Int32Array(size);
  yield* visitRows(size, shares.length, (dealt) => {
    const row = shuffled[byStratum[dealt]];
    shares.forEach((share, part) => (owed[part] += share));
    parts[row] = owed.indexOf(Math.max(...owed));
    owed[parts[row]]--;
  });
  return parts;
}

/** Siblings come in a random order, so that which rare nodes share a part depends on the seed. */
function depthFirstPositions(graph: Graph, random: Random): Int32Array {
  const position = new Int32Array(graph.size).fill(-1);
  let next = 0;
  const visit = (family: Int32Array): void => {
    for (const node of permutation(family.length, random).map((i) => family[i])) {
      if (position[node] >= 0) continue;
      position[node] = next++;
      if (!graph.isLeaf(node)) visit(graph.children.at(node));
    }
  };
  visit(graph.top);
  return position;
}

/**
 * For groups, and for rows with several labels. Each unit goes to the part that is furthest behind on its nodes,
 * where a rare node counts most, among the parts with room. The hardest go first: those that hold much of some node.
 */
function* balanceUnits(data: Dataset, shares: readonly number[], random: Random): Work<Int32Array> {
  const { closed } = data.labels;
  const everyRow = data.hierarchy.nodes.length;
  const totals = closed.itemCounts(everyRow + 1);
  totals[everyRow] = data.size;

  const units = rowsByUnit(data);
  const rowsByNode = (unit: number): Map<number, number> => {
    const counts = new Map([[everyRow, units.lengthOf(unit)]]);
    for (const row of units.at(unit)) for (const node of closed.at(row)) counts.set(node, (counts.get(node) ?? 0) + 1);
    return counts;
  };
  const unitSize = closed.items.length / units.count;
  const urgency = new Float64Array(units.count);
  yield* visitRows(units.count, unitSize, (unit) => {
    let most = 0;
    for (const [node, count] of rowsByNode(unit)) most = Math.max(most, count / totals[node]);
    urgency[unit] = most * (0.5 + random());
  });
  const order = permutation(units.count, random).sort((a, b) => urgency[b] - urgency[a]);

  const owed = shares.map(() => new Float64Array(everyRow + 1));
  const sizes = shares.map(() => 0);
  const parts = new Int32Array(data.size);
  yield* visitRows(units.count, unitSize, (placed) => {
    const unit = order[placed];
    const counts = rowsByNode(unit);
    const needs = shares.map((share, part) => {
      let need = 0;
      for (const [node, count] of counts) need += (count * (owed[part][node] += share * count)) / totals[node];
      return need;
    });
    const room = shares.map((share, part) => share * data.size - sizes[part]);
    const enough = Math.min(units.lengthOf(unit) / 2, Math.max(...room));
    const mustFill = sizes.filter((size) => size === 0).length === units.count - placed;
    const open = [...shares.keys()].filter((part) => (mustFill ? sizes[part] === 0 : room[part] >= enough));
    const chosen = open.reduce((best, part) => (needs[part] > needs[best] ? part : best));
    for (const [node, count] of counts) owed[chosen][node] -= count;
    for (const row of units.at(unit)) parts[row] = chosen;
    sizes[chosen] += units.lengthOf(unit);
  });
  return parts;
}

/** The rows of each group, or each row alone. */
function rowsByUnit({ size, parts: { groups } }: Dataset): IndexLists {
  const { unitOf, units } = unitsOf(size, groups);
  return IndexLists.byKey(unitOf, units);
}
