import { assess, type Report } from "../../analysis";
import type { Row } from "../../basics/row";
import { withoutWarnings } from "../../basics/warn";
import { counted } from "../../basics/wording";
import type { Dataset } from "../../data";
import { unitCount } from "../../data/groups";
import { decoders } from "../../decoders";
import type { Labels } from "../../hierarchy/labels";
import { measureNamed } from "../../measures/catalogue";
import { Table } from "../../tables/table";
import { labelFrequencies } from "../../training";

const MEASURES = ["subsetAccuracy", "hierarchicalF", "hierarchicalPrecision", "hierarchicalRecall"] as const;

/** A model's measures on the test rows, each with its 95% interval and the baseline's value. */
export type Result = Record<
  (typeof MEASURES)[number],
  { value: number | null; low: number | null; high: number | null; baseline: number | null }
>;

/** The baseline ignores the features. Its warnings would only repeat the model's. */
export function resultOf(report: Report, train: Dataset): Promise<Result> {
  return withoutWarnings(async () => {
    const blind = await labelFrequencies().fit(train);
    const always = (labels: Labels, row: number): Report["summary"] =>
      assess(report.truth, labels.take(new Int32Array(report.size).fill(row))).summary;
    // The best answer by hierarchical F hedges, and is seldom exactly right. The commonest label is the fair rival there.
    const usual = always(blind.predict(train.take([0]), { decoder: decoders.bestF() }), 0);
    const commonest = always(train.labels, commonestRow(train.labels));
    const canResample = unitCount(report.size, report.origin.groups) > 1;
    const intervals = canResample ? report.intervals({ measures: MEASURES }).rows : [];
    const entries = MEASURES.map((name, i) => {
      const { low = null, high = null } = intervals[i] ?? {};
      const baseline = (name === "subsetAccuracy" ? commonest : usual)[name];
      return [name, { value: report.summary[name], low, high, baseline }];
    });
    return Object.fromEntries(entries);
  });
}

/** A row that has the commonest label, or set of labels. */
function commonestRow(labels: Labels): number {
  const counts = new Map<string, number>();
  let best = { row: 0, count: 0 };
  for (const row of labels.labelledRows()) {
    const key = labels.specific.at(row).join();
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > best.count) best = { row, count };
  }
  return best.row;
}

export function resultTable(result: Result, rows: number): Table {
  const lines = MEASURES.map((name): Row => {
    const { value, low, high, baseline } = result[name];
    return {
      measure: name === "subsetAccuracy" ? "exactly right" : measureNamed(name).title,
      model: value,
      // Resampling rows that are all alike gives no range, which would read as certainty.
      "95% interval": low === null || low === high ? null : `${low.toFixed(3)} to ${high!.toFixed(3)}`,
      baseline,
    };
  });
  return new Table(lines, {
    title: `Result on ${counted(rows, "test row")}, which took no part in choosing or training the model`,
    columns: ["measure", { name: "model", digits: 3 }, "95% interval", { name: "baseline", digits: 3 }],
    note: "The baseline gives every row the same answer, the best that the classes' frequencies suggest for the measure.",
  });
}
