import { atPlace } from "../basics/at-place";
import { checkChoice, checkNumber } from "../basics/checks";
import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import { Source, type SourceColumn } from "../columns/source";
import { checkHierarchy, checkSeparator, type Hierarchy, type NodeRef } from "../hierarchy/hierarchy";

/** How text becomes numbers. */
export interface CellOptions {
  /** Columns that stay text, although they look like numbers. */
  asText?: readonly string[];
  /** The decimal mark, "." or ",", for a table that does not show which it uses. */
  decimal?: string;
}

export interface DatasetOptions extends CellOptions {
  /** A path or id column, one column a level, or a function to a path (which needs `features` or `ignore`). */
  labels?:
    string | readonly string[] | ((row: Row) => NodeRef | null | readonly (NodeRef | null | readonly NodeRef[])[]);
  /** Between the levels of a path: "/" by default. An id of `hierarchy` is never split. */
  separator?: string;
  /** Between several labels in one cell. */
  multiple?: string;
  /** The levels are the prefixes of a code with these lengths, and each prefix is its node's id. */
  prefixes?: readonly number[];
  /** A column with the display name of the row's label. */
  names?: string;
  /** Declared; otherwise taken from the labels. */
  hierarchy?: Hierarchy;
  /** Numeric and categorical columns; by default every column that has no other role. */
  features?: readonly string[];
  /** Free-text columns, read as TF-IDF. */
  text?: readonly string[];
  /** Embeddings, as arrays or JSON text. */
  vectors?: readonly string[];
  /** Columns that are kept in the data set, but are no features. */
  ignore?: readonly string[];
  /** Rows of a group stay on one side of every split. */
  group?: string;
  /** A column with each row's weight in training, 0 or more. */
  weight?: string;
}

export const COLUMN_OPTIONS = ["labels", "names", "features", "text", "vectors", "ignore", "group", "weight"] as const;
export const CELL_OPTIONS = ["asText", "decimal"] as const;
export const DATASET_OPTIONS = [...COLUMN_OPTIONS, ...CELL_OPTIONS, "separator", "multiple", "prefixes", "hierarchy"];

/** The columns that each option names. */
export type Roles = Record<(typeof COLUMN_OPTIONS)[number], SourceColumn[]>;

/** A level may also be the group, and ignoring a column that is no feature anyway does no harm. */
const MAY_SHARE = [
  "labels ignore",
  "labels group",
  "names ignore",
  "ignore group",
  "ignore weight",
  "features group",
  "features weight",
  "text group",
];

export function resolveRoles(source: Source, options: DatasetOptions): Roles {
  const roles = {} as Roles;
  const taken = new Map<SourceColumn, string>();
  for (const option of COLUMN_OPTIONS) {
    const given = options[option];
    roles[option] = option === "labels" && typeof given === "function" ? [] : namedColumns(source, option, given);
    if (["names", "group", "weight"].includes(option) && roles[option].length > 1) {
      throw new Error(`${option} takes one column, but got ${roles[option].length}.`);
    }
    for (const column of roles[option]) {
      const earlier = taken.get(column);
      if (earlier === option) throw new Error(`${option} names the column ${quoted(column.name)} twice.`);
      if (earlier && !MAY_SHARE.includes(`${earlier} ${option}`)) {
        throw new Error(`The column ${quoted(column.name)} is in both \`${earlier}\` and \`${option}\`. Choose one.`);
      }
      taken.set(column, option);
    }
  }
  return roles;
}

export function namedColumns(source: Source, option: string, names: unknown): SourceColumn[] {
  return [names ?? []].flat().map((name) => {
    if (typeof name !== "string" && typeof name !== "number") {
      throw new Error(`${option} takes the names of columns, but got ${quoted(name)}.`);
    }
    return atPlace(`\`${option}\``, () => source.column(String(name)));
  });
}

export function withCellOptions(source: Source, { asText, decimal }: CellOptions): Source {
  const declared = source.withText(namedColumns(source, "asText", asText));
  if (decimal === undefined) return declared;
  const mark = checkChoice("decimal", decimal, [".", ","] as const);
  const columns = declared.parts.columns.map((column) => ({ ...column, decimal: column.decimal ?? mark }));
  return new Source({ ...declared.parts, columns });
}

export function checkLabelOptions(options: DatasetOptions): void {
  const { labels, separator = "/", multiple, prefixes, hierarchy } = options;
  if (labels == null || (Array.isArray(labels) && labels.length === 0)) {
    throw new Error('Say where the labels are: `labels: "path"` for one column, or `labels: ["family", "genus"]`.');
  }
  if (typeof labels === "function" && !options.features && !options.ignore) {
    throw new Error(
      "A `labels` function needs `features` or `ignore`. Otherwise the columns that it reads would be features, " +
        "and give the answer away.",
    );
  }
  checkSeparator(separator);
  if (hierarchy !== undefined) checkHierarchy("The option `hierarchy`", hierarchy);
  if (multiple !== undefined && (typeof multiple !== "string" || separator.includes(multiple))) {
    throw new Error(`multiple must be some text other than the separator, such as ";", but is ${quoted(multiple)}.`);
  }
  const hasLevels = Array.isArray(labels) && labels.length > 1;
  if (hasLevels && (multiple !== undefined || prefixes !== undefined)) {
    throw new Error(`\`${prefixes ? "prefixes" : "multiple"}\` needs one label column, but \`labels\` has several.`);
  }
  if (prefixes === undefined) return;
  if (!Array.isArray(prefixes) || prefixes.length === 0) {
    throw new Error(`prefixes must be a list of lengths, such as [2, 4, 6], but is ${quoted(prefixes)}.`);
  }
  prefixes.forEach((length, i) => checkNumber(`prefixes[${i}]`, length, { whole: true, above: prefixes[i - 1] ?? 0 }));
}
