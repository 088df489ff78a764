import { extname } from "node:path";
import { refuseOptions } from "../basics/checks";
import { warn } from "../basics/warn";
import { quoted } from "../basics/wording";
import { checkHierarchy, type Hierarchy } from "../hierarchy/hierarchy";
import { saveFile } from "../platform/save";
import { Table } from "../tables/table";
import { hierarchyOfLines } from "./taxonomies/path-lines";

/**
 * As lines of paths (.txt), or as edges with id, parent and name (.csv, .tsv, .xlsx, .json), which also keep any
 * synonyms and descriptions. `readHierarchy` reads both.
 */
export async function writeHierarchy(hierarchy: Hierarchy, path: string): Promise<void> {
  refuseOptions("writeHierarchy", arguments[2]);
  checkHierarchy("writeHierarchy", hierarchy);
  const extension = typeof path === "string" ? extname(path).toLowerCase() : "";
  const glosses = [...hierarchy.glosses.values()];
  if (extension === ".txt") {
    await saveFile(path, pathLines(hierarchy, path));
    if (glosses.length > 0) warn("Lines of paths hold no synonyms or descriptions. To keep them, write a .csv file.");
    return;
  }
  const hasSynonyms = glosses.some(({ synonyms }) => synonyms.length > 0);
  const hasDescriptions = glosses.some(({ description }) => description !== "");
  const edges = hierarchy.toEdges().map(([parent, id]) => ({
    id,
    parent,
    name: hierarchy.name(id),
    ...(hasSynonyms && {
      synonyms: extension === ".json" ? hierarchy.synonyms(id) : hierarchy.synonyms(id).join("|"),
    }),
    ...(hasDescriptions && { description: hierarchy.description(id) }),
  }));
  if (extension === ".json") return saveFile(path, `[\n${edges.map((edge) => JSON.stringify(edge)).join(",\n")}\n]\n`);
  if ([".csv", ".tsv", ".xlsx"].includes(extension)) return new Table(edges).save(path);
  throw new Error(
    `Cannot write a hierarchy as ${quoted(path)}. Use .txt for paths, or .csv, .tsv, .xlsx or .json for edges.`,
  );
}

/** The ids alone where they are the paths, and otherwise "id - A > B": whichever reads back as the same hierarchy. */
function pathLines(hierarchy: Hierarchy, path: string): string {
  const { nodes, names, graph } = hierarchy;
  const wayOut = "Write it as edges, to a .csv file.";
  if (!graph.isTree) throw new Error(`Some nodes have several parents, which paths cannot say. ${wayOut}`);
  const idsArePaths = nodes.every((id, node) => {
    const [parent] = graph.parents.at(node);
    return parent === undefined
      ? id === names[node]
      : ["/", " > ", ">"].some((s) => id === nodes[parent] + s + names[node]);
  });
  const readsBack = (text: string): boolean => {
    const contents = (h: Hierarchy): string => JSON.stringify([h.toEdges(), h.names]);
    try {
      return contents(hierarchyOfLines(text, path, undefined)) === contents(hierarchy);
    } catch {
      return false;
    }
  };
  const withIds = hierarchy.toPaths().map((levels, node) => `${nodes[node]} - ${levels.join(" > ")}`);
  const text = (idsArePaths ? [nodes, withIds] : [withIds]).map((lines) => `${lines.join("\n")}\n`).find(readsBack);
  if (text !== undefined) return text;
  throw new Error(`Lines of paths would not keep these ids and names, as when siblings share a name. ${wayOut}`);
}
