import { countsOf } from "../basics/collections";
import { upTo } from "../basics/numbers";
import type { Graph } from "./graph";

/** What readers are shown of a node. */
export interface Title {
  /** The id, where the name does not already tell it. */
  code: string | null;
  /** Null for a bare code in a hierarchy that names the nodes below it. */
  name: string | null;
  /** For such a node, some of the names below it. */
  under: string | null;
}

const MOST_UNDER = 3;

/** A title for each node. No two are the same. */
export function nodeTitles(ids: readonly string[], names: readonly string[], graph: Graph): Title[] {
  const uses = countsOf(names);
  const titles = new Array<Title>(ids.length);
  const namesBelow = new Array<string[]>(ids.length);
  for (let node = ids.length - 1; node >= 0; node--) {
    const [id, name] = [ids[node], names[node]];
    if (!id.endsWith(name)) {
      titles[node] = { code: id, name, under: null };
      namesBelow[node] = [name];
      continue;
    }
    const lists = graph.isLeaf(node) ? [] : Array.from(graph.children.at(node), (child) => namesBelow[child]);
    const below = (namesBelow[node] = lists.some((list) => list.length > 0) ? fromEach(lists) : []);
    if (below.length > 0 && id === name) {
      titles[node] = { code: id, name: null, under: below.map((each, i) => (i < MOST_UNDER ? each : "…")).join(" · ") };
    } else {
      // The id is a path that ends in the name. A name such as "02" or "other" means nothing without the rest.
      titles[node] = { code: null, name: uses.get(name) === 1 && /\p{L}/u.test(name) ? name : id, under: null };
    }
  }
  return titles;
}

/** "0101 Horses", or "11-1 (Chief Executives · Legislators)". */
export function titleText({ code, name, under }: Title): string {
  return [code, name, under && `(${under})`].filter(Boolean).join(" ");
}

/** The first of each list, then the second of each, so that the few span the branches. Short names come first, as more of them fit. */
function fromEach(lists: string[][]): string[] {
  const byPlace = (place: number): string[] =>
    lists.flatMap((list) => list[place] ?? []).sort((a, b) => a.length - b.length);
  const names = new Set([...upTo(MOST_UNDER + 1)].flatMap(byPlace));
  return [...names].slice(0, MOST_UNDER + 1);
}
