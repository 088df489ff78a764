import { evaluate, type Report } from "../../analysis";
import type { Row } from "../../basics/row";
import { withoutWarnings } from "../../basics/warn";
import { counted } from "../../basics/wording";
import type { Dataset } from "../../data";
import { measureNamed } from "../../measures/catalogue";
import { Table } from "../../tables/table";
import { labelFrequencies } from "../../training";

const MEASURES = ["subsetAccuracy", "hierarchicalF", "hierarchicalPrecision", "hierarchicalRecall"] as const;

/** How a model does that ignores the features. Its warnings would only repeat the real model's. */
export function baselineOf(train: Dataset, test: Dataset): Promise<Report> {
  return withoutWarnings(async () => evaluate(await labelFrequencies().fit(train), test));
}

/** The model's result, with its interval, beside the baseline's. */
export function resultTable(report: Report, baseline: Report): Table {
  const { groups } = report.origin;
  const canResample = (groups ? new Set(groups).size : report.size) > 1;
  const intervals = canResample ? report.intervals({ measures: MEASURES }).rows : [];
  const rows = MEASURES.map((name, i): Row => {
    const { low, high } = intervals[i] ?? {};
    return {
      measure: name === "subsetAccuracy" ? "exactly right" : measureNamed(name).title,
      model: report.summary[name],
      interval: low == null ? null : `${low.toFixed(3)} to ${high!.toFixed(3)}`,
      baseline: baseline.summary[name],
    };
  });
  return new Table(rows, {
    title: `Result on ${counted(report.size, "test row")}, which took no part in choosing or training the model`,
    columns: [
      "measure",
      { name: "model", digits: 3 },
      { name: "interval", heading: "95% interval" },
      { name: "baseline", digits: 3 },
    ],
    note: "The baseline gives every row the same answer, from how common each class is.",
  });
}
