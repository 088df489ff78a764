import type { Work } from "../../basics/work";
import { poolReports } from "../evaluation/pool";
import { Report } from "../evaluation/report";
import type { Summary } from "../evaluation/summary";
import type { Design } from "./design";
import type { Entrant, Trial } from "./fold";

/** One classifier's results over all the folds. */
export interface Result {
  name: string;
  /** Of every tested row, by the model that did not train on it. */
  report: Report;
  folds: { rows: number; summary: Summary; seconds: number; fellBack: string[] }[];
  /** The first classifier that had the same example sets, learner and features in every fold, if it is another. */
  sameAs: string | null;
}

/** @internal Empties `trials` as it goes, so that only one classifier's scores are ever held twice. */
export function* resultsOf(design: Design, entrants: readonly Entrant[], trials: Trial[][]): Work<Result[]> {
  const fits = trials.map((own) => own.map(({ fit }) => fit));
  const results: Result[] = [];
  for (const [entrant, { name }] of entrants.entries()) {
    yield;
    const own = trials[entrant].splice(0);
    const first = fits.findIndex((other) => other.every((fit, fold) => fit === own[fold].fit));
    results.push({
      name,
      report: wholeReport(design, own),
      folds: own.map(({ report, summary, seconds, fellBack }) => ({ rows: report.size, summary, seconds, fellBack })),
      sameAs: first < entrant && own.some(({ fit }) => fit !== null) ? entrants[first].name : null,
    });
  }
  return results;
}

function wholeReport({ folds, description }: Design, trials: readonly Trial[]): Report {
  const { cases, origin } = trials[0].report;
  if (folds.length === 1) return new Report(cases, { ...origin, rows: folds[0].test });
  return poolReports(
    trials.map(({ report }, fold) => ({ report, rows: folds[fold].test })),
    `Cross-validated on ${description}: each row was predicted by the model of the fold that held it out, ` +
      `and the predictions were pooled. The first fold's model follows. ${origin.method}`,
  );
}
