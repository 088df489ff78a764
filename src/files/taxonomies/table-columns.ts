import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { isMissingNumber } from "../../columns/number-text";
import { foldedName, type Source, type SourceColumn } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import { namedColumns } from "../../data/dataset-options";
import { namesIn } from "../file-options";
import { areCodes } from "./from-codes";
import type { TaxonomyOptions } from "./taxonomy-options";

export const PARENT_HEADING = /^parent|parent[ _-]?(id|code)?$|^broader$/;
export const LEVEL_HEADING = /^(?:tier|level|lvl|l|category|cat)[ _-]?(\d+)$/;
const ID_HEADING = /^(child|node|key|idx|index|pk)$|(^|[ _-]|unique|category|node)id$|code$/;
const CODE_HEADING = /(^|[ _-])id$|codes?$/;
const WAY_OUT = "Give `id` and `parent`, or `levels`, or `prefixes` for a list of codes; and `header` if it has none.";
const NAME_HEADINGS = [/^name$/, /^(title|label)$/, /(name|title|label)$/, /^description$/];

/** With `parent`, the table lists ids and their parents; with `levels`, paths; and with neither, codes. */
export interface TaxonomyColumns {
  id?: SourceColumn;
  parent?: SourceColumn;
  name?: SourceColumn;
  levels: SourceColumn[];
  synonyms?: SourceColumn;
  description?: SourceColumn;
}

/** The columns that the options name, and otherwise those that their headings suggest. */
export function taxonomyColumns(source: Source, options: TaxonomyOptions, file: string): TaxonomyColumns {
  const linking = linkingColumns(source, options, file);
  const namesColumns = namesIn(options.id, options.parent, options.name, options.levels).length > 0;
  const [synonyms, description] = (["synonyms", "description"] as const).map(
    (option): SourceColumn | undefined =>
      namedColumns(source, option, options[option])[0] ??
      source.parts.columns.find(
        (column) => !namesColumns && column !== linking.name && foldedName(column.name) === option,
      ),
  );
  return { ...linking, synonyms, description };
}

function linkingColumns(source: Source, options: TaxonomyOptions, file: string): TaxonomyColumns {
  const { columns } = source.parts;
  const [[id], [givenParent], [name], givenLevels] = (["id", "parent", "name", "levels"] as const).map((option) =>
    namedColumns(source, option, options[option]),
  );
  if ([givenParent, givenLevels[0], options.prefixes].filter(Boolean).length > 1) {
    throw new Error("Give only one of `parent`, `levels` and `prefixes`.");
  }
  if (givenLevels.length > 0) return { id, name, levels: givenLevels };
  const headed = (pattern: RegExp, among: readonly SourceColumn[] = columns): SourceColumn[] =>
    among.filter((column) => pattern.test(foldedName(column.name)));
  const unclear = (what: string, wayOut: string = WAY_OUT, among: readonly SourceColumn[] = columns): Error => {
    const names = listed(
      among.map((column) => quoted(column.name)),
      12,
    );
    return new Error(
      `Cannot tell ${what} in ${file}. ${wayOut} ${among === columns ? "Its columns:" : "It could be any of"} ${names}.`,
    );
  };
  const nameAmong = (others: readonly SourceColumn[]): SourceColumn | undefined =>
    name ?? NAME_HEADINGS.flatMap((pattern) => headed(pattern, others)).at(0);

  if (options.prefixes) {
    const { prefixes } = options;
    const fits = (column: SourceColumn): boolean => areCodes(textsOf(column), prefixes);
    const rivals = id ? [id] : narrowed(columns, (column) => CODE_HEADING.test(foldedName(column.name)), fits);
    if (rivals.length !== 1) throw unclear("which column holds the codes", "Name it as `id`.", rivals);
    const others = columns.filter((column) => column !== rivals[0]);
    const names = nameAmong(others) ?? (others.length === 1 ? others[0] : undefined);
    if (!names && others.length > 0)
      warn(unclear("which column holds the names", "Name it as `name`.", others).message);
    return { id: rivals[0], name: names, levels: [] };
  }

  const parents = givenParent ? [givenParent] : headed(PARENT_HEADING);
  if (parents.length > 0) {
    const [parent, ...rivals] = parents.length > 1 ? headed(/(id|code)$/, parents) : parents;
    if (!parent || rivals.length > 0) throw unclear("which column holds the parents");
    const others = columns.filter((column) => column !== parent && !parents.includes(column));
    const [ids, ...alike] = id ? [id] : others.length === 1 ? others : likelyIds(parent, others);
    if (!ids) throw unclear("which column holds the ids");
    if (alike.length > 0) throw unclear("which column holds the ids", "Name it as `id`.", [ids, ...alike]);
    return { id: ids, parent, name: nameAmong(others.filter((column) => column !== ids)), levels: [] };
  }

  const rank = (column: SourceColumn): number => Number(LEVEL_HEADING.exec(foldedName(column.name))?.[1]);
  const tiers = headed(LEVEL_HEADING).sort((a, b) => rank(a) - rank(b));
  const levels = tiers.length > 0 ? tiers : headed(/^(full[ _]?|category[ _]?)?path$|^breadcrumbs?$/).slice(0, 1);
  if (levels.length === 0) throw unclear("how the nodes are linked");
  return { id: id ?? headed(/^(unique |category[ _]?)?(id|code)$/)[0], name, levels };
}

/** The columns that the parents could refer to. Row numbers hold any small id by chance, so the values alone do not decide. */
function likelyIds(parent: SourceColumn, others: readonly SourceColumn[]): SourceColumn[] {
  const texts = new Map(others.map((column) => [column, textsOf(column)]));
  const distinct = (column: SourceColumn): Set<string> => new Set(texts.get(column));
  const parents = textsOf(parent);
  const wanted = [...new Set(parents)].filter((text) => !marksTop(text));
  const found = others.map(distinct).map((held) => wanted.filter((text) => held.has(text)).length);
  // Where no row is marked as a top node, the ids may lack the one parent that is the root.
  const least = Math.max(1, Math.max(...found) - (parents.some(marksTop) ? 0 : 1));
  const holders = others.filter((_, i) => found[i] >= least);
  const isHeadedAsId = (column: SourceColumn): boolean => ID_HEADING.test(foldedName(column.name));
  const letters = (column: SourceColumn): string => foldedName(column.name).replace(/[ _-]/g, "");
  const stem = letters(parent).replace(/parent|broader/, "");
  let rivals = narrowed(
    holders.length > 0 ? holders : others.filter(isHeadedAsId),
    (column) => (stem === "" ? ["id", "code"] : [stem]).includes(letters(column)),
    isHeadedAsId,
  );
  // A column of tiers or depths may hold as many parents as the ids do, but it repeats itself.
  const most = Math.max(...rivals.map((column) => distinct(column).size));
  if (!rivals.some(isHeadedAsId)) rivals = rivals.filter((column) => distinct(column).size === most);
  return rivals.filter((column, i) => i === 0 || String(texts.get(column)) !== String(texts.get(rivals[0])));
}

/** In a column of parents, unless it is an id. */
export function marksTop(parent: string): boolean {
  return isMissingNumber(parent) || parent === "0" || parent === "-1";
}

/** Applies each test in turn, unless it would leave no column. */
function narrowed(columns: readonly SourceColumn[], ...tests: ((column: SourceColumn) => boolean)[]): SourceColumn[] {
  return tests.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), [...columns]);
}

function textsOf(column: SourceColumn): string[] {
  return Array.from(
    column.cells(),
    (cell) =>
      cellText(cell)
        ?.trim()
        .replace(/^(-?\d+)\.0$/, "$1") ?? "",
  );
}
