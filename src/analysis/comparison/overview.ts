import type { Row } from "../../basics/row";
import { counted } from "../../basics/wording";
import { measureNamed } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import type { TableColumn } from "../../tables/column";
import { Table } from "../../tables/table";
import type { DifferenceRow, TestRow } from "./differences";
import type { Result } from "./results";
import type { ClassifierRow, SummaryRow } from "./tables";

export const HEADLINE_MEASURES: readonly MeasureName[] = ["hierarchicalF", "hLoss", "macroF1"];
const MOST_SETS = 3;
const MORE = "More in .summary, .spread, .folds, .nodes, .reports, .differences(), .tests() and .table().";

/** What the overview and the table for a paper read of a comparison. */
export interface Compared {
  measure: MeasureName;
  description: string;
  results: readonly Result[];
  summary: Table<SummaryRow>;
  spread: Table<ClassifierRow>;
  identical: string[][];
  differences(): Table<DifferenceRow>;
  tests(): Table<TestRow>;
}

/** What a comparison shows of itself: a few columns, the best first. */
export function overview(comparison: Compared, title: string = "Comparison", lastNote: string = MORE): Table {
  const { measure, summary, spread, identical, results } = comparison;
  const tests = comparison.tests().rows;
  const rows = comparison.differences().rows.map((row, place): Row => {
    const at = results.findIndex(({ name }) => name === row.classifier);
    const versusBest = differenceText(row, place === 0);
    return { ...summary.rows[at], spread: spread.rows[at][measure], versusBest, pHolm: tests[place - 1]?.pHolm };
  });
  const column = (name: MeasureName): TableColumn => ({ name, heading: measureNamed(name).title, digits: 3 });
  const columns = [
    "classifier",
    column(measure),
    ...(results[0].folds.length > 1 ? [{ name: "spread", heading: "SD", digits: 3 }] : []),
    { name: "versusBest", heading: "from the best (95%)" },
    { name: "pHolm", heading: "p (Holm)", digits: 3 },
    ...HEADLINE_MEASURES.filter((name) => name !== measure).map(column),
    { name: "fitSeconds", heading: "fit (s)", digits: 2, show: (row: Row) => Number(row.fitSeconds.toFixed(2)) },
    { name: "fellBack", heading: "fell back" },
  ];
  const notes = [
    identical.length > 0 && `Identical example sets on this data, so fitted once: ${identicalText(identical)}.`,
    !results[0].report.scores && "The reports hold no scores, as there were too many to keep.",
    lastNote,
  ];
  return new Table(rows, {
    columns,
    title: `${title} on ${comparison.description}`,
    note: notes.filter(Boolean).join(" "),
  });
}

/** "a = b; c = d". The names of a grid have signs of their own, so they are quoted. */
export function identicalText(sets: readonly string[][]): string {
  const shown = sets.slice(0, MOST_SETS).map((names) => names.map((name) => (/[=;]/.test(name) ? `“${name}”` : name)));
  const rest = sets.length > MOST_SETS ? [`and ${counted(sets.length - MOST_SETS, "more set")}`] : [];
  return [...shown.map((names) => names.join(" = ")), ...rest].join("; ");
}

/** "−0.012 (−0.020 to −0.004)". */
export function differenceText({ difference, low, high }: DifferenceRow, isBest: boolean): string | null {
  if (difference === null) return null;
  if (isBest) return "best";
  if (low === 0 && high === 0) return "equal";
  return signed(difference) + (low === null ? "" : ` (${signed(low)} to ${signed(high!)})`);
}

/** "+0.012". A small number keeps a digit, so that it is never taken for zero. */
function signed(value: number): string {
  const size = Math.abs(value);
  return value === 0 ? "0" : (value < 0 ? "−" : "+") + (size < 0.0005 ? size.toPrecision(1) : size.toFixed(3));
}
