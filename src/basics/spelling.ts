import { distance } from "fastest-levenshtein";
import { quoted } from "./wording";

const COMPARED_LENGTH = 200;

/** A sentence that lists the names nearest to a wrong one, with a leading space; empty if there are no names. */
export function nearestHint(wrong: string, names: Iterable<string>): string {
  const folded = (name: string): string => name.slice(0, COMPARED_LENGTH).toLowerCase();
  const nearest = [...new Set(names)]
    .map((name) => ({ name, edits: distance(folded(wrong), folded(name)) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3);
  return nearest.length === 0 ? "" : ` The nearest: ${nearest.map(({ name }) => quoted(name)).join(", ")}.`;
}
