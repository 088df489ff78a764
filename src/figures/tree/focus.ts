import type { Hierarchy, NodeRef } from "../../hierarchy/hierarchy";
import { captionOf } from "../style/names";
import { mentioned } from "../style/text";

/** The nodes that a figure is about. */
export interface Focus {
  under: number | undefined;
  nodes: number[];
  /** " under Mammal", to end a title with, or nothing. */
  where: string;
}

/** A node and everything below it, or without one the whole hierarchy. */
export function focusOn(hierarchy: Hierarchy, node: NodeRef | undefined): Focus {
  if (hierarchy.nodes.length === 0) throw new Error("The hierarchy has no nodes, so there is nothing to draw.");
  if (node === undefined) return { under: undefined, nodes: [...hierarchy.nodes.keys()], where: "" };
  const under = hierarchy.indexOf(node);
  const nodes = Array.from(hierarchy.graph.withDescendants([under]));
  return { under, nodes, where: ` under ${mentioned(captionOf(hierarchy, under))}` };
}
