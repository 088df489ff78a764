import { atPlace } from "../../basics/at-place";
import { IndexLists } from "../../basics/index-lists";
import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { warnOfMissingValueNames } from "../../data/labelling/doubts";
import { pathOf } from "../../data/labelling/label-cell";
import { addGloss, type Gloss } from "../../hierarchy/builder";
import { Graph } from "../../hierarchy/graph";
import { Hierarchy } from "../../hierarchy/hierarchy";
import { tooDeep, tooManyNodes, MAX_DEPTH, MAX_NODES } from "../../hierarchy/limits";
import { isBlank, nodeText } from "../../hierarchy/node-text";
import { warnOfCaseTwins } from "../../hierarchy/twins";

/** The names from the top down to a node, and its own id and display name if it has them. */
export interface PathEntry {
  levels: readonly string[];
  id?: string;
  name?: string;
  gloss?: Partial<Gloss>;
}

interface PathNode {
  level: string;
  parent: PathNode | undefined;
  /** By every spelling met, so that a level is tidied once and not on each line that passes through it. */
  children: Map<string, PathNode> | undefined;
  id: string | undefined;
  name: string | undefined;
  entry: number;
  index: number;
}

/** A node without an id of its own has its path as its id. `entryAt` is called once for each entry, in order. */
export function hierarchyOfPaths(
  count: number,
  entryAt: (i: number) => PathEntry,
  separator: string,
  place: (i: number) => string,
): Hierarchy {
  const nodes: PathNode[] = [];
  const top = new Map<string, PathNode>();
  let entry = 0;
  const nodeAt = (levels: readonly string[]): PathNode | undefined => {
    let parent: PathNode | undefined;
    for (let depth = 0; depth < levels.length; depth++) {
      const written = levels[depth];
      const siblings = parent ? (parent.children ??= new Map()) : top;
      let node: PathNode | undefined = siblings.get(written);
      if (!node) {
        const level = nodeText(written);
        // Blank levels end the path. `pathOf` refuses one that goes on after them.
        if (level === "") return levels.slice(depth).every(isBlank) ? parent : nodeAt(pathOf(levels)[0]);
        node = siblings.get(level) as PathNode | undefined;
        if (!node) {
          node = { level, parent, children: undefined, id: undefined, name: undefined, entry, index: nodes.length };
          nodes.push(node);
          siblings.set(level, node);
        }
        if (written !== level) siblings.set(written, node);
        if (nodes.length > MAX_NODES) throw tooManyNodes();
      }
      parent = node;
    }
    return parent;
  };
  const paths = new Map<PathNode, string>();
  const pathTo = ({ parent, level }: PathNode): string => {
    if (parent && !paths.has(parent)) paths.set(parent, pathTo(parent));
    return parent ? paths.get(parent) + separator + level : level;
  };
  const glossed: [PathNode, Partial<Gloss>][] = [];
  const add = ({ levels, id, name, gloss }: PathEntry): void => {
    if (levels.length > MAX_DEPTH) throw tooDeep();
    const node = nodeAt(levels);
    if (!node && id) throw new Error(`The id ${quoted(id)} has no path. Fill it in, or remove it.`);
    if (node && name) node.name = name;
    if (node && gloss) glossed.push([node, gloss]);
    if (!node || !id) return;
    if ((node.id ?? id) !== id)
      throw new Error(`${quoted(pathTo(node))} has two ids, ${quoted(node.id)} and ${quoted(id)}. Keep one.`);
    node.id = id;
    node.entry = entry;
  };

  const ids = new Set<string>();
  const addId = (node: PathNode): void => {
    entry = node.entry;
    const id = (node.id ??= pathTo(node));
    if (ids.add(id).size > node.index) return;
    const [first, second] = [nodes.find((other) => other.id === id) as PathNode, node].map(pathTo);
    throw new Error(
      first === second
        ? `Two different paths would share the id ${quoted(id)}. Choose a \`separator\` that no name contains.`
        : `The id ${quoted(id)} is given to both ${quoted(first)} and ${quoted(second)}. Change one.`,
    );
  };
  atPlace(
    () => place(entry),
    () => {
      for (; entry < count; entry++) add(entryAt(entry));
      nodes.forEach(addId);
    },
  );
  const glosses = new Map<string, Gloss>();
  for (const [{ id }, gloss] of glossed) addGloss(glosses, id as string, gloss);
  return hierarchyOfNodes(nodes, [...ids], glosses);
}

function hierarchyOfNodes(nodes: readonly PathNode[], ids: readonly string[], glosses: Map<string, Gloss>): Hierarchy {
  const parentsOf = ({ parent }: PathNode): number[] => (parent ? [parent.index] : []);
  const graph = new Graph(IndexLists.build(nodes.length, (i) => parentsOf(nodes[i])));
  const parts = { ids, names: nodes.map(({ name, level }) => name ?? level), graph, aliases: new Map(), glosses };
  const hierarchy = Hierarchy.of(parts);
  warnOfCaseTwins(parts);
  warnOfMissingValueNames(hierarchy);
  warnOfEdges(hierarchy);
  return hierarchy;
}

/** Pairs of parent and child also pass for paths, but then most top nodes are children as well. */
function warnOfEdges({ names, graph }: Hierarchy): void {
  if (graph.height !== 2) return;
  const below = new Set(names.filter((name, node) => graph.parents.at(node).some((parent) => names[parent] !== name)));
  const both = Array.from(graph.top, (node) => names[node]).filter((name) => below.has(name));
  if (both.length < graph.top.length / 2) return;
  warn(
    `Top nodes recur below the top, as other nodes: ${listed(both.map(quoted), 3)}. If the file lists ` +
      'edges and not paths, save it as a table with the columns "parent" and "id".',
  );
}

/** " > " or a like arrow if any path has it, and otherwise "/". */
export function usualSeparator(paths: readonly string[]): string {
  return [" > ", " -> ", " >> ", ">"].find((separator) => paths.some((path) => path.includes(separator))) ?? "/";
}
