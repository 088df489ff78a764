// Which policy works. No sentence calls a policy better or worse unless the test of the difference says so.
import type { Comparison } from "../../../analysis";
import type { Row } from "../../../basics/row";
import { measureNamed } from "../../../measures/catalogue";
import { Table } from "../../../tables/table";
import { decimal, type Facts } from "./facts";
import { bullets, paragraph, say, series, strong, type Block, type Part } from "./prose";

const RULES: Record<string, string> = {
  exclusive: "the rows labelled with exactly that class, against all others",
  "less-exclusive": "the rows labelled with exactly that class, against all others but those below it",
  "less-inclusive": "the rows at or below the class, against all others",
  inclusive: "the rows at or below the class, against all others but those labelled with a class above it",
  siblings: "the rows at or below the class, against those at or below its siblings, the classes with the same parent",
  "exclusive-siblings": "the rows labelled with exactly that class, against those labelled with exactly a sibling",
  parent: "the rows at or below the class, against the other rows at or below its parent",
};

interface Standing {
  policy: string;
  value: number | null;
  /** Beside the one with the highest value, which is `same` itself, as are those that pick the same rows. */
  verdict: "same" | "tied" | "worse";
}

/** The highest first. */
function standings(comparison: Comparison): Standing[] {
  const { best, identical } = comparison;
  const same = identical.find((names) => names.includes(best)) ?? [best];
  const worse = comparison.worse();
  return comparison.differences().rows.map(({ classifier: policy, value }) => {
    return { policy, value, verdict: same.includes(policy) ? "same" : worse.has(policy) ? "worse" : "tied" };
  });
}

export function policyAnswer(comparison: Comparison): Part[] {
  const all = standings(comparison);
  const named = (...verdicts: string[]): string[] =>
    all.filter(({ verdict }) => verdicts.includes(verdict)).map(({ policy }) => policy);
  const [[best, ...twins], tied, worse] = [named("same"), named("tied"), named("worse")];
  const [highest, lowest] = [all[0], all.at(-1)!].map(({ value }) => decimal(value));
  const { title } = measureNamed(comparison.measure);
  const range = highest === lowest ? `is ${highest}` : `runs from ${lowest} to ${highest}`;
  return [
    "A policy is a rule for which rows teach each class.",
    worse.length === 0
      ? say`None is shown to be better than the others${tied.length === 0 && ", since on this data they all pick the same rows"}.`
      : tied.length > 0
        ? say`No single one is shown to be best: ${series(named("same", "tied"))} are within chance of the highest
          score, while ${series(worse)} ${worse.length > 1 ? "are" : "is"} worse.`
        : say`The best is ${best}${twins.length > 0 && say`, along with ${series(twins)}, which on this data ${twins.length > 1 ? "pick" : "picks"} the same rows`}.
          The ${worse.length > 1 ? "others are" : "other is"} worse by more than chance explains.`,
    `With the same plain linear model under each policy, ${title} ${range}.`,
  ];
}

export function policyEvidence({ comparison }: Facts): Block[] {
  const all = standings(comparison);
  const { title } = measureNamed(comparison.measure);
  const isClear = all.some(({ verdict }) => verdict === "worse") && all.every(({ verdict }) => verdict !== "tied");
  const words = { same: isClear ? "best" : "highest score", tied: "not shown to be worse", worse: "worse" };
  const rows = all.map(({ policy, value, verdict }): Row => ({ policy, [title]: value, verdict: words[verdict] }));
  const twins = comparison.identical.map((names) => say`${series(names)} pick the same rows`.text);
  const has = (policy: string): boolean => policy in comparison.reports;
  return [
    paragraph(
      say`One way to predict a hierarchy is to train a yes-or-no model for every class. The policy says which rows are
        that model's examples for and against:`,
    ),
    bullets(Object.entries(RULES).map(([policy, rule]) => has(policy) && say`${strong(policy)}: ${rule}.`)),
    has("exclusive") &&
      paragraph(
        say`Under the first two, a broad class that is no row's exact label has no model of its own, however many rows
          lie below it. Its score is the sum of the scores of the classes below it.`,
      ),
    new Table(rows, {
      title: `The policies on ${comparison.description}`,
      columns: ["policy", { name: title, digits: 3 }, "verdict"],
      note:
        "A policy is called worse only if chance is unlikely to explain its gap to the highest score " +
        "(p below 0.05, with Holm's correction for making several comparisons)." +
        (twins.length > 0 ? ` On this data, ${twins.join("; ")}.` : ""),
    }),
  ];
}
