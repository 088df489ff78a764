import { quoted } from "../../basics/wording";
import { HierarchyBuilder } from "../../hierarchy/builder";
import { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeText } from "../../hierarchy/node-text";

/** Clus lists a tree as paths, and a DAG as `parent/child` edges that start from `root`. */
export function clusHierarchy(entries: readonly string[]): Hierarchy {
  const paths = entries.filter((entry) => entry !== "").map((entry) => entry.split("/").map(nodeText));
  if (paths.length === 0) throw new Error("The hierarchical attribute lists no classes. List them as a,a/b,a/c.");
  const isDag = paths.every((path) => path.length === 2) && paths.some(([parent]) => parent === "root");
  const builder = new HierarchyBuilder();
  for (const path of paths) {
    if (path.includes("")) throw new Error(`The class ${quoted(path.join("/"))} has an empty level.`);
    if (!isDag) builder.addPath(path, "/");
    else if (path[0] === "root") builder.addNode(path[1]);
    else builder.addEdge(path[0], path[1]);
  }
  return Hierarchy.of(builder.build());
}
