import { refuseOptions } from "../../basics/checks";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import { quoted } from "../../basics/wording";
import { atOnce } from "../../basics/work";
import { measureNamed } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { Table } from "../../tables/table";
import type { Report } from "../evaluation/report";
import type { Design } from "./design";
import { differenceRows, type DifferenceRow } from "./differences";
import { overview } from "./overview";
import type { Result } from "./results";
import {
  foldTable,
  nodeTable,
  spreadTable,
  summaryTable,
  type ClassifierNodeRow,
  type ClassifierRow,
  type FoldRow,
  type SummaryRow,
} from "./tables";

/** How some classifiers did on the same rows. Its tables keep the order in which they were given. */
export class Comparison extends Displayable {
  /** The one that picks the best, and that the summary's differences are in. */
  readonly measure: MeasureName;
  /** A name. Of equals, the first. */
  readonly best: string;
  /** Each measure's mean over the folds, the difference from the best, the fit time and the nodes that fell back. */
  readonly summary: Table<SummaryRow>;
  /** Each measure's standard deviation over the folds. Null with a given test set. */
  readonly spread: Table<ClassifierRow>;
  readonly folds: Table<FoldRow>;
  /** By name. Over folds, each row is judged by the model that did not train on it. */
  readonly reports: Record<string, Report>;
  /** Sets of classifiers that had identical example sets, learner and features, and so were fitted once. */
  readonly identical: string[][];
  /** @internal */
  readonly results: readonly Result[];
  /** @internal "5 folds of 3,900 rows, seed 1". */
  readonly description: string;
  /** @internal How the intervals were made, to follow "the 95% interval is". */
  readonly intervalMethod: string;
  readonly #seed: number;
  readonly #differences: Map<MeasureName, DifferenceRow[]>;
  #nodes: Table<ClassifierNodeRow> | undefined;

  /** @internal */
  constructor({ measure, seed, description }: Design, results: readonly Result[], differences: DifferenceRow[]) {
    super();
    const [{ folds, report }] = results;
    this.results = results;
    this.description = description;
    this.intervalMethod =
      folds.length > 1
        ? "paired by fold, with Nadeau and Bengio's correction"
        : `a paired jackknife over the test ${report.origin.groups ? "groups" : "rows"}`;
    this.#seed = seed;
    this.measure = measure.name;
    this.#differences = new Map([[measure.name, differences]]);
    this.best = differences[0].classifier;
    this.summary = summaryTable(results, differences);
    this.spread = spreadTable(results);
    this.folds = foldTable(results);
    this.reports = Object.fromEntries(results.map(({ name, report }) => [name, report]));
    this.identical = results
      .map(({ name }) => [name, ...results.filter(({ sameAs }) => sameAs === name).map((twin) => twin.name)])
      .filter((names) => names.length > 1);
  }

  /** Every report's table of nodes, in one. */
  get nodes(): Table<ClassifierNodeRow> {
    return (this.#nodes ??= nodeTable(this.results));
  }

  /** Paired differences from whichever is best by this measure, with 95% intervals. The best comes first. */
  differences(name: MeasureName | (string & {}) = this.measure): Table<DifferenceRow> {
    refuseOptions("differences", arguments[1]);
    const measure = measureNamed(name);
    if (!this.#differences.has(measure.name)) {
      this.#differences.set(measure.name, atOnce(differenceRows(this.results, measure, this.#seed)));
    }
    return new Table(this.#differences.get(measure.name)!, {
      title: `Differences from the best ${measure.title}`,
      note: `The 95% interval is ${this.intervalMethod}.`,
    });
  }

  override toString(): string {
    return overview(this).toString();
  }

  /** @internal */
  override richForms(): MimeBundle {
    return overview(this).richForms();
  }
}

/** @internal */
export function checkComparison(caller: string, value: unknown): void {
  if (!(value instanceof Comparison)) {
    throw new Error(`${caller} needs a Comparison, such as \`await comparePolicies(data)\`, but got ${quoted(value)}.`);
  }
}
