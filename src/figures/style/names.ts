import { isolated } from "../../basics/direction";
import { grouped } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeTitles, titleText, type Title } from "../../hierarchy/titles";
import { separatorFor } from "../../tables/grid";

/** A longer id, such as an address, would crowd out the name. */
const LONGEST_CODE = 16;

const known = new WeakMap<Hierarchy, Title[]>();

/** What a figure calls a node: its code and its name, or for a bare code a name that is under it. */
export function captionOf(hierarchy: Hierarchy, node: number): string {
  if (!known.has(hierarchy)) known.set(hierarchy, nodeTitles(hierarchy.nodes, hierarchy.names, hierarchy.graph));
  const { code, name, under } = known.get(hierarchy)![node];
  if (code === null || code.length > LONGEST_CODE) return isolated(hierarchy.caption(node));
  return titleText({ code, name: name && isolated(name), under: under && isolated(under.replace(/ · .*/s, " · …")) });
}

/** The first few nodes, with a mark between them that none of their names holds. */
export function captionsOf(hierarchy: Hierarchy, nodes: ArrayLike<number>, most: number = 8): string {
  const shown = Array.from({ length: Math.min(most, nodes.length) }, (_, i) => captionOf(hierarchy, nodes[i]));
  return shown.join(separatorFor(shown)) + (nodes.length > most ? ` and ${grouped(nodes.length - most)} more` : "");
}
