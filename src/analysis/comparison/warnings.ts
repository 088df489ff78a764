import { listed, quoted } from "../../basics/wording";
import { visitRows, type Work } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import type { Report } from "../evaluation/report";
import { warnOfUnlearnt } from "../evaluation/unlearnt";
import type { Design } from "./design";
import type { Entrant, Trial } from "./fold";

/** Each kind of warning once, in the words of its first fit. Warnings of a kind differ from their first number on. */
export function fitWarnings(entrants: readonly Entrant[], trials: readonly Trial[][]): string[] {
  const kinds = new Map<string, { message: string; names: Set<string>; fits: number }>();
  entrants.forEach(({ name }, entrant) => {
    for (const message of trials[entrant].flatMap(({ warnings }) => warnings)) {
      const [key] = message.split(/\d/, 1);
      if (!kinds.has(key)) kinds.set(key, { message, names: new Set(), fits: 0 });
      kinds.get(key)!.names.add(name);
      kinds.get(key)!.fits++;
    }
  });
  return Array.from(kinds.values(), ({ message, names, fits }) => {
    return `${listed([...names].map(quoted), 4)}${fits > 1 ? ` (the first of ${fits} like it)` : ""}: ${message}`;
  });
}

/** The ids that are true in the test rows of some fold, and in none of its training rows. */
export function* untrainedIds({ data, tested, folds }: Design): Work<Set<string>> {
  const { weights } = data.parts;
  const untrained = new Set<string>();
  for (const { train, test } of folds) {
    const usable = train().filter((row) => !weights || weights[row] > 0);
    const trained = new Set(yield* idsIn(data, usable));
    for (const id of yield* idsIn(tested, test)) if (!trained.has(id)) untrained.add(id);
  }
  return untrained;
}

function* idsIn({ labels, hierarchy }: Dataset, rows: Int32Array): Work<string[]> {
  const { specific } = labels;
  const nodes = new Set<number>();
  yield* visitRows(rows.length, 1, (i) => specific.at(rows[i]).forEach((node) => nodes.add(node)));
  return hierarchy.idsOf(hierarchy.graph.withAncestors([...nodes]));
}

/** Names the classes that no classifier could have got right. */
export function warnOfUntrained({ folds }: Design, untrained: ReadonlySet<string>, { cases }: Report): void {
  const why = folds.length > 1 ? "in one fold only, so never in training when tested" : "not in the training rows";
  warnOfUnlearnt(cases, (id) => !untrained.has(id), why, "To leave a class out, list it in `ignore`.");
}
