import { checkOptions } from "../../basics/checks";
import { warn } from "../../basics/warn";
import { quoted } from "../../basics/wording";
import { finish, type Work } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import { withSession, type Session } from "../../runners/session";
import { Classifier } from "../../training/classifier";
import { Model } from "../../training/model";
import { Comparison } from "./comparison";
import { COMPARE_OPTIONS, designOf, type CompareOptions, type Design } from "./design";
import { differenceRows } from "./differences";
import type { Entrant } from "./fold";
import { resultsOf } from "./results";
import { runTrials } from "./trials";
import { fitWarnings, untrainedIds, warnOfUntrained } from "./warnings";

/** Fits and judges each classifier on the same folds, or on a given test set. */
export async function compare(
  data: Dataset,
  classifiers: Record<string, Classifier>,
  options: CompareOptions = {},
): Promise<Comparison> {
  checkOptions("compare", options, COMPARE_OPTIONS);
  const entrants = entrantsOf(classifiers);
  return runComparison(designOf("compare", data, options), entrants, options);
}

/** @internal */
export async function runComparison(
  designing: Work<Design>,
  entrants: readonly Entrant[],
  options: CompareOptions,
): Promise<Comparison> {
  const { comparison, sayWarnings } = await withSession(options, async (session) =>
    compareIn(session, await finish(designing, session.checkpoint), entrants),
  );
  sayWarnings();
  return comparison;
}

/** @internal The warnings wait for the caller, since they would break into the progress bar. */
export async function compareIn(
  session: Session,
  design: Design,
  entrants: readonly Entrant[],
): Promise<{ comparison: Comparison; sayWarnings(): void }> {
  const trials = await runTrials(session, design, entrants);
  const warnings = fitWarnings(entrants, trials);
  const results = await finish(resultsOf(design, entrants, trials), session.checkpoint);
  const differences = await finish(differenceRows(results, design.measure, design.seed), session.checkpoint);
  const untrained = await finish(untrainedIds(design), session.checkpoint);
  const comparison = new Comparison(design, results, differences);
  const sayWarnings = (): void => {
    warnings.forEach(warn);
    warnOfUntrained(design, untrained, results[0].report);
  };
  return { comparison, sayWarnings };
}

/** @internal */
export function entrant(name: string, classifier: unknown): Entrant {
  if (classifier instanceof Classifier) return { name, classifier };
  const got = classifier instanceof Model ? "a fitted model. Leave out `.fit(…)`" : quoted(classifier);
  const hint = typeof classifier === "function" ? " Call it." : "";
  throw new Error(`${quoted(name)} must be a classifier, such as perNode(), but is ${got}.${hint}`);
}

function entrantsOf(classifiers: Record<string, Classifier>): Entrant[] {
  const entries = typeof classifiers === "object" && !Array.isArray(classifiers) && Object.entries(classifiers ?? {});
  if (!entries || entries.length === 0) {
    throw new Error("compare needs at least one classifier by name, as in { local: perNode(), flat: flat() }.");
  }
  return entries.map(([name, classifier]) => entrant(name, classifier));
}
