import { checkNumber, checkOptions } from "../basics/checks";
import { warn } from "../basics/warn";
import { counted, grouped, percent } from "../basics/wording";
import { checkDataset, type Dataset } from "../data/dataset";
import type { CodingRule, Method, Wording } from "../model/record";
import { isUnknown } from "../model/unknown";
import { checkedAgainst, termsOf } from "../model/wording";
import { checkHeldBack } from "../training/calibration/held-back";
import { checkModel, Model } from "../training/model";
import { trainableRows } from "../training/training-data";
import { casesOf, chooseThresholds, curvesOf, fullOutcomes, weightOf, type Case } from "./cases";
import { learnWording } from "./learn-wording";
import { fewestRows, stepsOf, type Target } from "./thresholds";
import { unknownLimits } from "./unknown-limits";

export interface AutocodeOptions {
  /** How often the full codes with the status "auto" must be right, such as 0.95. */
  precision: number;
  /** How sure that promise is, 0.9 by default. */
  confidence?: number;
}

/**
 * A new model whose predictions and suggestions have a status: "auto" where the code is safe to accept, "review" where a
 * person should look, and "unknown" for input unlike the training rows. `heldBack` has labelled rows that the model did
 * not train on, and that are like those to be coded. See `automation` for the share that it codes.
 */
export function autocode(model: Model, heldBack: Dataset, options: AutocodeOptions): Model {
  checkModel("autocode", model);
  checkDataset("autocode", heldBack);
  if (options === undefined) throw new Error("autocode needs a precision, as in { precision: 0.95 }.");
  checkOptions("autocode", options, ["precision", "confidence"]);
  const target = {
    precision: checkNumber("precision", options.precision, { above: 0, below: 1 }),
    confidence: checkNumber("confidence", options.confidence ?? 0.9, { min: 0.5, below: 1 }),
  };
  const rows = trainableRows(heldBack, "autocoding");
  checkHeldBack("autocode", model, heldBack);

  const { hierarchy, state, scorer } = model;
  const { height } = hierarchy.graph;
  const wording = learnWording(model);
  const cases = checkedCases(model, wording, rows);
  const { limits, likenesses } = unknownLimits(
    model,
    rows,
    cases.map(({ chance }) => chance),
  );
  const known = cases.filter(({ chance }, row) => !isUnknown(limits, likenesses[row], chance));
  const thresholds = chooseThresholds(known, height, target);
  const curves = curvesOf(known, height, weightOf(cases), thresholds);
  const unknown = 1 - weightOf(known) / weightOf(cases);
  const review = Math.max(0, 1 - unknown - curves.at(-1)!.coded);
  const worth = stepsOf(fullOutcomes(cases)).at(-1)!.worth;
  const rule = {
    ...target,
    ...thresholds,
    unknown: limits,
    ...(wording && { wording }),
    curves,
    heldBack: { rows: rows.size, worth, review, unknown },
  };
  if (rule.threshold === null) warn(`No row will be coded automatically. ${whyNot(known, rows, target)}`);
  const coding = { ...rule, method: describe(rule, state.wiring.several) };
  return new Model(hierarchy, { ...state, coding }, scorer.form, model.trainedOn);
}

/** The rows' answers, each as sure as a rule with this wording finds it. */
export function checkedCases(model: Model, wording: Wording | undefined, rows: Dataset): Case[] {
  const [{ hierarchy, state, scorer }, input] = [model, model.input(rows)];
  return casesOf(hierarchy, state.wiring, scorer.blocks(input), rows.parts).map((one, row) =>
    wording ? { ...one, full: checkedAgainst(wording, termsOf(state.encoder, input, row), one.full) } : one,
  );
}

function whyNot(cases: readonly Case[], { size, parts: { groups } }: Dataset, target: Target): string {
  const steps = stepsOf(fullOutcomes(cases));
  const [worth, fewest] = [steps.at(-1)?.worth ?? 0, fewestRows(target)];
  const aim = `a precision of ${percent(target.precision)} with ${percent(target.confidence)} confidence`;
  const unit = groups ? "group" : "row";
  const held = counted(size, "held-back row") + (groups ? ` in ${counted(new Set(groups).size, "group")}` : "");
  if (worth < fewest) {
    const count =
      Math.round(worth) < size ? `They count as ${counted(Math.floor(worth), "independent row")}, and it` : "It";
    return (
      `The ${held} are too few to show ${aim}. ${count} takes ${grouped(fewest)} even if all are right. ` +
      `Hold back more ${unit}s, or ask for a lower precision.`
    );
  }
  const surest = steps
    .filter((step) => step.worth >= fewest)
    .reduce((a, b) => (b.right / b.weight >= a.right / a.weight ? b : a));
  const best = surest.right / surest.weight;
  return best > target.precision
    ? `The ${held} are too few to show ${aim}, although the surest ${percent(surest.weight / weightOf(cases))} of them are right ${percent(best)} of the time. ` +
        `Hold back more ${unit}s, or ask for a lower precision.`
    : `This model cannot meet ${aim}: even the surest of the ${held} are right only ${percent(best)} of the time. ` +
        "Ask for a lower precision, or improve the model or its labels.";
}

function describe(rule: Omit<CodingRule, "method">, several: boolean): Method {
  const { precision, confidence, curves, heldBack, wording } = rule;
  const summary =
    `Autocoding at a precision of ${percent(precision)}, with ${percent(confidence)} confidence: of ` +
    `${counted(heldBack.rows, "held-back row")}, ${percent(curves.at(-1)!.coded)} were coded automatically, ` +
    `${percent(heldBack.review)} were for review and ${percent(heldBack.unknown)} were unknown.`;
  const detail =
    (wording ? "A code's chance was lowered where its text fitted the words of its class worse than usual. " : "") +
    "The threshold for automatic codes was chosen by Learn then Test, with binomial tests in a fallback sequence. " +
    (several
      ? "A row was right if no label was wrong or missing."
      : "A row was right if its code was exactly its label.");
  return { summary: [summary], details: [summary, detail] };
}
