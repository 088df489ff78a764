import type { Row } from "../../basics/row";
import { specificSets, type Cases } from "../../measures/cases";
import { MEASURES, statisticOf } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { chargedNodes } from "../../measures/sets/h-loss";
import { orNull } from "../../measures/statistic";
import { Table } from "../../tables/table";
import type { Origin } from "./method";

const POOLED_ONLY = ["macroF1", "pooledAveragePrecision", "calibrationError"] as const;
type RowMeasure = Exclude<MeasureName, (typeof POOLED_ONLY)[number]>;

/** One row, with its own value of each measure that has one. Null where that is undefined or needs scores. */
export interface ExampleRow extends Record<RowMeasure, number | null> {
  /** Its position in the data that was given, counted from 0. */
  row: number;
  /** The most specific ids. */
  truth: string[];
  predicted: string[];
  /** The ids that H-loss charges. */
  charged: string[];
}

export function exampleTable(cases: Cases, { rows: positions }: Origin): Table<ExampleRow> {
  const { hierarchy } = cases;
  const { truth, predicted } = cases.once(specificSets);
  const charged = cases.once(chargedNodes);
  const measures = MEASURES.filter(({ name }) => !POOLED_ONLY.some((pooled) => pooled === name)).map((measure) => ({
    name: measure.name as RowMeasure,
    values: statisticOf(cases, measure)?.byRow ?? null,
  }));
  // Copies of one full row share a layout, which rows that grow key by key would not.
  const blank = Object.fromEntries(
    ["row", "truth", "predicted", "charged", ...measures.map(({ name }) => name)].map((column) => [column, null]),
  ) as unknown as ExampleRow;
  const rows = Array.from(positions, (position, row) => {
    const example = { ...blank };
    example.row = position;
    example.truth = hierarchy.idsOf(truth.at(row));
    example.predicted = hierarchy.idsOf(predicted.at(row));
    example.charged = hierarchy.idsOf(charged.at(row));
    for (const { name, values } of measures) if (values) example[name] = orNull(values[row]);
    return example;
  });
  const columns = Object.keys(blank);
  const shown = columns.filter((column) => measures.every(({ name, values }) => name !== column || values));
  return new Table(rows, {
    columns,
    title: "Measures by row",
    shownAs: (kept) => new Table<Row>(kept, { columns: shown }),
  });
}
