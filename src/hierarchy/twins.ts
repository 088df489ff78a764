import { warn } from "../basics/warn";
import { listed, quoted } from "../basics/wording";
import type { HierarchyParts } from "./builder";
import { isAscii } from "./node-text";

/** For a hierarchy that a user typed, where siblings with such names are often one class spelt twice. */
export function warnOfCaseTwins({ ids, names, graph }: HierarchyParts): void {
  const twins = new Set<string>();
  const search = (siblings: Int32Array): void => {
    const firstSpelling = new Map<string, number>();
    for (const node of siblings) {
      const key = folded(names[node]);
      const first = firstSpelling.get(key);
      if (first === undefined) firstSpelling.set(key, node);
      else if (names[first] !== names[node]) twins.add(`${quoted(ids[first])} and ${quoted(ids[node])}`);
    }
  };
  search(graph.top);
  for (let node = 0; node < graph.size; node++) if (graph.children.lengthOf(node) > 1) search(graph.children.at(node));
  if (twins.size === 0) return;
  warn(
    `These nodes differ only in case, width, spacing or a final dot, and are kept apart: ${listed([...twins], 5)}. ` +
      "If they are one, spell them alike.",
  );
}

function folded(name: string): string {
  const text = (isAscii(name) ? name : name.normalize("NFKC").replace(/\p{DI}/gu, ""))
    .toLowerCase()
    .replace(/\s{2,}/g, " ");
  return text.endsWith(".") ? text.slice(0, -1) : text;
}
