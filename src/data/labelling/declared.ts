import { nearestHint } from "../../basics/spelling";
import { listed, quoted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { splitPath, uriIn, type WrittenLabel } from "./label-cell";

/** The node that a label means: by id, else by name, else as a path of ids or names. */
export function findDeclared(hierarchy: Hierarchy, label: WrittenLabel, separator: string | undefined): number {
  if (Array.isArray(label)) return followPath(hierarchy, label);
  if (nodesCalled(hierarchy, label).length > 0) return hierarchy.indexOf(label);
  const levels = splitPath(label, separator ?? (label.includes(">") && !uriIn(label) ? ">" : "/"));
  if (levels.length > 0 && nodesCalled(hierarchy, levels[0]).length > 0) return followPath(hierarchy, levels);
  throw unknownLabel(hierarchy, uriIn(label) ?? label);
}

function nodesCalled(hierarchy: Hierarchy, text: string): readonly number[] {
  const node = hierarchy.indexOfId(text);
  return node === undefined ? hierarchy.indicesNamed(text) : [node];
}

/** The path may start below the top, as when a table leaves out the taxonomy's single root. */
function followPath(hierarchy: Hierarchy, levels: readonly string[]): number {
  const { graph } = hierarchy;
  let node = -1;
  for (const level of levels) {
    const matches = childrenCalled(hierarchy, node, level);
    if (matches.length > 1) {
      throw new Error(
        `${quoted(level)} names ${matches.length} nodes: ${listed(hierarchy.idsOf(matches))}. Use an id.`,
      );
    }
    if (matches.length === 0) {
      const elsewhere = nodesCalled(hierarchy, level);
      if (elsewhere.length === 0) throw unknownLabel(hierarchy, level);
      if (node >= 0) {
        const parents = elsewhere.flatMap((other) => Array.from(graph.parents.at(other)));
        const captions = listed(parents.map((parent) => quoted(hierarchy.caption(parent))));
        throw new Error(
          `${quoted(level)} is under ${quoted(hierarchy.caption(node))}, ` +
            `but the declared hierarchy has it ${parents.length > 0 ? `under ${captions}` : "at the top"}.`,
        );
      }
    }
    node = matches[0] ?? hierarchy.indexOf(level);
  }
  return node;
}

/** Parent −1 is the root. */
function childrenCalled(hierarchy: Hierarchy, parent: number, text: string): number[] {
  const { graph, names } = hierarchy;
  const isChild = (node: number): boolean =>
    parent < 0 ? graph.depths[node] === 1 : graph.parents.at(node).includes(parent);
  const byId = hierarchy.indexOfId(text);
  if (byId !== undefined && isChild(byId)) return [byId];
  const [children, named] = [parent < 0 ? graph.top : graph.children.at(parent), hierarchy.indicesNamed(text)];
  // Either list can be very long, so search the shorter.
  return named.length < children.length ? named.filter(isChild) : Array.from(children).filter((c) => names[c] === text);
}

function unknownLabel(hierarchy: Hierarchy, text: string): Error {
  const padded = /^\d/.test(text) && hierarchy.nodes.find((id) => id.replace(/^0+/, "") === text);
  const hint = padded
    ? ` It has ${quoted(padded)}: if the codes were stored as numbers and lost their zeros, store them as text.`
    : nearestHint(text, [...hierarchy.nodes, ...hierarchy.names]);
  return new Error(`The declared hierarchy has no node ${quoted(text)}.${hint}`);
}
