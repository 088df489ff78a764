// What was learnt from, what may mislead, and which labels look wrong.
import type { Finding } from "../../../analysis/diagnosis/finding";
import type { Row } from "../../../basics/row";
import { counted, grouped, listed, quoted } from "../../../basics/wording";
import type { Suspect } from "../../../coding/suspects";
import { nodesIn } from "../../../explorer/take-snapshot";
import { Table } from "../../../tables/table";
import type { Facts } from "./facts";
import { bullets, paragraph, say, series, type Block } from "./prose";

const FEW_ROWS = 10;
/** Another label is nine times as likely as the given one. */
export const DOUBTFUL = 0.9;
const MOST_DOUBTED = 15;
const ROLES = {
  text: "as free text",
  numeric: "as numbers",
  categorical: "as categories",
  vector: "as lists of numbers",
};

/** What `diagnose` found, without its advice on options. The other kinds concern one policy only. */
const CAUTIONS: Partial<Record<Finding["finding"], (count: string) => string>> = {
  "no label": (count) => `Rows without a label, which were left out of training: ${count}.`,
  "no positives": (count) => `Classes without a training row, of which the model has seen no example: ${count}.`,
  "conflicting labels": (count) =>
    `Training rows that have a twin with another label: ${count}. No model can tell such rows apart, which limits every score here.`,
  "shared rows": (count) =>
    `Test rows that look exactly like a training row: ${count}. If they are copies, the test flatters the model.`,
  "shared groups": (count) =>
    `Test rows from a group that training has too: ${count}. The model may do worse on new groups.`,
  "unseen classes": (count) => `Classes that have test rows but no training row: ${count}.`,
  "only children": (count) =>
    `Classes that are alone under their parent: ${count}. They mostly repeat its answer, which hierarchical F then counts twice.`,
};

/** "12 of the 150 labels in use have fewer than 10 training rows". */
export function scarceClasses({ train, report: { hierarchy, truth } }: Facts): string | false {
  const labels = train.labels.over(hierarchy);
  const rows = labels.closed.itemCounts(hierarchy.nodes.length);
  const used = [...new Set([...labels.specific.items, ...truth.specific.items])];
  const scarce = used.filter((node) => rows[node] < FEW_ROWS).length;
  const some = scarce === used.length ? "every label" : `${grouped(scarce)} of the ${counted(used.length, "label")}`;
  const have = scarce > 1 && scarce < used.length ? "have" : "has";
  return scarce > 0 && `${some} in use ${have} fewer than ${FEW_ROWS} training rows`;
}

function doubtedRows({ suspects }: Facts): Suspect[] {
  return suspects?.rows.filter(({ doubt, level }) => doubt >= DOUBTFUL && level !== null) ?? [];
}

export function doubtAdvice(facts: Facts): string | false {
  const { length } = doubtedRows(facts);
  // A row that is only hard is doubted too, so the whole count is no measure of the work that is worth doing.
  return length > MOST_DOUBTED
    ? `Check the ${MOST_DOUBTED} most doubtful labels, at the end of the page. If most are right, the rows are only hard. ` +
        `Otherwise go on through the ${grouped(length)} under “Suspect labels”.`
    : length > 0 && `Check the ${counted(length, "doubtful label")} listed at the end of the page.`;
}

export function dataEvidence(facts: Facts): Block[] {
  const { train, report, findings, remarks = [], suspects, title } = facts;
  const { graph } = train.hierarchy;
  const read = Object.entries(ROLES).flatMap(([role, words]) => {
    const names = train.parts.features.filter((feature) => feature.role === role).map(({ name }) => quoted(name));
    return names.length > 0 ? `${listed(names, 5)} ${words}` : [];
  });
  // Names may hold commas, so a dot stands between them, as in the explorer.
  const named = (label: string): string => nodesIn(label, report.hierarchy)?.map(title).join(" · ") ?? label;
  const doubted = doubtedRows(facts)
    .slice(0, MOST_DOUBTED)
    .map(({ row, text, given, suggested }): Row => {
      return { row, ...(text !== undefined && { text }), label: named(given), "likelier label": named(suggested) };
    });
  return [
    paragraph(
      say`There are ${counted(train.labelledRows().length, "training row")} and ${counted(report.size, "test row")}, and
        ${counted(graph.size, "class", "classes")} on ${counted(graph.height, "level")}. The model reads ${series(read)}.`,
    ),
    bullets([...remarks, ...findings.map(({ finding, count }) => CAUTIONS[finding]?.(grouped(count)))]),
    suspects &&
      paragraph(
        "Every row was also shown to a simple model that had not learnt from it.",
        doubted.length > 0
          ? say`These are the rows whose label it doubted most. The model may be the one that is wrong, so let a person
            decide. Rows are numbered in the order of the data, and the first is row 0.`
          : "It found no label that is very likely to be wrong.",
      ),
    doubted.length > 0 && new Table(doubted, { title: "Doubtful labels" }),
  ];
}
