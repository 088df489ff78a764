import { checkOptions, refuseOptions } from "../../basics/checks";
import { cached } from "../../basics/collections";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import { nearestHint } from "../../basics/spelling";
import { quoted } from "../../basics/wording";
import { atOnce } from "../../basics/work";
import { measureNamed, type Measure } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { AFTER_ITS_FILE } from "../../tables/grid";
import { Table } from "../../tables/table";
import type { Report } from "../evaluation/report";
import type { Design } from "./design";
import { Pairing, type DifferenceRow, type TestRow } from "./differences";
import { ALPHA } from "./intervals";
import { overview } from "./overview";
import { paperTable, type PaperTableOptions } from "./paper-table";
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
  /** A row for each classifier and fold. */
  readonly folds: Table<FoldRow>;
  /** By name. Over folds, each row is judged by the model that did not train on it, in the first repeat. */
  readonly reports: Record<string, Report>;
  /** Sets of classifiers that had identical example sets, learner and features, and so were fitted once. */
  readonly identical: string[][];
  /** @internal */
  readonly results: readonly Result[];
  /** @internal "5 folds of 3,900 rows, seed 1". */
  readonly description: string;
  /** @internal How the intervals were made, to follow "the 95% interval is". */
  readonly intervalMethod: string;
  /** @internal The name of the test that goes with those intervals. */
  readonly testMethod: string;
  readonly #design: Pick<Design, "seed" | "repeats">;
  readonly #pairings: Map<MeasureName, Pairing>;
  #nodes: Table<ClassifierNodeRow> | undefined;

  /** @internal */
  constructor({ measure, seed, repeats, description }: Design, results: readonly Result[], pairing: Pairing) {
    super();
    const [{ folds, report }] = results;
    this.results = results;
    this.description = description;
    this.intervalMethod =
      folds.length > 1
        ? "paired by fold, with Nadeau and Bengio's correction"
        : `a paired jackknife over the test ${report.origin.groups ? "groups" : "rows"}`;
    this.testMethod = folds.length > 1 ? "Nadeau and Bengio's corrected t-test" : this.intervalMethod;
    this.#design = { seed, repeats };
    this.measure = measure.name;
    this.#pairings = new Map([[measure.name, pairing]]);
    const differences = pairing.differences();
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
    return new Table(this.#pairing(measure).differences(), {
      title: `Differences from the best ${measure.title}`,
      note: `The 95% interval is ${this.intervalMethod}.`,
    });
  }

  /**
   * Tests each other classifier against the best by the measure, or against the one named. Over folds it is the
   * corrected t-test, and on a test set the paired jackknife. Two classifiers differ if `pHolm` is below 0.05.
   */
  tests(
    options: {
      /** The comparison's own by default. */
      measure?: MeasureName | (string & {});
      /** The classifier to test the others against, the best by default. */
      against?: string;
    } = {},
  ): Table<TestRow> {
    checkOptions("tests", options, ["measure", "against"]);
    const measure = measureNamed(options.measure ?? this.measure);
    const pairing = this.#pairing(measure);
    const { against = pairing.differences()[0].classifier } = options;
    const names = this.results.map(({ name }) => name);
    if (!names.includes(against)) {
      throw new Error(`The comparison has no classifier ${quoted(against)}.${nearestHint(String(against), names)}`);
    }
    return new Table(pairing.tests(against), {
      columns: [
        "classifier",
        { name: "difference", digits: 3 },
        { name: "p", digits: 3 },
        { name: "pHolm", heading: "p (Holm)", digits: 3 },
      ],
      label: AFTER_ITS_FILE,
      title: `Tests of ${measure.title} against ${against}, on ${this.description}`,
      note: `Two-sided, by ${this.testMethod}; ${measure.better} is better. Two differ if Holm's p is below ${ALPHA}.`,
    });
  }

  /** For a paper: mean ± SD of a few measures, the best in bold. Saved as .tex, it fits one column of two. */
  table(options: PaperTableOptions = {}): Table {
    return paperTable(this, options);
  }

  /** @internal The classifiers that `tests` shows to be worse than the best. Whatever says "worse" asks this. */
  worse(measure: MeasureName = this.measure): Set<string> {
    return new Set(
      this.tests({ measure }).rows.flatMap(({ classifier, pHolm }) => (pHolm < ALPHA ? [classifier] : [])),
    );
  }

  #pairing(measure: Measure): Pairing {
    return cached(this.#pairings, measure.name, () => atOnce(Pairing.of(this.results, measure, this.#design)));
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
