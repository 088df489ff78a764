// A model that must pick a class can be sure of text that fits none. So a code is also checked against its class's wording.
import { logitOf } from "../basics/numbers";
import type { FeatureColumns } from "../columns/feature-columns";
import type { Encoder } from "../features/encoder";
import { wordsOf } from "../features/terms";
import type { Answer, Wording } from "./record";

/** The log-odds that a code loses for each unit by which its fit is below the usual one. More would code fewer usual rows. */
const PENALTY = 2;

const mixed = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x01000193);

/**
 * Hashes of a row's different words and pairs of words, where the ends of a text count as words in a pair. Saved rules
 * depend on every detail of this.
 */
export function termsOf({ features }: Encoder, { columns }: FeatureColumns, row: number): number[] {
  const terms = new Set<number>();
  features.forEach(({ role }, feature) => {
    const words = role === "text" ? wordsOf((columns[feature].values[row] as string | null) ?? "") : [];
    let before = 1;
    for (const word of words) {
      let hash = 0x811c9dc5;
      for (let i = 0; i < word.length; i++) hash = mixed(hash, word.charCodeAt(i));
      terms.add(hash).add(mixed(mixed(before, 0), hash));
      before = hash;
    }
    if (words.length > 0) terms.add(mixed(mixed(before, 0), 1));
  });
  return [...terms];
}

/** The answer, made less sure if these terms fit its classes worse than is usual. Each term counts for its best class. */
export function checkedAgainst(wording: Wording, terms: readonly number[], { nodes, sureness }: Answer): Answer {
  let fit = 0;
  for (const term of terms) fit += Math.max(...Array.from(nodes, (node) => fitOf(wording, node, term))) / terms.length;
  if (terms.length === 0 || fit >= wording.usual) return { nodes, sureness };
  return { nodes, sureness: 1 / (1 + Math.exp(PENALTY * (wording.usual - fit) - logitOf(sureness))) };
}

function fitOf({ starts, terms, fits, unseen }: Wording, node: number, term: number): number {
  for (let low = starts[node], high = starts[node + 1]; low < high;) {
    const middle = (low + high) >> 1;
    if (terms[middle] === term) return fits[middle];
    if (terms[middle] < term) low = middle + 1;
    else high = middle;
  }
  return unseen[node];
}
