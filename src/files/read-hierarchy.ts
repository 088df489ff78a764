import { basename } from "node:path";
import { checkOptions } from "../basics/checks";
import { foldedName } from "../columns/source";
import { checkSeparator, type Hierarchy } from "../hierarchy/hierarchy";
import { FILE_OPTIONS, namesIn } from "./file-options";
import { formatOf, readTable } from "./read-table";
import { hierarchyOfTable } from "./taxonomies/from-table";
import { hierarchyOfJson } from "./taxonomies/nested-json";
import { readObo } from "./taxonomies/obo";
import { hierarchyOfLines } from "./taxonomies/path-lines";
import { LEVEL_HEADING, PARENT_HEADING } from "./taxonomies/table-columns";
import { TAXONOMY_OPTIONS, type TaxonomyOptions } from "./taxonomies/taxonomy-options";
import { readText } from "./text";

/** A taxonomy from lines of paths, a table of ids and parents or of tiers, nested JSON, OBO, or a Clus file. */
export async function readHierarchy(path: string, options: TaxonomyOptions = {}): Promise<Hierarchy> {
  checkOptions("readHierarchy", options, [...TAXONOMY_OPTIONS, ...FILE_OPTIONS]);
  if (options.separator !== undefined) checkSeparator(options.separator);
  const hierarchy = await readAnyForm(path, options);
  if (hierarchy.nodes.length === 0) throw new Error(`${basename(path)} has no nodes.`);
  return hierarchy;
}

async function readAnyForm(path: string, options: TaxonomyOptions): Promise<Hierarchy> {
  const format = formatOf(path);
  if (format === "obo") return readObo(path, options);
  if (format === "json") return hierarchyOfJson(await readText(path, options.encoding), path, options);
  const wanted = namesIn(options.id, options.parent, options.name, options.levels);
  const isTable = wanted.length > 0 || options.delimiter || options.header || /\.[ct]sv$/i.test(path);
  if (format === "delimited" && !isTable) {
    const text = await readText(path, options.encoding);
    if (!startsLikeTable(text)) return hierarchyOfLines(text, path, options.separator);
  }
  const { source, hierarchies } = await readTable(path, { ...options, wanted });
  const [declared] = hierarchies?.values() ?? [];
  return declared ?? hierarchyOfTable(source, options, basename(path));
}

/** Whether an early line has a tab between two cells, or a heading such as "parent" or "Tier 1" beside another. */
function startsLikeTable(text: string): boolean {
  const isHeading = (cell: string): boolean => [PARENT_HEADING, LEVEL_HEADING].some((h) => h.test(foldedName(cell)));
  return text.split("\n", 10).some((line) => {
    const cells = line.replaceAll('"', "").split(/[,;|]/);
    return (
      !line.startsWith("#") &&
      (line.trim().includes("\t") || (cells.length > 1 && !/[>/]/.test(line) && cells.some(isHeading)))
    );
  });
}
