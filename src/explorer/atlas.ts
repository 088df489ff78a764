import { IndexLists } from "../basics/index-lists";
import { Graph } from "../hierarchy/graph";
import { nodeTitles, type Title } from "../hierarchy/titles";
import type { Snapshot } from "./snapshot";

/** Stands for the whole hierarchy, as the parent of the top nodes. */
export const ROOT = -1;

/** A snapshot's hierarchy, ready to walk and to search. */
export class Atlas {
  readonly ids: readonly string[];
  readonly graph: Graph;
  readonly titles: Title[];
  readonly #names: string[];
  readonly #support: (number | null)[];
  #keys: { id: string; name: string }[] | undefined;

  constructor({ ids, names, parents, results }: Snapshot) {
    this.ids = ids;
    this.graph = new Graph(IndexLists.from(parents));
    this.#names = names.map((name, node) => name || ids[node]);
    this.titles = nodeTitles(ids, this.#names, this.graph);
    this.#support = results[0].values.support;
  }

  /** The judged rows at or below the node. */
  support(node: number): number {
    return this.#support[node] ?? 0;
  }

  isIgnored(node: number): boolean {
    return this.#support[node] === null;
  }

  children(node: number): number[] {
    return Array.from(node === ROOT ? this.graph.top : this.graph.children.at(node));
  }

  /** In a DAG, the deepest parent. */
  parent(node: number): number {
    const { parents, depths } = this.graph;
    return parents.at(node).reduce((best, each) => (best === ROOT || depths[each] > depths[best] ? each : best), ROOT);
  }

  /** The ancestors on one path, from the top down. */
  pathTo(node: number): number[] {
    const path: number[] = [];
    for (let above = node === ROOT ? ROOT : this.parent(node); above !== ROOT; above = this.parent(above))
      path.push(above);
    return path.reverse();
  }

  /** What `search` compares with. It takes a moment in a large hierarchy, so the view asks for it ahead of time. */
  searchKeys(): { id: string; name: string }[] {
    return (this.#keys ??= this.ids.map((given, node) => {
      const id = folded(given);
      return { id, name: this.#names[node] === given ? id : folded(this.#names[node]) };
    }));
  }

  /** The nodes whose id or name holds every word, whatever the case and accents. The best match comes first. */
  search(query: string): number[] {
    const [typed, wanted] = [query.trim(), folded(query)];
    if (typed === "") return [];
    const words = wanted.split(" ");
    const ranks: number[][] = [[], [], [], [], [], []];
    this.searchKeys().forEach(({ id, name }, node) => {
      if (!words.every((word) => name.includes(word) || id.includes(word))) return;
      const tests = [
        this.ids[node] === typed,
        id === wanted || name === wanted,
        name.startsWith(wanted),
        name.includes(` ${wanted}`),
        name.includes(wanted) || id.startsWith(wanted),
        true,
      ];
      ranks[tests.indexOf(true)].push(node);
    });
    return ranks.flatMap((nodes) => nodes.sort((a, b) => this.support(b) - this.support(a)));
  }
}

function folded(text: string): string {
  const bare = /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ı", "i") : text;
  // A lone space is not matched, since replacing each of them would take most of the time.
  return bare
    .toLowerCase()
    .replace(/[\s_]{2,}|[^\S ]|_/g, " ")
    .trim();
}
