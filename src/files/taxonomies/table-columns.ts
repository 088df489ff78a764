import { listed, quoted } from "../../basics/wording";
import { foldedName, type Source, type SourceColumn } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import { namedColumns } from "../../data/dataset-options";
import type { TaxonomyOptions } from "./taxonomy-options";

export const PARENT_HEADING = /^parent|parent[ _-]?(id|code)?$|^broader$/;
export const LEVEL_HEADING = /^(?:tier|level|lvl|l|category|cat)[ _-]?(\d+)$/;
const ID_HEADING = /^(child|node|key)$|(^|[ _-]|unique|category|node)id$|code$/;
const NAME_HEADINGS = [/^name$/, /^(title|label)$/, /(name|title|label)$/, /^description$/];

/** With `parent`, the table lists ids and their parents. Otherwise it lists paths. */
export interface TaxonomyColumns {
  id?: SourceColumn;
  parent?: SourceColumn;
  name?: SourceColumn;
  levels: SourceColumn[];
}

/** The columns that the options name, and otherwise those that their headings suggest. */
export function taxonomyColumns(source: Source, options: TaxonomyOptions, file: string): TaxonomyColumns {
  const { columns } = source.parts;
  const [[id], [givenParent], [name], givenLevels] = (["id", "parent", "name", "levels"] as const).map((option) =>
    namedColumns(source, option, options[option]),
  );
  if (givenParent && givenLevels.length > 0) throw new Error("Give either `parent` or `levels`, but not both.");
  if (givenLevels.length > 0) return { id, name, levels: givenLevels };
  const headed = (pattern: RegExp, among: readonly SourceColumn[] = columns): SourceColumn[] =>
    among.filter((column) => pattern.test(foldedName(column.name)));
  const unclear = (what: string): Error =>
    new Error(
      `Cannot tell ${what} in ${file}. Give \`id\` and \`parent\`, or \`levels\`; and \`header\` if it has none. ` +
        `Its columns: ${listed(
          columns.map((column) => quoted(column.name)),
          12,
        )}.`,
    );

  const parents = givenParent ? [givenParent] : headed(PARENT_HEADING);
  if (parents.length > 0) {
    const [parent, ...rivals] = parents.length > 1 ? headed(/(id|code)$/, parents) : parents;
    if (!parent || rivals.length > 0) throw unclear("which column holds the parents");
    const others = columns.filter((column) => column !== parent && !parents.includes(column));
    const ids = id ?? mostNamedBy(parent, others) ?? (others.length === 1 ? others : headed(ID_HEADING, others))[0];
    if (!ids) throw unclear("which column holds the ids");
    const names = NAME_HEADINGS.flatMap((pattern) => headed(pattern, others)).find((column) => column !== ids);
    return { id: ids, parent, name: name ?? names, levels: [] };
  }

  const rank = (column: SourceColumn): number => Number(LEVEL_HEADING.exec(foldedName(column.name))?.[1]);
  const tiers = headed(LEVEL_HEADING).sort((a, b) => rank(a) - rank(b));
  const levels = tiers.length > 0 ? tiers : headed(/^(full[ _]?|category[ _]?)?path$|^breadcrumbs?$/).slice(0, 1);
  if (levels.length === 0) throw unclear("how the nodes are linked");
  return { id: id ?? headed(/^(unique |category[ _]?)?(id|code)$/)[0], name, levels };
}

/** The column that holds most of the values in `parent`, if any holds one. */
function mostNamedBy(parent: SourceColumn, others: readonly SourceColumn[]): SourceColumn | undefined {
  if (others.length === 1) return others[0];
  const textsOf = (column: SourceColumn): string[] => Array.from(column.cells(), (c) => cellText(c)?.trim() ?? "");
  const wanted = new Set(textsOf(parent));
  wanted.delete("");
  const found = others.map((column) => new Set(textsOf(column).filter((text) => wanted.has(text))).size);
  const most = Math.max(0, ...found);
  const best = others.filter((_, i) => most > 0 && found[i] === most);
  if (best.length < 2) return best[0];
  // A column of tiers or depths may hold as many parents as the ids do, but it repeats itself.
  const fits = best.map(
    (column) => new Set(textsOf(column)).size + (ID_HEADING.test(foldedName(column.name)) ? 0.5 : 0),
  );
  return best[fits.indexOf(Math.max(...fits))];
}
