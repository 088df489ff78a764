import { checkChoice, checkNumber, checkOptions } from "../basics/checks";
import { sum } from "../basics/numbers";
import { counted } from "../basics/wording";
import { textSettings } from "../features/options";
import { measureNamed } from "../measures/catalogue";
import type { MeasureName } from "../measures/metrics";
import { orNull } from "../measures/statistic";
import { formOf } from "../model/forms";
import type { CandidateRecord, Method } from "../model/record";
import type { Session } from "../runners/session";
import { Classifier, type FitResult } from "../training/classifier";
import { Model } from "../training/model";
import type { TrainingData } from "../training/training-data";
import { averageOf, type Fitted } from "./assemble";
import { EFFORTS } from "./menu";
import { callOf, classifierOf } from "./recipe";
import { Search, type Outcome, type SearchSettings } from "./search";
import { inFlight } from "./trials";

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

/** Of the progress bar. The final fits fill the rest. */
const SEARCH_SHARE = 0.6;

async function chooseAndFit(settings: SearchSettings, session: Session, data: TrainingData): Promise<FitResult> {
  const search = new Search(data.rows, settings);
  const outcome = await session.share(SEARCH_SHARE, "Choosing", (part) => search.run(part));
  const { blend, finish } = outcome;
  const costs = blend.map(({ candidate }) => search.finalCost(candidate));
  const members: (Fitted & FitResult)[] = [];
  await inFlight(session, blend, async ({ candidate: { recipe, verdict }, share }, i) => {
    const call = callOf(recipe);
    const fit = await session.share(((1 - SEARCH_SHARE) * costs[i]) / sum(costs), "On all rows", (part) =>
      classifierOf(recipe).fitIn(part, data),
    );
    members[i] = { ...fit, share, call, calibration: verdict?.calibration ?? null };
  });

  const lead = members[0].model.state;
  const state = {
    ...lead,
    // A copy, or `compare` would take this model for the candidate that it was made from.
    ...(members.length > 1 ? averageOf(members) : { fitted: lead.fitted && { ...lead.fitted } }),
    method: describe(settings, outcome, members),
    calibration: finish?.calibration ?? null,
    decoder: finish?.decoder,
    candidates: { measure: settings.measure.name, rows: recordsOf(outcome) },
  };
  const model = new Model(data.rows.hierarchy, state, state.fitted && formOf(state.fitted), data.rows);
  const byMessage = new Map(members.flatMap(({ warnings }) => warnings.map((warning) => [warning.message, warning])));
  return { model, warnings: [...byMessage.values()] };
}

function describe(settings: SearchSettings, { candidates, finish }: Outcome, members: Fitted[]): Method {
  const tried = candidates.filter(({ verdict }) => verdict).length;
  const how = finish
    ? `Chosen by auto() for ${settings.measure.title}, among ${counted(tried, "candidate")} on ` +
      `${counted(finish.judged, "held-back training row")}`
    : "Chosen by auto() from the data's shape alone";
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
  const ranked = candidates.toSorted(
    (a, b) =>
      (shareOf.get(b) ?? 0) - (shareOf.get(a) ?? 0) ||
      (b.tried?.rows ?? 0) - (a.tried?.rows ?? 0) ||
      (b.verdict?.judged ?? 0) - (a.verdict?.judged ?? 0) ||
      (a.verdict?.loss ?? 0) - (b.verdict?.loss ?? 0),
  );
  const records = ranked.map((candidate): CandidateRecord => {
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
