import { checkComparison } from "../../../analysis/comparison/comparison";
import { checkReport, checkSameRows } from "../../../analysis/evaluation/report";
import { checkOptions } from "../../../basics/checks";
import { checkDataset } from "../../../data/dataset";
import { checkModel } from "../../../training/model";
import { dataEvidence, doubtAdvice, scarceClasses } from "./data";
import { factsOf, type Facts, type WriteUpParts } from "./facts";
import { failureAnswer, failureEvidence } from "./failures";
import {
  beatsBaseline,
  headline,
  modelAnswer,
  qualityAnswer,
  qualityEvidence,
  searchEvidence,
  trustAdvice,
} from "./model";
import { policyAnswer, policyEvidence } from "./policies";
import { bullets, lead, paragraph, Passage, say, strong, type Part } from "./prose";

export type { WriteUpParts };

/** A confusion in fewer rows may be chance. */
const A_PATTERN = 5;

/** An analysis in plain words. Each part shows itself as a cell's last value. */
export interface WriteUp {
  /** The best model, how good it is, which policy works, where it fails, and what to do next. */
  answer: Passage;
  /** The measures beside the baseline's, by level, and by confidence. */
  quality: Passage;
  /** The costliest classes and the weakest. */
  failures: Passage;
  policies: Passage;
  /** What `auto` tried. */
  search: Passage;
  /** The columns' roles, what may mislead, the doubtful labels, and what was left out. */
  data: Passage;
}

/** Tells a model's results to a reader who will not run code, as the page of `hierlab analyse` does. */
export async function writeUp(parts: WriteUpParts): Promise<WriteUp> {
  const known = ["model", "report", "train", "test", "comparison", "suspects", "saved", "remarks", "leftOut"];
  checkOptions("writeUp", parts, known);
  checkModel("writeUp", parts.model);
  checkReport("writeUp", parts.report);
  checkComparison("writeUp", parts.comparison);
  for (const side of [parts.train, parts.test]) checkDataset("writeUp", side);
  checkSameRows(parts.report, parts.test);
  const facts = await factsOf(parts);
  return {
    answer: new Passage([
      lead(headline(facts)),
      paragraph(strong("The model."), ...modelAnswer(facts)),
      paragraph(strong("How good it is."), ...qualityAnswer(facts)),
      paragraph(strong("Which policy works."), ...policyAnswer(facts.comparison)),
      bullets(failureAnswer(facts), "Where it fails."),
      bullets(nextSteps(facts), "What to do next."),
      parts.leftOut?.length ? paragraph(strong("What was left out."), ...parts.leftOut) : false,
    ]),
    quality: new Passage(qualityEvidence(facts)),
    failures: new Passage(failureEvidence(facts)),
    policies: new Passage(policyEvidence(facts)),
    search: new Passage(searchEvidence(facts)),
    data: new Passage(dataEvidence(facts)),
  };
}

function nextSteps(facts: Facts): Part[] {
  const { link, mistakes, saved, train } = facts;
  const [truth, given, rows] = mistakes.confusions[0] ?? [];
  const [scarce, isUseful] = [scarceClasses(facts), beatsBaseline(facts)];
  const refitted = saved && saved.rows > train.size && ", after training again with the test rows added";
  return [
    !isUseful && say`Add rows, or columns that say more about the label, before relying on this model.`,
    rows >= A_PATTERN &&
      say`Read the rows of ${link(truth)} that were taken for ${link(given)}. If a person could not tell them apart
        either, merge the two classes or add a column that separates them.`,
    scarce && say`Collect more examples: ${scarce}.`,
    // Where the columns say nothing of the label, every rare label looks doubtful.
    isUseful && doubtAdvice(facts),
    saved &&
      say`${isUseful ? "Label new rows with the model, which" : "The model"} is saved as ${saved.file}${refitted}.
        ${isUseful && trustAdvice(facts)}`,
  ];
}
