// What the best model is, how good it is, and how it was chosen.
import type { Row } from "../../../basics/row";
import { counted, grouped } from "../../../basics/wording";
import { measureNamed } from "../../../measures/catalogue";
import type { CandidateRecord } from "../../../model/record";
import { Table } from "../../../tables/table";
import { resultTable } from "../result";
import { decimal, percent, shares, type Answer, type Facts } from "./facts";
import { paragraph, say, series, type Block, type Part } from "./prose";

/** By the words in a candidate's call. The first that matches describes it. */
const METHODS: [call: string, name: string, meaning: string][] = [
  ["forest(", "a forest", "lets many decision trees vote"],
  ["kernelLearner(", "a kernel model", "weighs how much a row resembles each training row"],
  ["nearest(", "a nearest-example model", "looks up the most similar training rows"],
  [
    "manyClass(",
    "a many-class model",
    "narrows thousands of classes down to a few similar ones, and chooses among those",
  ],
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

function methodOf({ candidate }: CandidateRecord): (typeof METHODS)[number] {
  return METHODS.find(([call]) => candidate.includes(call))!;
}

/** The first record is the finished model, unless the rows were too few for a trial. */
function candidatesOf({ model }: Facts): CandidateRecord[] {
  return model.state.candidates?.rows.filter(({ candidate }) => candidate !== "the model") ?? [];
}

export function modelAnswer(facts: Facts): Part[] {
  const candidates = candidatesOf(facts);
  if (candidates.length === 0) return ["was not searched for.", ...facts.model.state.method.summary];
  const members = candidates.filter(({ share }) => share > 0);
  const methods = [...new Set(members.map(methodOf))].map(([, name, meaning]) => `${name} (which ${meaning})`);
  const tried = candidates.filter(({ judgedOn }) => judgedOn).length;
  return [
    members.length === 1
      ? say`is ${methods[0]}.`
      : methods.length === 1
        ? say`is an average of ${grouped(members.length)} forms of ${methods[0]}.`
        : say`is an average of ${series(methods)}.`,
    tried > 0
      ? `It was chosen from ${counted(tried, "candidate")}, using only the ${counted(facts.train.size, "training row")}.`
      : "The rows were too few to try others.",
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
  const copies = findings.find(({ finding }) => finding === "shared rows" || finding === "shared groups")?.count ?? 0;
  return [
    say`On ${counted(report.size, "test row")}, which took no part in choosing or training it,
      ${percent(exact.value)} of its answers are exactly right${broad > 0 && `, and another ${percent(broad)} are ${short}`}.`,
    say`A baseline that gives every row the same answer gets ${percent(exact.baseline)} exactly right.`,
    say`By hierarchical F, a score from 0 to 1 that also gives credit for reaching the right branch, the model has
      ${decimal(hierarchicalF.value)} and the baseline ${decimal(hierarchicalF.baseline)}.`,
    !beatsBaseline(facts) && "These rows do not show that the model is better than the baseline.",
    report.origin.groups && exact.low !== null
      ? `The test rows come from ${counted(new Set(report.origin.groups).size, "group")}, so on other groups the share ` +
        `that is exactly right may lie anywhere from ${percent(exact.low)} to ${percent(exact.high)}.`
      : false,
    copies > report.size / 20 &&
      `The training rows share a copy or a group with ${percent(copies / report.size)} of the test rows, which may flatter these figures.`,
  ];
}

function atLeast({ answers }: Facts, least: number): Answer[] {
  return answers.filter(({ confidence }) => confidence !== null && confidence >= least);
}

export function trustAdvice(facts: Facts): Part {
  const sure = atLeast(facts, SURE);
  const rest = facts.answers.length - sure.length;
  if (sure.length < ENOUGH_ROWS)
    return "Have a person check its answers: too few test rows show when it can be trusted.";
  return say`Each answer has a confidence, the model's own estimate that it is right. In the test,
    ${percent(sure.length / facts.answers.length)} of the answers had ${String(SURE)} or more, and
    ${percent(shareOf(sure, "wrong"))} of those were wrong.${rest > 0 && " Have a person check the others."}`;
}

export function qualityEvidence(facts: Facts): Block[] {
  const { report, result, answers } = facts;
  const levels = report.levels.rows
    .filter(({ support }) => support > 0)
    .map(({ level, nodes, accuracy }) => ({ level, classes: nodes, right: accuracy }));
  const bands = [...CONFIDENCES, 0].map((least): Row => {
    const some = least > 0 ? atLeast(facts, least) : answers;
    return {
      confidence: least > 0 ? `${least} or more` : "any",
      "of all rows": some.length / answers.length,
      "exactly right": shareOf(some, "exact"),
      "right in part": shareOf(some, "broad"),
      wrong: shareOf(some, "wrong"),
    };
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
        columns: ["level", "classes", shares("right")],
        note: "Level 1 has the broadest classes. Each share is of the test rows whose label reaches that level.",
      }),
    new Table(
      bands.filter((band) => band["of all rows"] > 0),
      {
        title: "How far the model's confidence can be trusted",
        columns: ["confidence", ...Object.keys(bands[0]).slice(1).map(shares)],
        note: "An answer that is right in part names no wrong class, but leaves out a true one.",
      },
    ),
  ];
}

export function searchEvidence(facts: Facts): Block[] {
  const candidates = candidatesOf(facts);
  if (candidates.length === 0) return [paragraph(facts.model.method)];
  const measure = measureNamed(facts.model.state.candidates!.measure).title;
  const rows = candidates.map((record): Row => {
    const { candidate, share, value, trainedOn, judgedOn } = record;
    const ways = WAYS.flatMap(([call, words]) => call.exec(candidate)?.[0].replace(call, words) ?? []);
    return {
      candidate: methodOf(record)[1].slice(2) + (ways.length > 0 ? `, with ${series(ways).text}` : ""),
      outcome:
        share === 1 ? "chosen" : share > 0 ? `${100 * share}% of the model` : judgedOn ? "dropped" : "too slow to try",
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
    new Table(rows, { title: "The candidates" }),
  ];
}
