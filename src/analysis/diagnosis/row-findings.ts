import { groupBy } from "../../basics/collections";
import { counted, grouped, listed } from "../../basics/wording";
import type { Dataset } from "../../data/dataset";
import { rowKeys } from "../../data/examples";
import { EXAMPLES, found, type Finding } from "./finding";

export function unlabelledRows({ size, labels }: Dataset): Finding[] {
  const rows = [...Array(size).keys()].filter((row) => labels.specific.lengthOf(row) === 0);
  return found(
    "no label",
    { rows },
    `${counted(rows.length, "row")} without a label: ${listed(rows.map(String), EXAMPLES)}.`,
    "They are left out of training.",
  );
}

/** Rows whose features are all equal: within the training set if their labels differ, and across the two sets. */
export function identicalRows(train: Dataset, test: Dataset | undefined): Finding[] {
  const { features } = train.parts;
  if (features.length === 0) return [];
  const sets = groupBy(train.labelledRows(), rowKeys(train, features));
  return [...conflicts(train, [...sets.values()]), ...(test ? sharedRows(test, rowKeys(test, features), sets) : [])];
}

/** Two sources number their groups apart, so theirs are matched by value. */
export function sharedGroups(train: Dataset, test: Dataset): Finding[] {
  const { groups, groupValues } = test.parts;
  if (!groups || !train.parts.groups) return [];
  const oneSource = groupValues === train.parts.groupValues;
  const keyOf = ({ parts }: Dataset, group: number): unknown => (oneSource ? group : parts.groupValues[group]);
  const trained = new Set(Array.from(train.parts.groups, (group) => keyOf(train, group)));
  trained.delete(null);
  const rows = [...groups.keys()].filter((row) => trained.has(keyOf(test, groups[row])));
  const count = new Set(rows.map((row) => groups[row])).size;
  return found(
    "shared groups",
    { rows },
    `${counted(count, "group")} on both sides, with ${grouped(rows.length)} of ${counted(test.size, "test row")}.`,
    "If they are the same groups, the test flatters the model. `split` keeps each group on one side.",
  );
}

function conflicts({ labels, hierarchy }: Dataset, identical: number[][]): Finding[] {
  const labelOf = (row: number): string => labels.specific.at(row).join();
  const shown = (row: number): string =>
    `row ${row} (${Array.from(labels.specific.at(row), (node) => hierarchy.caption(node)).join(", ")})`;
  const dissenter = (rows: number[]): number | undefined => rows.find((row) => labelOf(row) !== labelOf(rows[0]));
  const sets = identical.filter((rows) => rows.length > 1 && dissenter(rows) !== undefined);
  if (sets.length === 0) return [];
  const rows = sets.flat();
  return found(
    "conflicting labels",
    { rows },
    `${counted(rows.length, "row")} in ${counted(sets.length, "set")} with identical features but different labels, ` +
      `such as ${shown(sets[0][0])} and ${shown(dissenter(sets[0])!)}.`,
    "No model can tell them apart. Mend the labels, join them in one row with several, or add a feature.",
  );
}

function sharedRows(test: Dataset, keyOf: (row: number) => string, trained: Map<string, number[]>): Finding[] {
  const rows = Array.from(test.labelledRows()).filter((row) => trained.has(keyOf(row)));
  if (rows.length === 0) return [];
  return found(
    "shared rows",
    { rows },
    `${grouped(rows.length)} of ${counted(test.size, "test row")} with the features of a training row, ` +
      `such as test row ${rows[0]} and training row ${trained.get(keyOf(rows[0]))![0]}.`,
    "If they are copies, the test flatters the model. Remove them, or keep copies together with `group`.",
  );
}
