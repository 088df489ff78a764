import { cached } from "../../basics/collections";
import { listed, quoted } from "../../basics/wording";
import { poolReports } from "../evaluation/pool";
import { Report } from "../evaluation/report";
import type { Summary } from "../evaluation/summary";
import { warnOfUnlearnt } from "../evaluation/unlearnt";
import type { Design } from "./design";
import type { Entrant, Trial } from "./trials";

/** One classifier's results over all the folds. */
export interface Result {
  name: string;
  /** It judges every tested row, by the model that did not train on it. */
  report: Report;
  folds: { repeat: number; rows: number; summary: Summary; seconds: number; fellBack: string[] }[];
  /** The first classifier that had the same example sets, learner and features in every fold, if it is another. */
  sameAs: string | null;
}

/** @internal */
export function resultOf(design: Design, entrants: readonly Entrant[], trials: Trial[][], entrant: number): Result {
  const own = trials[entrant];
  const first = trials.findIndex((other) => other.every(({ fit }, fold) => fit === own[fold].fit));
  return {
    name: entrants[entrant].name,
    report: wholeReport(design, own),
    folds: own.map(({ report, summary, seconds, fellBack }, fold) => {
      return { repeat: design.folds[fold].repeat, rows: report.size, summary, seconds, fellBack };
    }),
    sameAs: first < entrant && own.some(({ fit }) => fit !== null) ? entrants[first].name : null,
  };
}

function wholeReport({ folds, repeats, description }: Design, trials: readonly Trial[]): Report {
  const { cases, origin } = trials[0].report;
  if (folds.length === 1) return new Report(cases, { ...origin, rows: folds[0].test });
  return poolReports(
    trials.slice(0, folds.length / repeats).map(({ report }, fold) => ({ report, rows: folds[fold].test })),
    `Cross-validated on ${description}: each row was predicted by the model of the fold that held it out` +
      `${repeats > 1 ? " in the first repeat" : ""}, ` +
      `and the predictions were pooled. The first fold's model follows. ${origin.method}`,
  );
}

/** Each kind of warning once, in the words of its first fit. */
export function fitWarnings(entrants: readonly Entrant[], trials: readonly Trial[][]): string[] {
  const kinds = new Map<string, { message: string; names: Set<string>; fits: number }>();
  entrants.forEach(({ name }, entrant) => {
    for (const { kind, message } of trials[entrant].flatMap(({ warnings }) => warnings)) {
      const seen = cached(kinds, kind, () => ({ message, names: new Set<string>(), fits: 0 }));
      seen.names.add(name);
      seen.fits++;
    }
  });
  return Array.from(kinds.values(), ({ message, names, fits }) => {
    return `${listed([...names].map(quoted), 4)}${fits > 1 ? ` (the first of ${fits} like it)` : ""}: ${message}`;
  });
}

/** Names the classes that are true in the test rows of some fold, where some model had nothing to learn them from. */
export function warnOfUntrained(trials: readonly Trial[][], { cases }: Report): void {
  const untrained = new Set(trials.flat().flatMap(({ unlearnt }) => unlearnt));
  const why = trials[0].length > 1 ? "in one fold only, so never in training when tested" : "not in the training rows";
  warnOfUnlearnt(cases, (id) => !untrained.has(id), why, "To leave a class out, list it in `ignore`.");
}
