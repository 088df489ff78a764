import { checkNumber } from "../../basics/checks";
import { counted, grouped, quoted } from "../../basics/wording";
import { finish } from "../../basics/work";
import { checkDataset, type Dataset } from "../../data/dataset";
import { assignFolds } from "../../data/folds";
import type { Decoder } from "../../decoders/decoder";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { rowsWithLabels } from "../../hierarchy/labels";
import { unionOf } from "../../hierarchy/union";
import { ignoredMask } from "../../measures/cases";
import { measureNamed, type Measure } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { settingsOf, SUMMARY_OPTIONS, type SummaryOptions } from "../../measures/settings";
import { FIT_OPTIONS, type FitOptions, type Session } from "../../runners/session";
import type { EvaluateOptions } from "../evaluation/evaluate";

export interface CompareOptions extends FitOptions, SummaryOptions {
  /** 5 by default. They are stratified over the hierarchy, and keep groups whole. */
  folds?: number;
  /** 1 by default. */
  seed?: number;
  /** In place of folds: every classifier is fitted on all the data, and judged on these rows. */
  test?: Dataset;
  /** By default each model's own, as in `predict`. */
  decoder?: Decoder;
  /** The one that picks the best. "hierarchicalF" by default. */
  measure?: MeasureName | (string & {});
}

/** @internal */
export const COMPARE_OPTIONS: readonly string[] = [
  ...["folds", "seed", "test", "decoder", "measure"],
  ...SUMMARY_OPTIONS,
  ...FIT_OPTIONS,
];

/** @internal Which rows train and which test, and how the results are judged. A given test set is one fold. */
export interface Design {
  data: Dataset;
  /** The given test set, or else the data. */
  tested: Dataset;
  hierarchy: Hierarchy;
  /** Positions of labelled rows in `data` and in `tested`. */
  folds: { train(): Int32Array; test: Int32Array }[];
  seed: number;
  measure: Measure;
  judging: EvaluateOptions;
  /** "5 folds of 3,900 rows, seed 1". */
  description: string;
}

/** @internal */
export async function designOf(
  caller: string,
  data: Dataset,
  options: CompareOptions,
  session: Session,
): Promise<Design> {
  const { test, folds = 5, seed = 1, decoder, ignore, convention, costs, average } = options;
  checkDataset(caller, data);
  if (test !== undefined) checkDataset(`The test option of ${caller}`, test);
  if (test !== undefined && options.folds !== undefined) throw new Error(`Give ${caller} folds or test, but not both.`);
  if (decoder !== undefined && typeof decoder !== "function") {
    throw new Error(`decoder must be a decoder, such as decoders.threshold(0.5), but is ${quoted(decoder)}.`);
  }
  checkNumber("seed", seed, { whole: true });
  const measure = measureNamed(options.measure ?? "hierarchicalF");
  const tested = test ?? data;
  const hierarchy = unionOf(data.hierarchy, tested.hierarchy);
  const judging = { decoder, ignore, ...settingsOf({ convention, costs, average }) };
  ignoredMask(hierarchy, ignore);

  const division = test ? givenTest(caller, data, test) : await crossValidation(caller, data, folds, seed, session);
  return { data, tested, hierarchy, seed, measure, judging, ...division };
}

type Division = Pick<Design, "folds" | "description">;

function givenTest(caller: string, data: Dataset, testSet: Dataset): Division {
  const [train, test] = [labelledRows(caller, data, "training data"), labelledRows(caller, testSet, "test data")];
  return {
    folds: [{ train: () => train, test }],
    description: `${counted(test.length, "test row")}, after training on ${grouped(train.length)}`,
  };
}

async function crossValidation(
  caller: string,
  data: Dataset,
  count: number,
  seed: number,
  session: Session,
): Promise<Division> {
  const rows = labelledRows(caller, data, "data");
  const foldOf = await finish(
    assignFolds(rows.length === data.size ? data : data.take(rows), count, seed),
    session.checkpoint,
  );
  const groups = data.parts.groups && new Set(rows.map((row) => data.parts.groups![row])).size;
  const folds: Division["folds"] = [];
  for (let fold = 0; fold < count; fold++) {
    await session.checkpoint();
    folds.push({
      train: () => rows.filter((_, i) => foldOf[i] !== fold),
      test: rows.filter((_, i) => foldOf[i] === fold),
    });
  }
  return {
    folds,
    description: `${count} folds of ${counted(rows.length, "row")}${groups ? ` in ${counted(groups, "group")}` : ""}, seed ${seed}`,
  };
}

function labelledRows(caller: string, data: Dataset, role: string): Int32Array {
  return rowsWithLabels(data.labels, `${caller}'s ${role}`, `${caller} needs labelled rows, but the ${role} has none.`);
}
