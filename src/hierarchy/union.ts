import { HierarchyBuilder } from "./builder";
import { Hierarchy } from "./hierarchy";

/** Every node and edge of both, matched by id. It is `first` itself where that lacks neither. */
export function unionOf(first: Hierarchy, second: Hierarchy): Hierarchy {
  if (first === second || covers(first, second)) return first;
  const builder = new HierarchyBuilder();
  for (const hierarchy of [first, second]) {
    const idInUnion = (id: string): string => first.nodes[first.indexOfId(id) ?? -1] ?? id;
    hierarchy.nodes.forEach((id, node) => {
      if (!builder.has(idInUnion(id))) builder.addNode(id, hierarchy.names[node]);
      for (const parent of hierarchy.parents(id)) builder.addEdge(idInUnion(parent), idInUnion(id));
    });
    for (const [alias, node] of hierarchy.aliases) builder.addAlias(alias, idInUnion(hierarchy.nodes[node]));
    for (const [id, gloss] of hierarchy.glosses) builder.addGloss(idInUnion(id), gloss);
  }
  return Hierarchy.of(builder.build());
}

function covers(wide: Hierarchy, narrow: Hierarchy): boolean {
  const moved = narrow.nodes.map((id) => wide.indexOfId(id) ?? -1);
  return moved.every(
    (node, own) =>
      node >= 0 && narrow.graph.parents.at(own).every((parent) => wide.graph.parents.at(node).includes(moved[parent])),
  );
}

/** Block after block is moved between the same two hierarchies. */
const latestPlaces = new WeakMap<Hierarchy, { narrow: Hierarchy; places: Int32Array }>();

/** The index in `wide` of each node of `narrow`. */
export function placesIn(wide: Hierarchy, narrow: Hierarchy): Int32Array {
  if (latestPlaces.get(wide)?.narrow !== narrow) {
    latestPlaces.set(wide, { narrow, places: Int32Array.from(narrow.nodes, (id) => wide.indexOf(id)) });
  }
  return latestPlaces.get(wide)!.places;
}
