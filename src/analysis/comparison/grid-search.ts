import { atPlace } from "../../basics/at-place";
import { checkOptions } from "../../basics/checks";
import { Displayable, type MimeBundle } from "../../basics/displayable";
import type { Row } from "../../basics/row";
import { warn } from "../../basics/warn";
import { quoted } from "../../basics/wording";
import { finish } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import { withSession } from "../../runners/session";
import type { Table } from "../../tables/table";
import type { Classifier } from "../../training/classifier";
import type { Model } from "../../training/model";
import { TrainingData, trainableRows } from "../../training/training-data";
import { compareIn, entrant } from "./compare";
import type { Comparison } from "./comparison";
import { COMPARE_OPTIONS, designOf, type CompareOptions } from "./design";
import { gridPoints } from "./grid";
import { overview } from "./overview";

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
    const place = (): string => quoted(name);
    return entrant(
      name,
      atPlace(place, () => make({ ...values } as Values)),
    );
  });

  const designing = designOf("gridSearch", data, options);
  const { comparison, sayWarnings, winner, refit } = await withSession(options, async (session) => {
    const design = await finish(designing, session.checkpoint);
    const refitShare = 1 / (1 + entrants.length * design.folds.length);
    const search = await session.share(1 - refitShare, "Search", (part) => compareIn(part, design, entrants));
    const winner = entrants.findIndex(({ name }) => name === search.comparison.best);
    const { classifier } = entrants[winner];
    const training = new TrainingData(await finish(trainableRows(data), session.checkpoint));
    const refit = await session.share(refitShare, "Refit", (part) => classifier.fitIn(part, training));
    return { ...search, winner, refit };
  });
  sayWarnings();
  for (const message of refit.warnings) warn(`The refit: ${message}`);
  return new GridSearch(points[winner].values as Values, refit.model, comparison);
}
