import { mean } from "../../basics/numbers";
import type { Row } from "../../basics/row";
import { MEASURES } from "../../measures/catalogue";
import { orNull } from "../../measures/statistic";
import { Table } from "../../tables/table";
import type { NodeRow } from "../evaluation/breakdown";
import type { Summary } from "../evaluation/summary";
import { foldValues, type DifferenceRow } from "./differences";
import { standardDeviation } from "./intervals";
import type { Result } from "./results";

/** A value of each measure, under its name. */
export interface ClassifierRow extends Summary {
  classifier: string;
}

export interface SummaryRow extends ClassifierRow, Pick<DifferenceRow, "difference" | "low" | "high"> {
  /** Of one fit, on average. Encoding the features is shared, and not counted. */
  fitSeconds: number;
  /** The nodes that were trained under another policy in some fold. */
  fellBack: number;
  /** An earlier classifier that had identical example sets, and whose fits served this one too. */
  sameAs: string | null;
}

export interface FoldRow extends ClassifierRow {
  /** From 1. Only with several repeats. */
  repeat?: number;
  /** From 1, in each repeat. */
  fold: number;
  /** Those tested. */
  rows: number;
  fitSeconds: number;
  fellBack: number;
}

export interface ClassifierNodeRow extends NodeRow {
  classifier: string;
  /** The folds in which the node was trained under another policy. */
  fellBack: number;
}

/** @internal */
export function summaryTable(results: readonly Result[], differences: readonly DifferenceRow[]): Table<SummaryRow> {
  const rows = results.map((result): SummaryRow => {
    const { difference, low, high } = differences.find(({ classifier }) => classifier === result.name)!;
    return {
      ...overFolds(result, mean),
      ...{ difference, low, high, fitSeconds: mean(result.folds.map(({ seconds }) => seconds)) },
      ...{ fellBack: new Set(result.folds.flatMap(({ fellBack }) => fellBack)).size, sameAs: result.sameAs },
    };
  });
  return new Table(rows, { title: `Measures by classifier${results[0].folds.length > 1 ? ": means over folds" : ""}` });
}

/** @internal */
export function spreadTable(results: readonly Result[]): Table<ClassifierRow> {
  const rows = results.map((result) => overFolds(result, standardDeviation));
  return new Table(rows, { title: "Standard deviations over folds" });
}

/** @internal */
export function foldTable(results: readonly Result[]): Table<FoldRow> {
  const repeats = results[0].folds.at(-1)!.repeat + 1;
  const rows = results.flatMap(({ name, folds }) =>
    folds.map(({ repeat, rows, summary, seconds, fellBack }, i): FoldRow => {
      const place = { ...(repeats > 1 && { repeat: repeat + 1 }), fold: (i % (folds.length / repeats)) + 1 };
      return { classifier: name, ...place, rows, ...summary, fitSeconds: seconds, fellBack: fellBack.length };
    }),
  );
  return new Table(rows, { title: "Measures by fold" });
}

/** @internal */
export function nodeTable(results: readonly Result[]): Table<ClassifierNodeRow> {
  const rows = results.flatMap(({ name, report, folds }) => {
    const fellBack = folds.map((fold) => new Set(fold.fellBack));
    return report.nodes.rows.map((row): ClassifierNodeRow => {
      return { classifier: name, ...row, fellBack: fellBack.filter((ids) => ids.has(row.node)).length };
    });
  });
  const columns = ["classifier", ...results[0].report.nodes.columns, "fellBack"];
  // Reports over folds have no training counts.
  const filled = columns.filter((column) => rows.some((row: Row) => row[column] !== null));
  const shownAs = (kept: ClassifierNodeRow[]): Table => new Table<Row>(kept, { columns: filled });
  return new Table(rows, { columns, shownAs, title: "Measures by classifier and node" });
}

function overFolds(result: Result, reduce: (values: number[]) => number): ClassifierRow {
  const values = MEASURES.map((measure) => [measure.name, orNull(reduce(foldValues(result, measure)))]);
  return { classifier: result.name, ...Object.fromEntries(values) };
}
