import { basename } from "node:path";
import { atPlace } from "../../basics/at-place";
import type { Row } from "../../basics/row";
import { quoted } from "../../basics/wording";
import { sourceOfRows } from "../../columns/from-memory";
import { foldedName } from "../../columns/source";
import { codeText, writtenLevels } from "../../data/labelling/label-cell";
import type { Gloss } from "../../hierarchy/builder";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { tooDeep, MAX_DEPTH } from "../../hierarchy/limits";
import { isRecord, parseJson, withNumbersAsText } from "../formats/json-text";
import { hierarchyOfLinks } from "./from-links";
import { hierarchyOfPaths, usualSeparator } from "./from-paths";
import { hierarchyOfTable } from "./from-table";
import { checkKeys, childrenOf, glossIn, idOf, isNode, isScalar, keyedNodes, nameOf, wrapped } from "./json-node";
import { listedLinks } from "./listed-links";
import { unreadMarkup } from "./markup";
import { LEVEL_HEADING, PARENT_HEADING } from "./table-columns";
import type { TaxonomyOptions } from "./taxonomy-options";

/** A fraction or a very long number. Other numbers keep their spelling without help. */
const MAY_LOSE_DIGITS = /[:,[]\s*-?(\d+[.eE]|\d{16})/;

interface Nested {
  name: string;
  id?: string;
  gloss?: Gloss;
  parent?: Nested;
}

/** From nested objects, a list of paths, or a list of rows. */
export function hierarchyOfJson(text: string, path: string, options: TaxonomyOptions): Hierarchy {
  const file = basename(path);
  const { value, place } = parseJson(MAY_LOSE_DIGITS.test(text) ? withNumbersAsText(text) : text, path);
  refuseGraphs(value, file);
  const contents = (isRecord(value) && !isNode(value, options) && wrapped(value)) || value;
  const top = (isRecord(contents) && keyedNodes(contents, options)) || contents;
  if (Array.isArray(top) && top.every((item) => isScalar(item) || Array.isArray(item))) {
    const separator = options.separator ?? usualSeparator(top.filter((item) => typeof item === "string"));
    const levelsAt = (i: number): string[] =>
      Array.isArray(top[i]) ? top[i].map(codeText) : writtenLevels(String(top[i]), separator);
    return hierarchyOfPaths(top.length, (i) => ({ levels: levelsAt(i) }), separator, place);
  }
  const listed = Array.isArray(top) && top.every(isRecord) && listedLinks(top, options, place);
  if (!listed && Array.isArray(top) && isTable(top, options))
    return hierarchyOfTable(sourceOfRows(top, place), options, file);
  checkKeys(value, options, file);
  if (listed) return hierarchyOfLinks(listed, place);

  const nodes = nestedNodes(top, options, file);
  const placeOf = (i: number): string => placeUnder(file, nodes[i].parent);
  if (nodes.every(({ id }) => id !== undefined)) {
    const links = nodes.map(({ id, name, gloss, parent }, at) => ({
      id: id as string,
      name,
      gloss,
      parent: parent?.id,
      at,
    }));
    return hierarchyOfLinks(links, placeOf);
  }
  return hierarchyOfPaths(
    nodes.length,
    (i) => ({ levels: namesDownTo(nodes[i]), id: nodes[i].id, gloss: nodes[i].gloss }),
    options.separator ?? "/",
    placeOf,
  );
}

/** These keep their edges apart from their nodes, so that their keys would be taken for nodes. */
function refuseGraphs(value: unknown, file: string): void {
  const [top] = [value].flat();
  if (!isRecord(top)) return;
  if (["@context", "@graph", "@id"].some((key) => key in top)) throw unreadMarkup(file, "JSON-LD");
  const hasRecords = (list: unknown): boolean => Array.isArray(list) && list.some(isRecord);
  const isGraph = (graph: unknown): boolean =>
    isRecord(graph) && hasRecords(graph.nodes) && hasRecords(graph.edges ?? graph.links);
  if ([top, top.graph, top.graphs].flat().some(isGraph)) throw unreadMarkup(file, "a JSON graph of nodes and edges");
}

function nestedNodes(top: unknown, options: TaxonomyOptions, file: string): Nested[] {
  const nodes: Nested[] = [];
  let current: Nested | undefined;
  const add = (node: Nested, below: unknown, depth: number): void => {
    if (node.name === "") throw new Error("A node has no name.");
    nodes.push(node);
    visit(below, node, depth + 1);
  };
  const visit = (value: unknown, parent: Nested | undefined, depth: number): void => {
    current = parent;
    if (depth > MAX_DEPTH) throw tooDeep();
    if (Array.isArray(value)) {
      for (const item of value) {
        if (Array.isArray(item)) throw new Error("A list of children holds another list. Give each child a name.");
        if (isScalar(item)) add({ name: codeText(item), parent }, null, depth);
        else visit(item, parent, depth);
      }
    } else if (isRecord(value)) {
      const id = idOf(value, options);
      const name = nameOf(value, options) ?? id;
      if (name !== undefined)
        return add({ id, name, gloss: glossIn(value, options), parent }, childrenOf(value), depth);
      const keyed = keyedNodes(value, options);
      if (keyed) visit(keyed, parent, depth);
      else for (const [key, below] of Object.entries(value)) add({ name: codeText(key), parent }, below, depth);
    } else if (value != null && value !== "") {
      throw new Error(
        `Expected a list or an object of children, but found ${quoted(value)}. ` +
          "If the nodes are objects, give their keys as `id` and `name`.",
      );
    }
  };
  atPlace(
    () => placeUnder(file, current),
    () => visit(top, undefined, 0),
  );
  return nodes;
}

function isTable(items: readonly unknown[], options: TaxonomyOptions): items is Row[] {
  if (options.parent !== undefined || options.levels !== undefined || options.prefixes) return true;
  if (!items.every(isRecord) || items.some((item) => Array.isArray(item.children) && item.children.some(isRecord)))
    return false;
  const isLink = (key: string): boolean =>
    [PARENT_HEADING, LEVEL_HEADING, /^path$/].some((heading) => heading.test(foldedName(key)));
  return items.some((item) => Object.keys(item).some((key) => !isRecord(item[key]) && isLink(key)));
}

function namesDownTo(node: Nested | undefined): string[] {
  const names: string[] = [];
  for (; node; node = node.parent) names.push(node.name);
  return names.reverse();
}

function placeUnder(file: string, parent: Nested | undefined): string {
  return parent ? `${file}, under ${quoted(namesDownTo(parent).join(" > "))}` : file;
}
