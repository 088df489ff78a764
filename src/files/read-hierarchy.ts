import { basename } from "node:path";
import { checkOptions } from "../basics/checks";
import { warn } from "../basics/warn";
import { sourceOfRows } from "../columns/from-memory";
import { foldedName, type Source } from "../columns/source";
import { checkLabelOptions } from "../data/dataset-options";
import { checkSeparator, type Hierarchy } from "../hierarchy/hierarchy";
import { FILE_OPTIONS, namesIn } from "./file-options";
import { asRegularFile } from "./pipes";
import { formatOf, readTable } from "./read-table";
import { areCodes } from "./taxonomies/from-codes";
import { hierarchyOfTable } from "./taxonomies/from-table";
import { refuseMarkup } from "./taxonomies/markup";
import { hierarchyOfJson } from "./taxonomies/nested-json";
import { readObo } from "./taxonomies/obo";
import { filledLines, hierarchyOfFamilies, hierarchyOfLines } from "./taxonomies/path-lines";
import { readSkos } from "./taxonomies/skos";
import { LEVEL_HEADING, PARENT_HEADING } from "./taxonomies/table-columns";
import { TAXONOMY_OPTIONS, type TaxonomyOptions } from "./taxonomies/taxonomy-options";
import { linePlace, readText } from "./text";

/**
 * A taxonomy from a table (of ids and parents, of tiers, or of codes and titles), lines of paths, an outline, lines of a
 * parent and its children, nested JSON, SKOS, OBO or a Clus file.
 */
export async function readHierarchy(path: string, options: TaxonomyOptions = {}): Promise<Hierarchy> {
  checkOptions("readHierarchy", options, [...TAXONOMY_OPTIONS, ...FILE_OPTIONS]);
  if (options.separator !== undefined) checkSeparator(options.separator);
  if (options.prefixes !== undefined) checkLabelOptions({ labels: "code", prefixes: options.prefixes });
  const hierarchy = await asRegularFile(path, (file) => readAnyForm(file, options));
  if (hierarchy.nodes.length === 0) throw new Error(`${basename(path)} has no nodes.`);
  return hierarchy;
}

async function readAnyForm(path: string, options: TaxonomyOptions): Promise<Hierarchy> {
  const format = formatOf(path);
  const columnOptions = (["prefixes", "synonyms", "description"] as const).filter(
    (name) => options[name] !== undefined,
  );
  if (options.language !== undefined && format !== "rdf")
    throw new Error(`\`language\` is for SKOS, and ${basename(path)} is not that.`);
  if (columnOptions.length > 0 && ["obo", "rdf", "arff"].includes(format)) {
    throw new Error(
      `\`${columnOptions[0]}\` is for tables. Leave it out for ${basename(path)}, whose format says what each part is.`,
    );
  }
  if (format === "obo") return readObo(path, options);
  if (format === "rdf") return readSkos(path, options);
  if (format === "json") return hierarchyOfJson(await readText(path, options.encoding), path, options);
  const { id, parent, name, levels, synonyms, description } = options;
  const wanted = namesIn(id, parent, name, levels, synonyms, description);
  if (format === "delimited" && wanted.length === 0 && !options.delimiter && !options.header && !/\.csv$/i.test(path)) {
    const hierarchy = hierarchyOfText(await readText(path, options.encoding), path, options);
    if (hierarchy) return hierarchy;
  }
  const { source, hierarchies } = await readTable(path, { ...options, wanted });
  const [declared] = hierarchies?.values() ?? [];
  return declared ?? hierarchyOfTable(source, options, basename(path));
}

/** Null if the text is a table. */
function hierarchyOfText(text: string, path: string, options: TaxonomyOptions): Hierarchy | null {
  const isTsv = /\.tsv$/i.test(path);
  if (!isTsv) refuseMarkup(path, text);
  if (options.prefixes) {
    const codes = codeLines(text, path, options.prefixes);
    return codes && hierarchyOfTable(codes, { ...options, id: "code" }, basename(path));
  }
  const early = text.split("\n", 10).filter((line) => !line.startsWith("#"));
  if (early.some(hasHeading)) return null;
  if (isTsv || early.some((line) => line.trim().includes("\t"))) return hierarchyOfFamilies(text, path);
  const hierarchy = hierarchyOfLines(text, path, options.separator);
  if (hierarchy.graph.height === 1 && options.separator === undefined) {
    warn(
      `No line of ${basename(path)} is a path or is indented, so each is a top node. For codes with titles, give \`prefixes\`.`,
    );
  }
  return hierarchy;
}

/** Whether the line has a heading such as "parent" or "Tier 1" beside another. */
function hasHeading(line: string): boolean {
  const cells = line
    .trim()
    .replaceAll('"', "")
    .split(/[,;|\t]/);
  const isHeading = (cell: string): boolean => [PARENT_HEADING, LEVEL_HEADING].some((h) => h.test(foldedName(cell)));
  return cells.length > 1 && !/[>/]|^Root\t/.test(line) && cells.some(isHeading);
}

/** Lines such as "0101 Live horses" or "0101 - Live horses", with no header. Null if the text is not like that. */
function codeLines(text: string, path: string, prefixes: readonly number[]): Source | null {
  const { lines, numbers } = filledLines(text);
  const rows = lines.map((line) => {
    const [, code, name] = /^(\S+?):?(?:\s+(?:[-–:]\s)?|$)(.*)/s.exec(line.trim()) ?? [];
    return { code, name };
  });
  const codes = rows.map(({ code }) => code);
  const isList = areCodes([codes[0]], prefixes) && areCodes(codes, prefixes) && !rows[0].name.includes("\t");
  return isList ? sourceOfRows(rows, (row) => linePlace(path, numbers[row])) : null;
}
