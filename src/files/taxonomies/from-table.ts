import { eachAtPlace } from "../../basics/at-place";
import { nearestHint } from "../../basics/spelling";
import { warn } from "../../basics/warn";
import { counted, quoted } from "../../basics/wording";
import type { Source, SourceColumn } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import { codeText, labelsInCell, splitPath } from "../../data/labelling/label-cell";
import type { Gloss } from "../../hierarchy/builder";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { areCodes, hierarchyOfCodes } from "./from-codes";
import { hierarchyOfLinks, type Link } from "./from-links";
import { hierarchyOfPaths, usualSeparator } from "./from-paths";
import { marksTop, taxonomyColumns } from "./table-columns";
import type { TaxonomyOptions } from "./taxonomy-options";

type Place = (row: number) => string;

/** From a table of ids and parents, of codes, of tiers, or of paths. */
export function hierarchyOfTable(given: Source, options: TaxonomyOptions, file: string): Hierarchy {
  const source = given.withText(given.parts.columns);
  const { place } = source.parts;
  const { id, parent, name, levels, synonyms, description } = taxonomyColumns(source, options, file);
  const [ids, names] = [id, name].map((column) => column && textsOf(column, place));
  const [others, meanings] = [synonyms?.cells(), description?.cells()];
  const glossAt = (row: number): Partial<Gloss> | undefined =>
    (others || meanings) && glossOf(others?.[row], meanings?.[row]);
  if (ids && options.prefixes) {
    const rows = ids.map((id, at): Link => ({ id, name: names?.[at] || undefined, gloss: glossAt(at), at }));
    const heading = options.header === undefined ? id!.name : "";
    if (/^\p{L}?\d[\d\W]*$/u.test(heading) && areCodes([heading], options.prefixes)) {
      throw new Error(
        `${file} starts with the code ${quoted(heading)} in place of a header. Give the column names as \`header\`.`,
      );
    }
    return hierarchyOfCodes(rows, options.prefixes, place);
  }
  if (ids && parent) {
    const links = linksOf(ids, textsOf(parent, place), names, place);
    for (const link of links) link.gloss = glossAt(link.at);
    return hierarchyOfLinks(links, place);
  }

  const paths = levels.length === 1 ? Array.from(levels[0].cells()) : [];
  const separator = options.separator ?? usualSeparator(paths.map(String));
  const pathIn = (row: number): string[] => {
    const [label = [], ...others] = labelsInCell(paths[row], undefined);
    if (others.length > 0) throw new Error("The cell holds several paths. Give each a row of its own.");
    return Array.isArray(label) ? label : splitPath(label, separator);
  };
  const levelsAt = levels.length === 1 ? pathIn : tierReader(levels.map((column) => textsOf(column, place)));
  return hierarchyOfPaths(
    source.size,
    (row) => ({ levels: levelsAt(row), id: ids?.[row], name: names?.[row], gloss: glossAt(row) }),
    separator,
    place,
  );
}

/** Synonyms are a list, or text that is split at line breaks and "|". */
export function glossOf(synonyms: unknown, description: unknown): Gloss {
  const textOf = (cell: unknown): string => withoutGuard(cellText(cell) ?? "");
  return {
    synonyms: Array.isArray(synonyms) ? synonyms.map(textOf) : textOf(synonyms).split(/[\r\n|]/),
    description: textOf(description),
  };
}

/** Without the apostrophe that keeps a spreadsheet from running a name such as "-ve". */
function withoutGuard(text: string): string {
  return text.replace(/^'(?=[=+\-@＝＋－＠])/, "");
}

function textsOf(column: SourceColumn, place: Place): string[] {
  if (column.codeCaveat) warn(column.codeCaveat);
  const cells = column.cells();
  const texts: string[] = [];
  eachAtPlace(cells.length, place, (row) => {
    const repeats = row > 0 && cells[row] === cells[row - 1];
    texts.push(repeats ? texts[row - 1] : withoutGuard(codeText(cells[row])));
  });
  return texts;
}

/** Where every row fills just one tier, the table is an outline: the tiers to its left come from the rows above. */
function tierReader(tiers: readonly string[][]): (row: number) => string[] {
  const cellsAt = (row: number): string[] => tiers.map((cells) => cells[row]);
  const isOutline = tiers[0].every((_, row) => cellsAt(row).filter(Boolean).length <= 1);
  let above: string[] = [];
  return (row) => {
    const cells = cellsAt(row);
    if (!isOutline) return cells;
    const own = cells.findIndex(Boolean);
    return own < 0 ? [] : (above = cells.map((cell, tier) => (tier < own ? (above[tier] ?? "") : cell)));
  };
}

/** An id may have a row for each of its parents. */
function linksOf(ids: string[], parents: string[], names: string[] | undefined, place: Place): Link[] {
  const known = new Set(ids);
  known.delete("");
  const links: Link[] = [];
  const strays: number[] = [];
  ids.forEach((id, row) => {
    const name = names?.[row] || undefined;
    if (id === "" && (parents[row] || name)) throw new Error(`${place(row)}: The row has no id. Fill it in.`);
    if (id === "") return;
    let parent: string | undefined = parents[row];
    if (!known.has(parent)) {
      // pandas writes the ids in a column with gaps as 12.0.
      const whole: string = parent.replace(/^(-?\d+)\.0$/, "$1");
      if (known.has(whole)) parent = whole;
      else if (marksTop(whole)) parent = undefined;
      else strays.push(row);
    }
    links.push({ id, name, parent: parent === id ? undefined : parent, at: row });
  });
  if (strays.length > 0) {
    const parent = parents[strays[0]];
    const problem = `${place(strays[0])}: The parent ${quoted(parent)} has no row of its own.`;
    // A plain list of edges gives no row to its top nodes. A table that has such rows has lost or misspelt this one.
    if (links.some((link) => link.parent === undefined)) {
      throw new Error(`${problem} Add one, or mend the id.${nearestHint(parent, known)}`);
    }
    const count = new Set(strays.map((row) => parents[row])).size;
    if (names) warn(`${problem} It becomes a top node; the table has ${counted(count, "such parent")}.`);
  }
  return links;
}
