import { isDeepStrictEqual } from "node:util";
import { checkChoice, checkNumber, checkOptions } from "../basics/checks";
import { sum } from "../basics/numbers";
import { counted } from "../basics/wording";
import type { Dataset } from "../data/dataset";
import { textSettings } from "../features/options";
import { measureNamed } from "../measures/catalogue";
import type { MeasureName } from "../measures/metrics";
import { orNull } from "../measures/statistic";
import type { Calibration } from "../model/calibration";
import { formOf } from "../model/forms";
import type { CandidateRecord, Method } from "../model/record";
import type { ModelState } from "../model/scorer";
import { inFlight, type FitOptions, type Session } from "../runners/session";
import { Classifier, type FitResult } from "../training/classifier";
import { Model } from "../training/model";
import type { TrainingData } from "../training/training-data";
import { averageOf, type Fitted } from "./assemble";
import { EFFORTS } from "./menu";
import { callOf, classifierOf, nameOf, type Recipe } from "./recipe";
import { Search, type Outcome, type SearchSettings } from "./search";

export interface AutoOptions {
  /** How much work to do: seconds for "quick", up to a minute for "normal" (the default), and minutes for "thorough". */
  effort?: "quick" | "normal" | "thorough" | (string & {});
  /** What to be good at: any name in `metrics`. "hierarchicalF" by default. */
  measure?: MeasureName | (string & {});
  /** A sentence model to try on the text as well: its name on Hugging Face, or a folder. */
  sentences?: string;
  /** Decides which rows are held back, and a forest's trees. 1 by default. */
  seed?: number;
}

/**
 * The best classifier that hierlab can find for your data. It tries approaches, learners and encodings on held-back rows,
 * averages the best if that helps, calibrates, chooses a decoder, and fits again on all rows. See `model.candidates`.
 */
export function auto(options: AutoOptions = {}): Classifier {
  checkOptions("auto", options, ["effort", "measure", "sentences", "seed"]);
  const { effort = "normal", measure = "hierarchicalF", sentences, seed = 1 } = options;
  const level = checkChoice("effort", effort, ["quick", "normal", "thorough"]);
  checkNumber("seed", seed, { whole: true });
  if (sentences !== undefined) textSettings({ sentences });
  const settings = { effort: EFFORTS[level], measure: measureNamed(measure), sentences, seed };
  const summary = `auto() will choose it for ${settings.measure.title}, with ${level} effort.`;
  return new Classifier({ summary, fitIn: (session, data) => chooseAndFit(settings, session, data) }, null);
}

/** The search's share of the progress bar. The final fits fill the rest. */
const SEARCH_SHARE = 0.6;

/** All that a search decided, without the held-back scores. */
interface Choice {
  members: { recipe: Recipe; share: number; calibration: Calibration | null; cost: number }[];
  ending: Pick<ModelState, "calibration" | "decoder" | "candidates">;
  /** The start of the sentence that names the winner. */
  how: string;
}

const choices = new WeakMap<Model, Choice>();

async function chooseAndFit(settings: SearchSettings, session: Session, data: TrainingData): Promise<FitResult> {
  const search = new Search(data.rows, settings);
  const outcome = await session.share(SEARCH_SHARE, "Choosing", (part) => search.run(part));
  const { candidates, blend, finish } = outcome;
  const tried = candidates.filter(({ verdict }) => verdict).length;
  const choice: Choice = {
    members: blend.map(({ candidate, share }) => ({
      recipe: candidate.recipe,
      share,
      calibration: candidate.verdict?.calibration ?? null,
      cost: search.finalCost(candidate.recipe),
    })),
    ending: {
      calibration: finish?.calibration ?? null,
      decoder: finish?.decoder,
      candidates: { measure: settings.measure.name, rows: recordsOf(outcome) },
    },
    how: finish
      ? `Chosen by auto() for ${settings.measure.title}, among ${counted(tried, "candidate")} on ` +
        counted(finish.judged, "held-back training row")
      : "Chosen by auto() from the data's shape alone",
  };
  return session.share(1 - SEARCH_SHARE, "On all rows", (part) => fitChoice(choice, part, data));
}

/** Fits what `auto` chose for this model on other rows of the same data, such as all of them, without a second search. */
export function refit(model: Model, data: Dataset, options?: FitOptions): Promise<Model> {
  const choice = choices.get(model);
  if (!choice || !isDeepStrictEqual(model.hierarchy.nodes, data.hierarchy.nodes)) {
    throw new Error("refit needs a model that auto() has just made, and rows over the same hierarchy.");
  }
  const fitIn = (session: Session, rows: TrainingData): Promise<FitResult> => fitChoice(choice, session, rows);
  return new Classifier({ summary: choice.how, fitIn }, null).fit(data, options);
}

async function fitChoice(choice: Choice, session: Session, data: TrainingData): Promise<FitResult> {
  const whole = sum(choice.members.map(({ cost }) => cost));
  const members: (Fitted & FitResult)[] = [];
  await inFlight(session, choice.members, async ({ recipe, cost, ...member }, i) => {
    const fit = await session.share(cost / whole, nameOf(recipe), (part) => classifierOf(recipe).fitIn(part, data));
    members[i] = { ...fit, ...member, call: callOf(recipe) };
  });
  const lead = members[0].model.state;
  // A copy, or `compare` would take this model for the candidate that it was made from.
  const scoring = members.length > 1 ? averageOf(members) : { fitted: lead.fitted && { ...lead.fitted } };
  const state = { ...lead, ...scoring, ...choice.ending, method: describe(choice.how, members) };
  const model = new Model(data.rows.hierarchy, state, state.fitted && formOf(state.fitted), data.rows);
  choices.set(model, choice);
  const byMessage = new Map(members.flatMap(({ warnings }) => warnings.map((warning) => [warning.message, warning])));
  return { model, warnings: [...byMessage.values()] };
}

function describe(how: string, members: Fitted[]): Method {
  const methods = members.map(({ model }) => model.state.method);
  if (members.length === 1) return { ...methods[0], summary: [`${how}: ${members[0].call}.`, ...methods[0].summary] };
  return {
    summary: [
      `${how}: the average of ${members.length} models.`,
      ...members.map(({ share, call, calibration }) => `${share} × ${call}${calibration ? ", calibrated" : ""}.`),
    ],
    details: methods.flatMap(({ summary, details }, i) => [`Model ${i + 1}:`, ...summary, ...details]),
  };
}

/** The model itself, its members, then the others: those that went furthest and did best first. */
function recordsOf({ candidates, blend, finish }: Outcome): CandidateRecord[] {
  const shareOf = new Map(blend.map(({ candidate, share }) => [candidate, share]));
  const others = candidates
    .filter((candidate) => !shareOf.has(candidate))
    .sort(
      (a, b) =>
        (b.tried?.rows ?? 0) - (a.tried?.rows ?? 0) ||
        (b.verdict?.judged ?? 0) - (a.verdict?.judged ?? 0) ||
        (a.verdict?.loss ?? 0) - (b.verdict?.loss ?? 0),
    );
  const records = [...shareOf.keys(), ...others].map((candidate): CandidateRecord => {
    const { recipe, tried, verdict, note } = candidate;
    return {
      candidate: callOf(recipe),
      share: shareOf.get(candidate) ?? 0,
      value: orNull(verdict?.value ?? NaN),
      brierScore: verdict?.brier ?? null,
      trainedOn: tried?.rows ?? null,
      judgedOn: verdict?.judged ?? null,
      note,
    };
  });
  if (!finish) return records;
  const steps = [blend.length > 1 && "averaged", finish.calibration && "calibrated", "with its own decoder"];
  const { value, brier } = finish.verdict;
  const whole = { candidate: "the model", share: 1, value: orNull(value), brierScore: brier };
  return [{ ...records[0], ...whole, note: steps.filter(Boolean).join(", ") }, ...records];
}
