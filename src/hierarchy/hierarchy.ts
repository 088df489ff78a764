import { atPlace } from "../basics/at-place";
import { checkOptions, refuseOptions } from "../basics/checks";
import { groupBy } from "../basics/collections";
import { Displayable } from "../basics/displayable";
import { nearestHint } from "../basics/spelling";
import { listed, quoted } from "../basics/wording";
import { HierarchyBuilder, type Gloss, type HierarchyParts } from "./builder";
import type { Graph } from "./graph";
import { isBlank, nodeText, type NodeRef } from "./node-text";
import { outline } from "./outline";
import { warnOfCaseTwins } from "./twins";

export type { NodeRef };

/** A tree or a DAG of classes. The root is implicit and is not a node. */
export class Hierarchy extends Displayable {
  /** Ids, parents before children, otherwise in order of first mention. */
  readonly nodes: readonly string[];
  /** @internal Display names, in the order of `nodes`. */
  readonly names: readonly string[];
  /** @internal */
  readonly graph: Graph;
  /** @internal */
  readonly aliases: ReadonlyMap<string, number>;
  /** @internal */
  readonly glosses: ReadonlyMap<string, Gloss>;
  #indexById: Map<string, number> | undefined;
  #indicesByName: Map<string, number[]> | undefined;

  private constructor({ ids, names, graph, aliases, glosses = new Map() }: HierarchyParts) {
    super();
    this.nodes = Object.freeze(ids);
    this.names = names;
    this.graph = graph;
    this.aliases = aliases;
    this.glosses = glosses;
  }

  /** @internal */
  static of(parts: HierarchyParts): Hierarchy {
    return new Hierarchy(parts);
  }

  /** A node's id is the trimmed names on its path, joined by the separator ("/" by default). */
  static fromPaths(paths: readonly (string | readonly NodeRef[])[], options: { separator?: string } = {}): Hierarchy {
    checkOptions("Hierarchy.fromPaths", options, ["separator"]);
    const separator = checkSeparator(options.separator ?? "/");
    return Hierarchy.#fromEntries(paths, "paths", (builder, path) => {
      builder.addPath(Array.isArray(path) ? path : nodeText(path as string).split(separator), separator);
    });
  }

  /** From [parent, child] pairs. A node with no parent, or a null one, is a top node. */
  static fromEdges(edges: readonly (readonly (NodeRef | null)[])[]): Hierarchy {
    refuseOptions("Hierarchy.fromEdges", arguments[1]);
    return Hierarchy.#fromEntries(edges, "edges", (builder, edge) => {
      if (!Array.isArray(edge) || edge.length !== 2 || isBlank(edge[1])) {
        throw new Error("An edge is [parent, child], and only its parent may be null.");
      }
      if (isBlank(edge[0])) builder.addNode(nodeText(edge[1]));
      else builder.addEdge(nodeText(edge[0]), nodeText(edge[1]));
    });
  }

  static #fromEntries<T>(
    entries: readonly T[],
    what: string,
    add: (to: HierarchyBuilder, entry: T) => void,
  ): Hierarchy {
    if (!Array.isArray(entries)) throw new Error(`The ${what} must be an array, but got ${quoted(entries)}.`);
    const builder = new HierarchyBuilder();
    entries.forEach((entry, i) => atPlace(`${what}[${i}]`, () => add(builder, entry)));
    const parts = builder.build();
    warnOfCaseTwins(parts);
    return new Hierarchy(parts);
  }

  /** The ids of the nodes just above it. A node is given by its id, or by a name that no other has. */
  parents(node: NodeRef): string[] {
    return this.idsOf(this.graph.parents.at(this.indexOf(node)));
  }

  /** The ids of the nodes just below it. */
  children(node: NodeRef): string[] {
    return this.idsOf(this.graph.children.at(this.indexOf(node)));
  }

  /** The ids of all the nodes above it, from the top down. */
  ancestors(node: NodeRef): string[] {
    return this.idsOf(this.graph.ancestorsOf([this.indexOf(node)]));
  }

  /** The ids of all the nodes below it. */
  descendants(node: NodeRef): string[] {
    return this.idsOf(this.graph.descendantsOf([this.indexOf(node)]));
  }

  /** The ids of the other children of its parents. Top nodes are siblings of one another. */
  siblings(node: NodeRef): string[] {
    return this.idsOf(this.graph.siblingsOf(this.indexOf(node)));
  }

  /** Its display name. */
  name(node: NodeRef): string {
    return this.names[this.indexOf(node)];
  }

  /** The node's other names, if the taxonomy that was read gives any. */
  synonyms(node: NodeRef): string[] {
    return [...(this.glosses.get(this.nodes[this.indexOf(node)])?.synonyms ?? [])];
  }

  /** What the taxonomy that was read says the node means, or "". */
  description(node: NodeRef): string {
    return this.glosses.get(this.nodes[this.indexOf(node)])?.description ?? "";
  }

  /** 1 for a top node; by the longest path in a DAG. */
  depth(node: NodeRef): number {
    return this.graph.depths[this.indexOf(node)];
  }

  /** The names from the top down to each node of a tree, as `fromPaths` takes them. */
  toPaths(): string[][] {
    const paths: string[][] = [];
    this.names.forEach((name, node) => {
      const parents = this.graph.parents.at(node);
      if (parents.length > 1) {
        throw new Error(`${quoted(this.nodes[node])} has several parents, which paths cannot say. Use toEdges().`);
      }
      paths.push(parents.length === 0 ? [name] : [...paths[parents[0]], name]);
    });
    return paths;
  }

  /** [parent, child] pairs of ids, as `fromEdges` takes them. A top node's parent is null. */
  toEdges(): [string | null, string][] {
    return this.nodes.flatMap((id, node): [string | null, string][] => {
      const parents = this.idsOf(this.graph.parents.at(node));
      return parents.length === 0 ? [[null, id]] : parents.map((parent) => [parent, id]);
    });
  }

  override toString(): string {
    return outline(this.graph, this.names);
  }

  /** @internal The index of exactly this id, or of the node that has it as another id. */
  indexOfId(id: string): number | undefined {
    this.#indexById ??= this.nodes.reduce((byId, key, node) => byId.set(key, node), new Map<string, number>());
    return this.#indexById.get(id) ?? this.aliases.get(id);
  }

  /** @internal */
  indicesNamed(name: string): readonly number[] {
    this.#indicesByName ??= groupBy(this.names.keys(), (node) => this.names[node]);
    return this.#indicesByName.get(name) ?? [];
  }

  /** @internal Throws, with the way out, unless the reference means exactly one node. */
  indexOf(node: NodeRef): number {
    const text = nodeText(node);
    const index = this.indexOfId(text);
    if (index !== undefined) return index;
    const named = this.indicesNamed(text);
    if (named.length === 1) return named[0];
    if (named.length > 1) {
      throw new Error(
        `${quoted(text)} names ${named.length} nodes: ${listed(this.idsOf(named))}. Use one of these ids.`,
      );
    }
    throw new Error(`The hierarchy has no node ${quoted(text)}.${nearestHint(text, [...this.nodes, ...this.names])}`);
  }

  /** @internal */
  idsOf(indices: ArrayLike<number>): string[] {
    return Array.from(indices, (index) => this.nodes[index]);
  }

  /** @internal What figures and tables call a node: its name, or its id where the name is not unique. */
  caption(index: number): string {
    return this.indicesNamed(this.names[index]).length === 1 ? this.names[index] : this.nodes[index];
  }
}

export function checkSeparator(separator: unknown): string {
  if (typeof separator === "string" && separator !== "") return separator;
  throw new Error(`separator must be some text, such as "/", but is ${quoted(separator)}.`);
}

export function checkHierarchy(caller: string, value: unknown): void {
  if (!(value instanceof Hierarchy)) {
    throw new Error(`${caller} needs a Hierarchy, such as \`data.hierarchy\`, but got ${quoted(value)}.`);
  }
}
