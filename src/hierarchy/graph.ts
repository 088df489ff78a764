import type { IndexLists } from "../basics/index-lists";

/** The shape of a hierarchy, in integers. A parent's index is always lower than its child's, and all lists ascend. */
export class Graph {
  readonly size: number;
  readonly children: IndexLists;
  /** The children of the implicit root. */
  readonly top: Int32Array;
  /** 1 for a top node; by the longest path in a DAG. */
  readonly depths: Int32Array;
  readonly height: number;
  readonly isTree: boolean;
  /** Scratch for walks; all zeros between them. */
  readonly #seen: Uint8Array;

  constructor(readonly parents: IndexLists) {
    this.size = parents.count;
    this.children = parents.transposed(this.size);
    this.depths = new Int32Array(this.size);
    this.#seen = new Uint8Array(this.size);
    const top: number[] = [];
    for (let node = 0; node < this.size; node++) {
      let above = 0;
      for (let k = parents.starts[node]; k < parents.starts[node + 1]; k++) {
        above = Math.max(above, this.depths[parents.items[k]]);
      }
      this.depths[node] = above + 1;
      if (above === 0) top.push(node);
    }
    this.top = Int32Array.from(top);
    this.height = this.depths.reduce((deepest, depth) => Math.max(deepest, depth), 0);
    this.isTree = parents.items.length === this.size - top.length;
  }

  isLeaf(node: number): boolean {
    return this.children.lengthOf(node) === 0;
  }

  /** Every node above any of these. It holds one of them only if that is above another. */
  ancestorsOf(nodes: ArrayLike<number>): Int32Array {
    return this.#walk(nodes, this.parents, false);
  }

  descendantsOf(nodes: ArrayLike<number>): Int32Array {
    return this.#walk(nodes, this.children, false);
  }

  withAncestors(nodes: ArrayLike<number>): Int32Array {
    return this.#walk(nodes, this.parents, true);
  }

  withDescendants(nodes: ArrayLike<number>): Int32Array {
    return this.#walk(nodes, this.children, true);
  }

  /** The other children of any of the node's parents. Top nodes are siblings of one another. */
  siblingsOf(node: number): Int32Array {
    const lists = Array.from(this.parents.at(node), (parent) => this.children.at(parent));
    const family =
      lists.length < 2 ? (lists[0] ?? this.top) : Int32Array.from(new Set(lists.flatMap((list) => [...list]))).sort();
    return family.filter((other) => other !== node);
  }

  /** Those of the nodes that are not above another of them, once each. */
  mostSpecific(nodes: ArrayLike<number>): Int32Array {
    if (nodes.length < 2) return Int32Array.from(nodes);
    const above = new Set(this.ancestorsOf(nodes));
    return Int32Array.from(new Set(Array.from(nodes)))
      .filter((node) => !above.has(node))
      .sort();
  }

  #walk(from: ArrayLike<number>, { starts, items }: IndexLists, includeStart: boolean): Int32Array {
    const seen = this.#seen;
    const found: number[] = [];
    for (let i = 0; i < from.length; i++) {
      if (includeStart) visit(from[i], seen, found);
      else for (let k = starts[from[i]]; k < starts[from[i] + 1]; k++) visit(items[k], seen, found);
    }
    for (let i = 0; i < found.length; i++)
      for (let k = starts[found[i]]; k < starts[found[i] + 1]; k++) visit(items[k], seen, found);
    const nodes = new Int32Array(found.length);
    for (let i = 0; i < found.length; i++) {
      nodes[i] = found[i];
      seen[found[i]] = 0;
    }
    return nodes.length > 1 ? nodes.sort() : nodes;
  }
}

function visit(node: number, seen: Uint8Array, found: number[]): void {
  if (seen[node] === 0) found.push(node);
  seen[node] = 1;
}
