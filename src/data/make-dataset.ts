import { checkOptions } from "../basics/checks";
import { numbered } from "../basics/collections";
import type { Row } from "../basics/row";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import { cellOf, type Column, type Feature, type NumberColumn, type StringColumn } from "../columns/column";
import { sourceOf, type AnyFrame } from "../columns/from-memory";
import type { Source, SourceColumn } from "../columns/source";
import {
  asCategories,
  carriedColumn,
  inferredColumn,
  isList,
  numberColumn,
  textColumn,
  vectorColumn,
} from "../columns/typed-columns";
import { Dataset, type DatasetParts } from "./dataset";
import {
  checkLabelOptions,
  DATASET_OPTIONS,
  resolveRoles,
  withCellOptions,
  type DatasetOptions,
} from "./dataset-options";
import { readLabels } from "./labelling/read-labels";
import { warnOfHeavyRows, warnOfWildValues } from "./outliers";
import { looksLikeVectors, screenFeatures, type Finding } from "./screening";

/** Labelled rows from a danfo frame or from plain objects. */
export function dataset(source: AnyFrame | readonly Row[], options: DatasetOptions): Dataset {
  checkOptions("dataset", options ?? {}, DATASET_OPTIONS);
  return datasetOf(sourceOf(source), options ?? {}, Array.isArray(source) ? source : undefined);
}

/** `rows` are the user's own objects, if the source was made of them. */
export function datasetOf(given: Source, options: DatasetOptions, rows?: readonly Row[]): Dataset {
  checkLabelOptions(options);
  if (given.size === 0) throw new Error("The data has no rows.");
  // Codes such as 1.10 must not pass for evidence of the decimal mark, so they are declared to be text first.
  const declared = withCellOptions(given, options);
  const { labels: levels, names, text } = resolveRoles(declared, options);
  const source = declared.withText([...levels, ...names, ...text]);
  const roles = resolveRoles(source, options);

  const taken = new Set(Object.values(roles).flat());
  const candidates = options.features ? roles.features : source.parts.columns.filter((column) => !taken.has(column));
  const typed = new Map<SourceColumn, Column>();
  for (const column of roles.weight) typed.set(column, numberColumn(source, column));
  for (const column of roles.vectors) typed.set(column, vectorColumn(source, column));
  for (const column of candidates) {
    const inferred = inferredColumn(source, column);
    if (options.features && looksLikeVectors(inferred)) {
      throw new Error(
        `The column ${quoted(column.name)} holds lists of numbers. List it in \`vectors\`, not \`features\`.`,
      );
    }
    typed.set(column, inferred.type === "string" ? asCategories(inferred) : inferred);
  }
  const columns = source.parts.columns.map((column) => typed.get(column) ?? carriedColumn(column));

  let readRow: ((row: number) => Row) | undefined;
  const labels = readLabels(
    source,
    roles,
    options,
    (row) => rows?.[row] ?? (readRow ??= rowReader(source, columns))(row),
  );

  const plain = candidates.map((column) => typed.get(column) as NumberColumn | StringColumn);
  const { kept, findings } = options.features ? { kept: plain, findings: [] } : screenFeatures(plain, labels);
  const features = [
    ...kept.map(({ name, type }): Feature => ({
      name,
      role: type === "number" ? "numeric" : "categorical",
    })),
    ...roles.text.map(({ name }): Feature => ({ name, role: "text" })),
    ...roles.vectors.map(({ name }): Feature => ({ name, role: "vector" })),
  ];
  const empty = columns.find((column) => column.type === "vector" && column.width === 0);
  if (empty) throw new Error(`The column ${quoted(empty.name)} is listed in \`vectors\`, but every cell is empty.`);
  const [[group], [weight]] = [roles.group, roles.weight];
  const numbers = [...kept, ...roles.vectors.map((column) => typed.get(column)!)].filter((c) => c.type !== "string");
  warnOfWildValues(numbers, source.parts.place);
  const data = new Dataset({
    labels,
    columns,
    features,
    ...(group ? groupsOf(source, group) : { groups: null, groupValues: [] }),
    weights: weight ? checkedWeights(source, typed.get(weight) as NumberColumn) : null,
  });
  screened.set(data, findings);
  return data;
}

const screened = new WeakMap<Dataset, Finding[]>();

/** The options of a data set, completed for someone who has named only the labels. */
export interface ColumnChoice<Options> {
  options: Options;
  /** A sentence for each column that was given a role. */
  notes: string[];
}

/**
 * The roles that the commands choose: free text is read as text, and a column that gives the answer away is left out.
 * `trial` is the data set as `options` read it, best under `withoutWarnings`. Read it again with the options returned.
 */
export function chooseColumns<Options extends DatasetOptions>(trial: Dataset, options: Options): ColumnChoice<Options> {
  const findings = screened.get(trial) ?? [];
  const suspects = findings.filter(({ kept, role }) => kept && role === "ignore");
  const texts = findings.filter(({ role }) => role === "text");
  // A suspect is only a suspect, so it stays, with its warning, if there is nothing else to learn from.
  const leaks = texts.length > 0 || trial.parts.features.length > suspects.length ? suspects : [];
  const added = (option: "text" | "ignore", chosen: Finding[]): object =>
    chosen.length === 0 ? {} : { [option]: [options[option] ?? [], chosen.map(({ column }) => column)].flat() };
  return {
    options: { ...options, ...added("text", texts), ...added("ignore", leaks) },
    notes: [
      ...texts.map(
        ({ column }) =>
          `The column ${quoted(column)} looks like free text, and is read as text. To leave it out, list it in --ignore.`,
      ),
      ...leaks.map(
        ({ column, fact }) =>
          `The column ${quoted(column)} is left out: ${fact}, so it may give the answer away. ` +
          "To keep it, list it in --features with the other columns to learn from.",
      ),
    ],
  };
}

/** Rows for a `labels` function: cells as they are typed, but lists and objects as they were given. */
function rowReader(source: Source, columns: readonly Column[]): (row: number) => Row {
  const given = source.parts.columns.map((column, i) => (columns[i].type === "string" ? column.cells() : null));
  const cellAt = (i: number, row: number): unknown =>
    isList(given[i]?.[row]) ? given[i]?.[row] : cellOf(columns[i], row);
  return (row) => Object.fromEntries(columns.map(({ name }, i) => [name, cellAt(i, row)]));
}

function groupsOf(source: Source, column: SourceColumn): Pick<DatasetParts, "groups" | "groupValues"> {
  const { values } = asCategories(textColumn({ ...column, cells: column.spelledCells ?? column.cells }));
  const { numbers: groups, distinct } = numbered(values.map((value, row) => value ?? row));
  const blanks = values.filter((value) => value === null).length;
  if (blanks > 0) {
    warn(
      `${source.parts.place(values.indexOf(null))}: The group column ${quoted(column.name)} is empty here, and in ` +
        `${counted(blanks, "row")} in all. Each is a group of its own.`,
    );
  }
  return { groups, groupValues: distinct.map((key) => (typeof key === "string" ? key : null)) };
}

function checkedWeights(source: Source, column: NumberColumn): Float64Array {
  const { name, values } = column;
  const row = values.findIndex((weight) => !(weight >= 0));
  if (row >= 0) {
    const found = Number.isNaN(values[row]) ? "missing" : values[row];
    throw new Error(`${source.parts.place(row)}: The weight in ${quoted(name)} must be 0 or more, but is ${found}.`);
  }
  if (!values.some((weight) => weight > 0)) throw new Error(`Every weight in ${quoted(name)} is 0.`);
  warnOfHeavyRows(column, source.parts.place);
  return values;
}
