import { quoted } from "../../basics/wording";
import { HierarchyBuilder } from "../../hierarchy/builder";
import { Hierarchy } from "../../hierarchy/hierarchy";
import { tooDeep, MAX_DEPTH } from "../../hierarchy/limits";
import { nodeText } from "../../hierarchy/node-text";

const PADDING = /(\/0)+$/;

/** The classes of a `hierarchical` attribute. Clus lists a tree as paths, and a DAG as `parent/child` edges. */
export class ClusClasses {
  readonly #paths: string[][];
  /** Every path, and every level on its own. */
  readonly #known = new Set<string>();
  /** The labels that are a single known level. */
  readonly #plainLabels = new Set<string>();
  #hasPathLabel = false;

  constructor(entries: readonly string[]) {
    this.#paths = entries.filter((entry) => entry !== "").map((entry) => entry.split("/").map(nodeText));
    if (this.#paths.length === 0)
      throw new Error("The hierarchical attribute lists no classes. List them as a,a/b,a/c.");
    for (const path of this.#paths) {
      if (path.includes("")) throw new Error(`The class ${quoted(path.join("/"))} has an empty level.`);
      if (path.length > MAX_DEPTH) throw tooDeep();
    }
    if (this.#isPadded()) this.#paths = this.#paths.map((path) => path.join("/").replace(PADDING, "").split("/"));
    for (const path of this.#paths)
      path.forEach((level, i) => this.#known.add(level).add(path.slice(0, i + 1).join("/")));
  }

  /** Whether the cell holds labels of these classes, and nothing else. */
  knows(cell: string): boolean {
    return cell.split("@").every((label) => this.#known.has(this.#unpadded(label)));
  }

  /** The cell, without the zeros that pad its labels. */
  readLabels(cell: string): string {
    const labels = cell.split("@").map((label) => this.#unpadded(label));
    for (const label of labels) {
      if (label.includes("/")) this.#hasPathLabel = true;
      else if (this.#known.has(label)) this.#plainLabels.add(label);
    }
    return labels.join("@");
  }

  /** Once the rows are read, since their labels help to tell a DAG from a tree of two levels. */
  hierarchy(): Hierarchy {
    const isDag = this.#isDag();
    const builder = new HierarchyBuilder();
    for (const path of this.#paths) {
      if (!isDag) builder.addPath(path, "/");
      else if (path[0] === "root") builder.addNode(path[1]);
      else builder.addEdge(path[0], path[1]);
    }
    return Hierarchy.of(builder.build());
  }

  #unpadded(written: string): string {
    let label = written.trim();
    while (label.endsWith("/0") && !this.#known.has(label)) label = label.slice(0, -2);
    return label;
  }

  /** In Clus "2/0" means "2". A file that lists both, or has a level below a zero, means the zero as a class. */
  #isPadded(): boolean {
    const listed = new Set(this.#paths.map((path) => path.join("/")));
    const padded = this.#paths.filter((path) => path.includes("0"));
    const isPadding = (path: string[]): boolean =>
      path[0] !== "0" && path.slice(path.indexOf("0")).every((l) => l === "0");
    const isClass = (path: string[]): boolean => path[0] === "root" || listed.has(path.slice(0, -1).join("/"));
    return padded.every(isPadding) && !padded.every(isClass);
  }

  #isDag(): boolean {
    if (this.#hasPathLabel || this.#paths.some((path) => path.length !== 2)) return false;
    const parents = new Set(this.#paths.map(([parent]) => parent));
    if (parents.has("root")) return true;
    if (this.#paths.some(([parent, child]) => parent === child)) return false;
    const parentOf = new Map(this.#paths.map(([parent, child]) => [child, parent]));
    return this.#paths.some(
      ([parent, child]) => parents.has(child) || (parentOf.get(child) !== parent && this.#plainLabels.has(child)),
    );
  }
}
