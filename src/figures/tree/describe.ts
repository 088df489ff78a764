import { counted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { captionOf, captionsOf } from "../style/names";
import { page } from "../style/page";
import { hoverText, shortened } from "../style/text";
import type { Branch, Excerpt } from "./excerpt";

const MOST_LINES = 30;
/** Past this many, naming a DAG's further parents would crowd out the tree. */
const MOST_NAMED_LINKS = 8;

/** A node's hover label: its name in full, where it stands, and then `lines`. */
export function nodeHover(hierarchy: Hierarchy, node: number, ...lines: string[]): string {
  const parents = hierarchy.graph.parents.at(node);
  const [id, name] = [hierarchy.nodes[node], hierarchy.names[node]];
  return hoverText(
    id === name ? captionOf(hierarchy, node) : name,
    id === name ? "" : `id: ${id}`,
    parents.length > 0 ? `under ${captionsOf(hierarchy, parents)}` : "",
    ...lines,
  );
}

/** "(+3)" after the name of a node that has three children which are not drawn. */
export function hiddenMark({ hiddenChildren }: Branch): string {
  return hiddenChildren > 0 ? `(+${hiddenChildren})` : "";
}

export function hiddenMarkNote({ branches }: Excerpt): string {
  return branches.some((branch) => branch.hiddenChildren > 0)
    ? "A “+” in brackets counts children that are not drawn."
    : "";
}

/** "(also under Pet)". Words, since a line across a dense tree seems to touch the nodes that it passes. */
export function furtherParents(hierarchy: Hierarchy, { crossLinks }: Excerpt, branch: Branch): string {
  const parents = crossLinks.flatMap(([parent, child]) => (child === branch ? [parent.node] : []));
  if (parents.length === 0 || crossLinks.length > MOST_NAMED_LINKS) return "";
  return `(also under ${shortened(captionsOf(hierarchy, parents), 120)})`;
}

export function furtherParentsNote({ crossLinks }: Excerpt): string {
  if (page().isPaper) return crossLinks.length > 0 ? "A node with several parents stands under the deepest." : "";
  if (crossLinks.length <= MOST_NAMED_LINKS) return "";
  return `Each node stands under its deepest parent; ${counted(crossLinks.length, "link")} to further parents are only in the hover text.`;
}

/** The excerpt as indented lines, for a terminal. */
export function excerptText(hierarchy: Hierarchy, { branches }: Excerpt, detail: (node: number) => string): string {
  const lines = branches
    .slice(0, MOST_LINES)
    .map(({ node, level }) => `${"  ".repeat(level + 1)}${captionOf(hierarchy, node)}  ${detail(node)}`.trimEnd());
  if (branches.length > MOST_LINES) lines.push(`  … and ${counted(branches.length - MOST_LINES, "more node")}`);
  return lines.join("\n");
}
