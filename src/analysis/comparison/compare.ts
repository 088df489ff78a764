import { isObject, checkOptions } from "../../basics/checks";
import { warn } from "../../basics/warn";
import { quoted } from "../../basics/wording";
import { finish } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import { asOneTable } from "../../features/unfamiliar";
import type { Policy } from "../../policies/definitions";
import { resolvePolicies } from "../../policies/resolve";
import { withSession, type Session } from "../../runners/session";
import { perNode } from "../../training/approaches/per-node";
import { Classifier, type ClassifierOptions } from "../../training/classifier";
import { Model } from "../../training/model";
import { Comparison } from "./comparison";
import { COMPARE_OPTIONS, designOf, type CompareOptions, type Design } from "./design";
import { Pairing } from "./differences";
import { fitWarnings, resultOf, warnOfUntrained, type Result } from "./results";
import { runTrials, type Entrant } from "./trials";

/** Fits and judges each classifier on the same folds, or on a given test set. */
export async function compare(
  data: Dataset,
  classifiers: Record<string, Classifier>,
  options: CompareOptions = {},
): Promise<Comparison> {
  checkOptions("compare", options, COMPARE_OPTIONS);
  return runComparison("compare", data, entrantsOf(classifiers), { ...options });
}

export interface ComparePoliciesOptions extends CompareOptions, ClassifierOptions {
  /** All seven by default. */
  policies?: readonly Policy[];
}

/** Compares `perNode` under each policy, by the policy's name. Those with identical example sets are fitted once. */
export async function comparePolicies(data: Dataset, options: ComparePoliciesOptions = {}): Promise<Comparison> {
  checkOptions("comparePolicies", options, ["policies", "learner", "encoding", ...COMPARE_OPTIONS]);
  const { learner, encoding } = options;
  const entrants = resolvePolicies(options.policies).map((policy) => {
    return { name: policy.name, classifier: perNode({ policy, learner, encoding }) };
  });
  return runComparison("comparePolicies", data, entrants, { ...options });
}

/** The options are a copy, since the caller may change its object while this waits. */
async function runComparison(
  caller: string,
  data: Dataset,
  entrants: readonly Entrant[],
  options: CompareOptions,
): Promise<Comparison> {
  const { comparison, sayWarnings } = await withSession(options, async (session) =>
    compareIn(session, await designOf(caller, data, options, session), entrants),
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
  const trials = await asOneTable(() => runTrials(session, design, entrants));
  const results: Result[] = [];
  for (const entrant of entrants.keys()) {
    results.push(resultOf(design, entrants, trials, entrant));
    await session.checkpoint();
  }
  const pairing = await finish(Pairing.of(results, design.measure, design), session.checkpoint);
  const sayWarnings = (): void => {
    fitWarnings(entrants, trials).forEach(warn);
    warnOfUntrained(trials, results[0].report);
  };
  return { comparison: new Comparison(design, results, pairing), sayWarnings };
}

/** @internal */
export function entrant(name: string, classifier: unknown): Entrant {
  if (classifier instanceof Classifier) return { name, classifier };
  const got = classifier instanceof Model ? "a fitted model. Leave out `.fit(…)`" : quoted(classifier);
  const hint = typeof classifier === "function" ? " Call it." : "";
  throw new Error(`${quoted(name)} must be a classifier, such as perNode(), but is ${got}.${hint}`);
}

function entrantsOf(classifiers: Record<string, Classifier>): Entrant[] {
  const entries = isObject(classifiers) ? Object.entries(classifiers) : [];
  if (entries.length === 0) {
    throw new Error("compare needs at least one classifier by name, as in { local: perNode(), flat: flat() }.");
  }
  return entries.map(([name, classifier]) => entrant(name, classifier));
}
