import { cached } from "../../basics/collections";
import { isolated } from "../../basics/direction";
import { grouped } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeTitles, titleText, type Title } from "../../hierarchy/titles";
import { separatorFor } from "../../tables/grid";

/** A longer id, such as an address, would crowd out the name. */
const LONGEST_CODE = 16;
const MOST_NAMED = 8;

const known = new WeakMap<Hierarchy, Title[]>();

/** What a figure calls a node: its code and its name, or for a bare code a name that is under it. */
export function captionOf(hierarchy: Hierarchy, node: number): string {
  const titles = cached(known, hierarchy, () => nodeTitles(hierarchy.nodes, hierarchy.names, hierarchy.graph));
  const { code, name, under } = titles[node];
  if (code === null || code.length > LONGEST_CODE) return isolated(hierarchy.caption(node));
  return titleText({ code, name: name && isolated(name), under: under && isolated(under.replace(/ · .*/s, " · …")) });
}

/** The first few nodes, with a mark between them that none of their names holds. */
export function captionsOf(hierarchy: Hierarchy, nodes: ArrayLike<number>): string {
  const shown = Array.from({ length: Math.min(MOST_NAMED, nodes.length) }, (_, i) => captionOf(hierarchy, nodes[i]));
  return (
    shown.join(separatorFor(shown)) +
    (nodes.length > MOST_NAMED ? ` and ${grouped(nodes.length - MOST_NAMED)} more` : "")
  );
}
