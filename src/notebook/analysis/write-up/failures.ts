// Where the model fails. A large class makes many mistakes at a high F1, so the costliest and the weakest both count.
import { sum } from "../../../basics/numbers";
import type { Row } from "../../../basics/row";
import { counted, grouped } from "../../../basics/wording";
import { NO_NODE } from "../../../explorer/snapshot";
import { Table } from "../../../tables/table";
import type { Facts } from "./facts";
import { paragraph, say, series, type Block, type Part } from "./prose";

const NAMED = 2;
const NO_MISTAKE = "No test row was answered wrongly.";

export function failureAnswer({ mistakes, link, report }: Facts): Part[] {
  const { costliest, weakest, confusions, values, misses } = mistakes;
  if (costliest.length === 0) return [NO_MISTAKE];
  const costly = costliest
    .slice(0, NAMED)
    .map((node) => say`${link(node)} (${counted(values.ownMistakes[node]!, "row")})`);
  const [weak] = weakest.nodes;
  const found = values.support[weak]! - misses.count[weak];
  const wrongly = values.predicted[weak]! - found;
  const [truth, given, rows] = confusions[0] ?? [];
  const isRare = (node: number): boolean => values.support[node]! > 0 && values.support[node]! < weakest.leastSupport;
  const rare = [...new Set(report.truth.specific.items)].filter(isRare);
  const lost = rare.filter((node) => values.f1[node] === 0).sort((a, b) => values.support[b]! - values.support[a]!);
  const among =
    rare.length > 0
      ? `Of the classes with ${weakest.leastSupport} or more test rows, the weakest`
      : "The weakest class";
  return [
    say`The most mistakes begin at ${series(costly)}.`,
    weak !== undefined &&
      say`${among} is ${link(weak)}. It is found in ${grouped(found)} of its
        ${counted(values.support[weak]!, "test row")}${wrongly > 0 && `, and wrongly given to ${counted(wrongly, "other")}`}.`,
    lost.length > 0 &&
      say`${counted(lost.length, "class", "classes")} with fewer than ${String(weakest.leastSupport)} test rows
        ${lost.length > 1 ? "are" : "is"} never found${lost.length > NAMED ? ", such as" : ":"}
        ${series(lost.slice(0, NAMED).map(link))}.`,
    rows > 1 && say`The commonest confusion is ${link(truth)} taken for ${link(given)}, in ${counted(rows, "row")}.`,
  ];
}

export function failureEvidence({ mistakes, title, train, report }: Facts): Block[] {
  const { costliest, weakest, values, misses, falseAlarms } = mistakes;
  if (costliest.length === 0) return [paragraph(NO_MISTAKE)];
  const trained = train.labels.over(report.hierarchy).closed.itemCounts(report.hierarchy.nodes.length);
  const table = (nodes: number[], heading: string, column: string, count: (node: number) => number | null): Block =>
    nodes.length > 0 &&
    new Table(
      nodes.map((node): Row => {
        // A large class may never be missed, and yet be given to many rows of another.
        const tallies = [...misses.confusedWith[node], ...falseAlarms.confusedWith[node]];
        const rowsWith = (other: number): number => sum(tallies.map(([each, rows]) => (each === other ? rows : 0)));
        const others = tallies.map(([other]) => other).filter((other) => other !== NO_NODE);
        const [other] = others.sort((a, b) => rowsWith(b) - rowsWith(a));
        const rival = other === undefined ? null : title(other);
        return { class: title(node), [column]: count(node), F1: values.f1?.[node], "most confused with": rival };
      }),
      { title: heading, columns: ["class", column, { name: "F1", digits: 2 }, "most confused with"] },
    );
  return [
    paragraph(
      say`A mistake is counted at the class where the answer first leaves the true path, both for the class that was
        missed and for the one that was given instead. The costliest classes have the most of them, so mending these
        helps the total most. They are often large and broad, and may still have a high F1. That is 1 for a class that
        is always found and never wrongly given, and 0 for one that is never found.`,
    ),
    table(costliest, "The costliest classes", "mistakes", (node) => values.ownMistakes[node]),
    paragraph(
      say`The weakest classes have the lowest F1. They may cost the total little, but they are the ones to trust least.`,
      weakest.leastSupport > 1 &&
        `Classes with fewer than ${weakest.leastSupport} test rows are passed over, as their F1 is mostly chance.`,
    ),
    table(weakest.nodes, "The weakest classes", "training rows", (node) => trained[node]),
  ];
}
