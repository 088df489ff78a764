// Where the model fails. A large class makes many mistakes at a high F1, so the costliest and the weakest both count.
import type { Row } from "../../../basics/row";
import { counted, grouped } from "../../../basics/wording";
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
  const weak = weakest.nodes.slice(0, NAMED).map((node) => {
    const [support, given] = [values.support[node]!, values.predicted[node]!];
    const found = support - misses.count[node];
    const wrongly = given > found && `, and wrongly given to ${grouped(given - found)}`;
    return say`${link(node)} (found in ${grouped(found)} of its ${counted(support, "test row")}${wrongly})`;
  });
  const [truth, given, rows] = confusions[0] ?? [];
  return [
    say`The most mistakes begin at ${series(costly)}.`,
    weak.length > 0 && say`The weakest ${weak.length > 1 ? "classes are" : "class is"} ${series(weak)}.`,
    rows > 1 && say`The commonest confusion is ${link(truth)} taken for ${link(given)}, in ${counted(rows, "row")}.`,
  ];
}

export function failureEvidence({ mistakes, title, train, report }: Facts): Block[] {
  const { costliest, weakest, values, misses } = mistakes;
  if (costliest.length === 0) return [paragraph(NO_MISTAKE)];
  const trained = train.labels.over(report.hierarchy).closed.transposed(report.hierarchy.nodes.length);
  const table = (nodes: number[], heading: string): Block =>
    nodes.length > 0 &&
    new Table(
      nodes.map((node): Row => {
        const [other] = misses.confusedWith[node].filter(([other]) => other >= 0);
        return {
          class: title(node),
          mistakes: values.ownMistakes[node],
          F1: values.f1?.[node],
          "test rows": values.support[node],
          "training rows": trained.lengthOf(node),
          "most often taken for": other ? `${title(other[0])} (${grouped(other[1])})` : null,
        };
      }),
      {
        title: heading,
        columns: ["class", "mistakes", { name: "F1", digits: 2 }, "test rows", "training rows", "most often taken for"],
      },
    );
  return [
    paragraph(
      say`A mistake is counted at the class where the answer first leaves the true path, both for the class that was
        missed and for the one that was given instead. The costliest classes have the most of them, so mending these
        helps the total most. They are often large and broad, and may be right nearly every time.`,
    ),
    table(costliest, "The costliest classes"),
    paragraph(
      say`F1 is 1 for a class that is always found and never wrongly given, and 0 for one that is never found. The
        weakest classes have the lowest F1, however few their rows: these are the answers to trust least.`,
      weakest.leastSupport > 1 &&
        `Classes with fewer than ${weakest.leastSupport} test rows are passed over, as their F1 is mostly chance.`,
    ),
    table(weakest.nodes, "The weakest classes"),
  ];
}
