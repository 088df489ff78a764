import { inspect } from "node:util";
import { atPlace } from "../../basics/at-place";
import { isObject, checkOptions } from "../../basics/checks";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import type { Row } from "../../basics/row";
import { warn } from "../../basics/warn";
import { grouped, quoted } from "../../basics/wording";
import type { Dataset } from "../../data/dataset";
import { withSession } from "../../runners/session";
import type { Table } from "../../tables/table";
import type { Classifier } from "../../training/classifier";
import type { Model } from "../../training/model";
import { TrainingData, trainableRows } from "../../training/training-data";
import { compareIn, entrant } from "./compare";
import type { Comparison } from "./comparison";
import { COMPARE_OPTIONS, designOf, type CompareOptions } from "./design";
import { overview } from "./overview";

const MOST_POINTS = 1000;

/** The result of `gridSearch`: the winning values, their model, and the whole comparison. */
export class GridSearch<Values = Row> extends Displayable {
  /** The winning value of each option. */
  readonly best: Values;
  /** The winner, fitted again on all the data. A given test set is never trained on. */
  readonly model: Model;
  /** Of every combination, named as in "C = 10, policy = siblings". */
  readonly comparison: Comparison;

  /** @internal */
  constructor(best: Values, model: Model, comparison: Comparison) {
    super();
    this.best = best;
    this.model = model;
    this.comparison = comparison;
  }

  override toString(): string {
    return this.#overview().toString();
  }

  /** @internal */
  override richForms(): MimeBundle {
    return this.#overview().richForms();
  }

  #overview(): Table {
    const note = "The best is refitted as .model; having been picked on these rows, its figures lean high.";
    return overview(this.comparison, "Grid search", `${note} More in .best and .comparison.`);
  }
}

/** Compares the classifier that `make` gives for each combination of the grid's values, and refits the best. */
export async function gridSearch<Values extends Row>(
  data: Dataset,
  grid: { [Option in keyof Values]: readonly Values[Option][] },
  make: (values: Values) => Classifier,
  options: CompareOptions = {},
): Promise<GridSearch<Values>> {
  checkOptions("gridSearch", options, COMPARE_OPTIONS);
  if (typeof make !== "function") {
    throw new Error(
      "gridSearch takes the data, a grid, and a function from its values to a classifier, as in " +
        `gridSearch(data, { policy: ["siblings", "parent"] }, perNode), but the function is ${quoted(make)}.`,
    );
  }
  const points = gridPoints(grid);
  const entrants = points.map(({ name, values }) => {
    const classifier = atPlace(quoted(name), () => make({ ...values } as Values));
    return entrant(name, classifier);
  });

  // The caller may change its object while this waits.
  const settings = { ...options };
  const { comparison, sayWarnings, winner, refit } = await withSession(settings, async (session) => {
    const design = await designOf("gridSearch", data, settings, session);
    const refitShare = 1 / (1 + entrants.length * design.folds.length);
    const search = await session.share(1 - refitShare, "Search", (part) => compareIn(part, design, entrants));
    const winner = entrants.findIndex(({ name }) => name === search.comparison.best);
    const { classifier } = entrants[winner];
    const training = new TrainingData(trainableRows(data));
    const refit = await session.share(refitShare, "Refit", (part) => classifier.fitIn(part, training));
    return { ...search, winner, refit };
  });
  sayWarnings();
  for (const { message } of refit.warnings) warn(`The refit: ${message}`);
  return new GridSearch(points[winner].values as Values, refit.model, comparison);
}

/** One combination of a grid's values. */
export interface GridPoint {
  /** "C = 10, policy = siblings". */
  name: string;
  values: Row;
}

/** Every combination, with the last option changing fastest. */
export function gridPoints(grid: Record<string, readonly unknown[]>): GridPoint[] {
  const axes = isObject(grid) ? Object.entries(grid) : [];
  if (axes.length === 0) throw new Error("The grid needs at least one option and its values, as in { C: [1, 10] }.");
  for (const [option, values] of axes) {
    if (Array.isArray(values) && values.length > 0) continue;
    const got = Array.isArray(values) ? "empty" : quoted(values);
    throw new Error(`The grid's ${quoted(option)} must be an array of the values to try, but is ${got}.`);
  }
  const size = axes.reduce((product, [, values]) => product * values.length, 1);
  if (size > MOST_POINTS) {
    throw new Error(
      `The grid has ${grouped(size)} combinations, past the limit of ${grouped(MOST_POINTS)}. Search a coarser one first.`,
    );
  }
  let points: GridPoint[] = [{ name: "", values: {} }];
  for (const [option, values] of axes) {
    const names = valueNames(values);
    points = points.flatMap((point) =>
      values.map((value, i) => ({
        name: `${point.name && `${point.name}, `}${option} = ${names[i]}`,
        values: { ...point.values, [option]: value },
      })),
    );
  }
  return points;
}

/** Values that read alike, such as two unnamed functions, are told apart by their positions. */
function valueNames(values: readonly unknown[]): string[] {
  const names = values.map((value) => {
    if (typeof value === "string") return value;
    const { name, kind, options } = (value ?? {}) as Row;
    if (typeof name === "string" && name !== "") return name;
    const text = (part: unknown): string => inspect(part, { breakLength: Infinity, compact: true });
    return typeof kind === "string" ? `${kind} ${text(options)}` : text(value);
  });
  return names.map((name, i) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} #${i + 1}`));
}
