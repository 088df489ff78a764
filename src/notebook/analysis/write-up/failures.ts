// Where the model fails. A large class makes many mistakes at a high F1, so the costliest and the weakest both count.
import type { Row } from "../../../basics/row";
import { counted, grouped } from "../../../basics/wording";
import { NO_NODE } from "../../../explorer/snapshot";
import { Table } from "../../../tables/table";
import type { Facts } from "./facts";
import { paragraph, say, series, type Block, type Part } from "./prose";

const NAMED = 2;
const NO_MISTAKE = "No test row was answered wrongly.";

export function failureAnswer({ mistakes, link }: Facts): Part[] {
  const { costliest, weakest, confusions, values, misses } = mistakes;
  if (costliest.length === 0) return [NO_MISTAKE];
  const costly = costliest
    .slice(0, NAMED)
    .map((node) => say`${link(node)} (${counted(values.ownMistakes[node]!, "row")})`);
  const [weak] = weakest.nodes;
  const found = values.support[weak]! - misses.count[weak];
  const wrongly = values.predicted[weak]! - found;
  const [truth, given, rows] = confusions[0] ?? [];
  return [
    say`The most mistakes begin at ${series(costly)}.`,
    weak !== undefined &&
      say`The weakest class is ${link(weak)}. It is found in ${grouped(found)} of its
        ${counted(values.support[weak]!, "test row")}${wrongly > 0 && `, and wrongly given to ${counted(wrongly, "other")}`}.`,
    rows > 1 && say`The commonest confusion is ${link(truth)} taken for ${link(given)}, in ${counted(rows, "row")}.`,
  ];
}

export function failureEvidence({ mistakes, title, train, report }: Facts): Block[] {
  const { costliest, weakest, values, misses } = mistakes;
  if (costliest.length === 0) return [paragraph(NO_MISTAKE)];
  const trained = train.labels.over(report.hierarchy).closed.itemCounts(report.hierarchy.nodes.length);
  const table = (nodes: number[], heading: string, column: string, count: (node: number) => number | null): Block =>
    nodes.length > 0 &&
    new Table(
      nodes.map((node): Row => {
        const [other] = misses.confusedWith[node].find(([other]) => other !== NO_NODE) ?? [];
        const takenFor = other === undefined ? null : title(other);
        return { class: title(node), [column]: count(node), F1: values.f1?.[node], "most often taken for": takenFor };
      }),
      { title: heading, columns: ["class", column, { name: "F1", digits: 2 }, "most often taken for"] },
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
