// What the best model is, how good it is, and how it was chosen.
import type { Row } from "../../../basics/row";
import { counted, grouped, percent } from "../../../basics/wording";
import { measureNamed } from "../../../measures/catalogue";
import type { CandidateRecord } from "../../../model/record";
import { Table } from "../../../tables/table";
import { resultTable } from "../result";
import { decimal, shares, type Answer, type Facts } from "./facts";
import { paragraph, say, series, strong, type Block, type Part, type Prose } from "./prose";

/** By the words in a candidate's call. The first that matches describes it. */
const METHODS: [call: string, name: string, meaning: string][] = [
  ["forest(", "a forest", "lets many decision trees vote"],
  ["kernelLearner(", "a kernel model", "weighs how much a row resembles each training row"],
  ["nearest(", "a nearest-example model", "looks up the most similar training rows"],
  ["manyClass(", "a many-class model", "shortlists a few classes and then picks one"],
  ["", "a linear model", "adds up a weight for each word or column"],
];
const WAYS: [call: RegExp, words: string][] = [
  [/^flat/, "all classes at once"],
  [/^perParent/, "a choice at each branch"],
  [/^perNode(?!.*policy: "([\w-]+)").*/, "the parent policy"],
  [/^perNode.*policy: "([\w-]+)".*/, "the $1 policy"],
  [/wordNgrams: 2/, "pairs of words"],
  [/charNgrams/, "parts of words"],
  [/sentences:/, "a language model's reading of the text"],
  [/taxonomyRows/, "the taxonomy's own words"],
];
const CONFIDENCES = [0.99, 0.9, 0.7, 0.5];
const SURE = 0.9;
/** A share of fewer rows is no ground for advice. */
const ENOUGH_ROWS = 30;
/** Shares of the rows: what is worth a word, and an interval that is. */
const [NOTABLE, WIDE_INTERVAL] = [0.05, 0.1];

function methodOf({ candidate }: CandidateRecord): (typeof METHODS)[number] {
  return METHODS.find(([call]) => candidate.includes(call))!;
}

/** The first record is the finished model, unless the rows were too few for a trial. */
function candidatesOf({ model }: Facts): CandidateRecord[] {
  return model.state.candidates?.rows.filter(({ candidate }) => candidate !== "the model") ?? [];
}

export function headline({ result: { subsetAccuracy: exact }, report }: Facts): Prose {
  return say`The best model gets ${strong(percent(exact.value))} of ${counted(report.size, "unseen test row")}
    exactly right. A baseline that always gives the commonest answer gets ${percent(exact.baseline)}.`;
}

export function modelAnswer(facts: Facts): Part[] {
  const candidates = candidatesOf(facts);
  if (candidates.length === 0) return [...facts.model.state.method.summary];
  const members = candidates.filter(({ share }) => share > 0);
  const methods = [...new Set(members.map(methodOf))].map(([, name, meaning]) => `${name} (which ${meaning})`);
  const tried = candidates.filter(({ judgedOn }) => judgedOn).length;
  return [
    members.length === 1
      ? say`It is ${methods[0]}.`
      : methods.length === 1
        ? say`It is an average of ${grouped(members.length)} forms of ${methods[0]}.`
        : say`It is an average of ${series(methods)}.`,
    tried > 0
      ? `It was chosen from ${counted(tried, "candidate")}, using only the ${counted(facts.train.labelledRows().length, "training row")}.`
      : `The ${facts.train.parts.groups ? "groups" : "rows"} were too few to try others.`,
  ];
}

export function beatsBaseline({ result: { hierarchicalF } }: Facts): boolean {
  return hierarchicalF.low !== null && hierarchicalF.low > (hierarchicalF.baseline ?? 0);
}

function shareOf(answers: readonly Answer[], kind: Answer["kind"]): number {
  return answers.filter((answer) => answer.kind === kind).length / answers.length;
}

export function qualityAnswer(facts: Facts): Part[] {
  const { report, answers, result, train, findings } = facts;
  const { subsetAccuracy: exact, hierarchicalF } = result;
  const broad = shareOf(answers, "broad");
  const short = train.labels.hasSeveral ? "right but incomplete" : "right but less specific than the label";
  const shared = (kind: string): number => (findings.find(({ finding }) => finding === kind)?.count ?? 0) / report.size;
  const [top, ...lower] = report.levels.rows;
  const { groups } = report.origin;
  const sample = groups ? `come from only ${counted(new Set(groups).size, "group")}` : "are few";
  const isRough = exact.low === null || exact.high! - exact.low > WIDE_INTERVAL || report.size < ENOUGH_ROWS;
  const range = exact.low !== null && exact.low < exact.high! && `${percent(exact.low)} to ${percent(exact.high)}`;
  return [
    say`By hierarchical F, a score from 0 to 1 that also gives credit for reaching the right branch, the model has
      ${decimal(hierarchicalF.value)} and the baseline ${decimal(hierarchicalF.baseline)}.`,
    lower.length > 0 && `At the broadest level it is right in ${percent(top.accuracy)} of the test rows.`,
    broad >= 0.01 && `Besides the exact answers, ${percent(broad)} are ${short}.`,
    !beatsBaseline(facts) && "These rows do not show that the model is better than the baseline.",
    isRough &&
      say`The test rows ${sample}, so the figures are rough${range && `: on others, anything from ${range} may be exactly right`}.`,
    shared("shared rows") > NOTABLE &&
      `${percent(shared("shared rows"))} of the test rows look exactly like a training row, which may distort the figures.`,
    shared("shared groups") > NOTABLE && "Some groups are in both training and test, so it may do worse on new groups.",
  ];
}

function atLeast({ answers }: Facts, least: number): Answer[] {
  return answers.filter(({ confidence }) => confidence !== null && confidence >= least);
}

export function trustAdvice(facts: Facts): Part {
  const sure = atLeast(facts, SURE);
  if (sure.length < ENOUGH_ROWS) return "Have a person check its answers: too few test rows show when to trust it.";
  const wrong = shareOf(sure, "wrong");
  const advice =
    1 - wrong < SURE
      ? " So even those need a person's check."
      : sure.length < facts.answers.length && " Have a person check the less confident ones.";
  return say`Each answer has a confidence from 0 to 1. In the test, ${percent(sure.length / facts.answers.length)} of
    the answers had ${String(SURE)} or more, and ${wrong > 0 ? percent(wrong) : "none"} of those were wrong.${advice}`;
}

export function qualityEvidence(facts: Facts): Block[] {
  const { report, result, answers } = facts;
  const tested = report.nodes.rows.filter(({ support }) => support > 0);
  const levels = report.levels.rows
    .filter(({ support }) => support > 0)
    .map(({ level, accuracy }) => {
      return { level, "classes tested": tested.filter(({ depth }) => depth === level).length, right: accuracy };
    });
  const bands = [...CONFIDENCES, 0].flatMap((least): Row[] => {
    const some = least > 0 ? atLeast(facts, least) : answers;
    const confidence = least > 0 ? `${least} or more` : "any";
    return some.length < ENOUGH_ROWS
      ? []
      : [{ confidence, answers: some.length / answers.length, wrong: shareOf(some, "wrong") }];
  });
  return [
    paragraph(
      say`An answer names a class and, with it, every broader class above it. Hierarchical precision is the share of
        those classes that are right, and hierarchical recall is the share of the true classes that were named.
        Hierarchical F joins the two. The 95% interval is the range in which the figure would probably lie on other
        rows of the same kind.`,
    ),
    resultTable(result, report.size),
    levels.length > 1 &&
      new Table<Row>(levels, {
        title: "Level by level",
        columns: ["level", "classes tested", shares("right")],
        note: "Level 1 has the broadest classes. Each share is of the test rows whose label reaches that level.",
      }),
    bands.length > 1 &&
      new Table(bands, {
        title: "How far the model's confidence can be trusted",
        columns: ["confidence", shares("answers"), shares("wrong")],
        note:
          "Confidence is the model's own estimate that its answer is right. Each line has the share of the answers " +
          "that reach it, and the share of those that name a wrong class.",
      }),
  ];
}

export function searchEvidence(facts: Facts): Block[] {
  const all = candidatesOf(facts);
  const candidates = all.filter(({ judgedOn }) => judgedOn);
  if (candidates.length === 0) return [paragraph(...modelAnswer(facts))];
  const untried = all.length - candidates.length;
  const measure = measureNamed(facts.model.state.candidates!.measure).title;
  const rows = candidates.map((record): Row => {
    const { candidate, share, value, trainedOn } = record;
    const ways = WAYS.flatMap(([call, words]) => call.exec(candidate)?.[0].replace(call, words) ?? []);
    return {
      candidate: methodOf(record)[1].slice(2) + (ways.length > 0 ? `, with ${series(ways).text}` : ""),
      outcome: share === 1 ? "chosen" : share > 0 ? `${Math.round(100 * share)}% of the model` : "dropped",
      [measure]: value,
      "trained on": trainedOn,
    };
  });
  const meanings = [...new Set(candidates.map(methodOf))].map(([, name, meaning]) => `A${name.slice(1)} ${meaning}.`);
  return [
    paragraph(
      say`Each candidate learnt from some of the training rows and was judged on others. The most promising went on to
        more rows, so compare only those that were trained on equally many. The choice also weighed how well each one
        knew when it was right, so the highest score need not win.`,
    ),
    paragraph(...meanings),
    new Table(rows, {
      title: "The candidates",
      note: untried > 0 ? `${counted(untried, "other")} would have taken too long to try.` : undefined,
    }),
  ];
}
