import { Displayable, type MimeBundle } from "../../basics/displayable";
import type { Row } from "../../basics/row";
import { counted, quoted } from "../../basics/wording";
import type { Dataset } from "../../data/dataset";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import type { Labels } from "../../hierarchy/labels";
import { describeShape } from "../../hierarchy/outline";
import type { Scores } from "../../hierarchy/scores";
import type { Cases } from "../../measures/cases";
import { measureNamed } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { canResample } from "../../measures/scores/pooled";
import { Table } from "../../tables/table";
import { levelTable, nodeTable, type LevelRow, type NodeRow } from "./breakdown";
import { exampleTable, type ExampleRow } from "./examples";
import { intervalTable, type IntervalOptions, type IntervalRow } from "./intervals";
import { describeMethod, type Origin } from "./method";
import { lazySummary, type Summary } from "./summary";

const HEADLINES: readonly MeasureName[] = [
  "hierarchicalPrecision",
  "hierarchicalRecall",
  "hierarchicalF",
  "hLoss",
  "subsetAccuracy",
  "macroF1",
  "pooledAveragePrecision",
];

/** How some predictions did. Each measure and each table is computed when first read. */
export class Report extends Displayable {
  /** Every node of the truth and of the predictions. `truth`, `predicted` and `scores` are all over it. */
  readonly hierarchy: Hierarchy;
  /** The number of rows judged. */
  readonly size: number;
  /** The true labels of the judged rows. */
  readonly truth: Labels;
  /** Their predicted labels. */
  readonly predicted: Labels;
  /** Their scores, if there were any. */
  readonly scores: Scores | null;
  /** The ids that the measures and the tables leave out. */
  readonly ignored: readonly string[];
  /** The value of each measure, by name. */
  readonly summary: Summary;
  /** @internal */
  readonly cases: Cases;
  /** @internal */
  readonly origin: Origin;
  #nodes: Table<NodeRow> | undefined;
  #levels: Table<LevelRow> | undefined;
  #examples: Table<ExampleRow> | undefined;

  /** @internal The cases must hold predicted labels. */
  constructor(cases: Cases, origin: Origin) {
    super();
    this.hierarchy = cases.hierarchy;
    this.size = cases.size;
    this.truth = cases.truth;
    this.predicted = cases.predicted!;
    this.scores = cases.scores ?? null;
    this.ignored = cases.hierarchy.nodes.filter((_, node) => cases.isIgnored[node]);
    this.summary = lazySummary(cases);
    this.cases = cases;
    this.origin = origin;
  }

  /** A row for each node, with its measures. */
  get nodes(): Table<NodeRow> {
    return (this.#nodes ??= nodeTable(this.cases, this.origin));
  }

  /** The nodes of each depth, pooled. */
  get levels(): Table<LevelRow> {
    return (this.#levels ??= levelTable(this.cases, this.origin));
  }

  /** Each row's truth, prediction and measures. */
  get examples(): Table<ExampleRow> {
    return (this.#examples ??= exampleTable(this.cases, this.origin));
  }

  /** What was done, in words that a paper can use. */
  get method(): string {
    return describeMethod(this.cases, this.origin, this.ignored);
  }

  /** The summary with seeded bootstrap intervals. Where rows have groups, whole groups are resampled. */
  intervals(options: IntervalOptions = {}): Table<IntervalRow> {
    return intervalTable(this.cases, this.origin, options);
  }

  override toString(): string {
    return this.#headlines().toString();
  }

  /** @internal */
  override richForms(): MimeBundle {
    return this.#headlines().richForms();
  }

  #headlines(): Table {
    // Where the scores are too many to hold, that measure would score every row again just to print.
    const isQuick = !this.scores || canResample(this.cases);
    const rows = HEADLINES.filter((name) => isQuick || name !== "pooledAveragePrecision").map((name) => ({
      measure: measureNamed(name).title,
      value: this.summary[name],
    }));
    const ignoring = this.ignored.length > 0 ? `, ignoring ${counted(this.ignored.length, "node")}` : "";
    return new Table<Row>(
      rows.filter(({ value }) => value !== null),
      {
        columns: ["measure", { name: "value", digits: 3 }],
        title: `Report on ${counted(this.size, "row")} over ${describeShape(this.cases.graph)}${ignoring}`,
        note: "More in .summary, .nodes, .levels, .examples, .intervals() and .method.",
      },
    );
  }
}

export function checkReport(caller: string, value: unknown): void {
  if (!(value instanceof Report)) {
    throw new Error(`${caller} needs a Report, but got ${quoted(value)}. Make one with evaluate() or assess().`);
  }
}

/** @internal The training rows in place of the test rows would give a result that looks right and is not. */
export function checkSameRows({ truth, origin }: Report, { size, labels }: Dataset): void {
  const ids = (side: Labels, row: number): string => JSON.stringify(side.hierarchy.idsOf(side.specific.at(row)).sort());
  const stray = origin.rows.find((position, row) => position >= size || ids(labels, position) !== ids(truth, row));
  if (stray === undefined) return;
  throw new Error(
    `This is not the data that the report judged: ${stray >= size ? `it has no row ${stray}` : `row ${stray} has another label`}. ` +
      "Give the test set, or for a report over folds the data that was compared.",
  );
}

/** @internal */
export function checkScoredReport(caller: string, report: Report): void {
  checkReport(caller, report);
  if (!report.scores) {
    throw new Error(`${caller} needs scores, but this report has none. Pass them to assess, as in { scores }.`);
  }
}
