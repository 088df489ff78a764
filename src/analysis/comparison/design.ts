import { checkNumber } from "../../basics/checks";
import { warn } from "../../basics/warn";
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
import { checkDecoder } from "../../model/decode";
import { FIT_OPTIONS, type FitOptions, type Session } from "../../runners/session";
import { isMissing, itemsOf } from "../../tables/column";
import type { EvaluateOptions } from "../evaluation/evaluate";

type OwnFolds = ArrayLike<number | string | null>;

export interface CompareOptions extends FitOptions, SummaryOptions {
  /**
   * How many: 5 by default, stratified over the hierarchy and with groups kept whole. Or your own: the number or name
   * of each row's fold, or an array of several such lists, one for each repeat.
   */
  folds?: number | OwnFolds | readonly OwnFolds[];
  /** How many times the rows are divided into folds afresh. 1 by default. More repeats make the tests steadier. */
  repeats?: number;
  /** 1 by default. */
  seed?: number;
  /** In place of folds: every classifier is fitted on all the data, and judged on these rows. */
  test?: Dataset;
  /** By default each model's own, as in `predict`. */
  decoder?: Decoder;
  /** The one that picks the best. "hierarchicalF" by default. */
  measure?: MeasureName | (string & {});
}

const MOST_REPEATS = 100;

/** @internal */
export const COMPARE_OPTIONS: readonly string[] = [
  ...["folds", "repeats", "seed", "test", "decoder", "measure"],
  ...SUMMARY_OPTIONS,
  ...FIT_OPTIONS,
];

/** @internal Which rows train and which test, and how the results are judged. A given test set is one fold. */
export interface Design {
  data: Dataset;
  /** The given test set, or else the data. */
  tested: Dataset;
  hierarchy: Hierarchy;
  /** Positions of labelled rows in `data` and in `tested`. Each repeat, counted from 0, tests every row once. */
  folds: { train(): Int32Array; test: Int32Array; repeat: number }[];
  repeats: number;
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
  const { test, seed = 1, decoder, ignore, convention, costs, average } = options;
  checkDataset(caller, data);
  if (test !== undefined) checkDataset(`The test option of ${caller}`, test);
  const clash = test !== undefined && (["folds", "repeats"] as const).find((name) => options[name] !== undefined);
  if (clash) throw new Error(`Give ${caller} ${clash} or test, but not both.`);
  if (decoder !== undefined) checkDecoder(decoder);
  checkNumber("seed", seed, { whole: true });
  const measure = measureNamed(options.measure ?? "hierarchicalF");
  const tested = test ?? data;
  const hierarchy = unionOf(data.hierarchy, tested.hierarchy);
  const judging = { decoder, ignore, ...settingsOf({ convention, costs, average }) };
  ignoredMask(hierarchy, ignore);

  const division = test
    ? givenTest(caller, data, test)
    : await crossValidation(caller, data, { ...options, seed }, session);
  return { data, tested, hierarchy, seed, measure, judging, ...division };
}

type Division = Pick<Design, "folds" | "repeats" | "description">;

function givenTest(caller: string, data: Dataset, testSet: Dataset): Division {
  const [train, test] = [labelledRows(caller, data, "training data"), labelledRows(caller, testSet, "test data")];
  return {
    folds: [{ train: () => train, test, repeat: 0 }],
    repeats: 1,
    description: `${counted(test.length, "test row")}, after training on ${grouped(train.length)}`,
  };
}

async function crossValidation(
  caller: string,
  data: Dataset,
  { folds: asked = 5, repeats, seed }: CompareOptions & { seed: number },
  session: Session,
): Promise<Division> {
  const rows = labelledRows(caller, data, "data");
  if (typeof asked === "string") {
    throw new Error(
      `folds must be a number, or a list with each row's fold. For a column, give data.toFrame().column(${quoted(asked)}).values, and list that column in the data set's \`ignore\`.`,
    );
  }
  const own = itemsOf(asked);
  // For each repeat, the fold of each of `rows`, counted from 0.
  const divisions: Int32Array[] = [];
  if (own) {
    if (repeats !== undefined) throw new Error("To repeat your own folds, give a list for each repeat in `folds`.");
    divisions.push(...(itemsOf(own[0]) ? own : [own]).map((list) => ownFolds(list, data, rows)));
  } else {
    const labelled = rows.length === data.size ? data : data.take(rows);
    const count = checkNumber("repeats", repeats ?? 1, { whole: true, min: 1, max: MOST_REPEATS });
    for (let repeat = 0; repeat < count; repeat++) {
      divisions.push(await finish(assignFolds(labelled, asked as number, seed + repeat), session.checkpoint));
    }
  }
  const counts = divisions.map((foldOf) => new Set(foldOf).size);
  if (new Set(counts).size > 1) {
    throw new Error(`Every repeat must have the same number of folds, but they have ${counts.join(", ")}.`);
  }
  const folds: Division["folds"] = [];
  for (const [repeat, foldOf] of divisions.entries()) {
    for (let fold = 0; fold < counts[0]; fold++) {
      await session.checkpoint();
      const train = (): Int32Array => rows.filter((_, i) => foldOf[i] !== fold);
      folds.push({ train, test: rows.filter((_, i) => foldOf[i] === fold), repeat });
    }
  }
  const groups = data.parts.groups && new Set(rows.map((row) => data.parts.groups![row])).size;
  const what = `${divisions.length > 1 ? `${divisions.length} × ` : ""}${counts[0]} ${own ? "given folds" : "folds"}`;
  return {
    folds,
    repeats: divisions.length,
    description: `${what} of ${counted(rows.length, "row")}${groups ? ` in ${counted(groups, "group")}` : ""}${own ? "" : `, seed ${seed}`}`,
  };
}

/** Numbers the user's folds from 0, in the order of their numbers or names, and gives that of each of `rows`. */
function ownFolds(list: unknown, { size, parts: { groups } }: Dataset, rows: Int32Array): Int32Array {
  const given = itemsOf(list);
  if (given?.length !== size) {
    const got = given ? `has ${counted(given.length, "value")}` : `is ${quoted(list)}`;
    throw new Error(`A list of folds needs the fold of each of the ${counted(size, "row")}, but ${got}.`);
  }
  const names = Array.from(rows, (row) => {
    const fold = given[row];
    if (!isMissing(fold) && fold !== "" && typeof fold !== "object") return String(fold);
    throw new Error(`Row ${row} has a label, so its fold must be a number or a name, but is ${quoted(fold)}.`);
  });
  const distinct = [...new Set(names)].sort(new Intl.Collator("en", { numeric: true }).compare);
  if (distinct.length < 2) throw new Error(`Every row is in the fold ${quoted(names[0])}. Give at least two folds.`);
  const foldOfGroup = new Map(groups && names.map((name, i) => [groups[rows[i]], name]));
  const parted = groups ? rows.findIndex((row, i) => foldOfGroup.get(groups[row]) !== names[i]) : -1;
  if (parted >= 0) {
    warn(
      `The group of row ${rows[parted]} is in several folds, so the results may lean high. Keep each group in one fold.`,
    );
  }
  const numbers = new Map(distinct.map((name, number) => [name, number]));
  return Int32Array.from(names, (name) => numbers.get(name)!);
}

function labelledRows(caller: string, data: Dataset, role: string): Int32Array {
  return rowsWithLabels(data.labels, `${caller}'s ${role}`, `${caller} needs labelled rows, but the ${role} has none.`);
}
