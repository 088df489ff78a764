// Learns how each class is worded, from the training rows alone, so that the held-back rows stay a fair test.
import { IndexLists } from "../basics/index-lists";
import { sum } from "../basics/numbers";
import { permutation, seededRandom } from "../basics/random";
import type { Wording } from "../model/record";
import { termsOf } from "../model/wording";
import type { Model } from "../training/model";

/** Rows are sampled up to this many terms, since each may add eight bytes to the saved model. */
const MOST_TERMS = 2_000_000;

type Counts = Map<number, number>;

/**
 * A term's fit is the log of how much likelier it is in the class than in all the text. A class is taken to draw on all the
 * text as often as it has a term only once, which is Good and Turing's estimate of how often it brings a new one.
 */
export function learnWording(model: Model): Wording | undefined {
  const { trainedOn: data, hierarchy, state } = model;
  // A model that also reads numbers or sentence vectors may be rightly sure of a row whose words are new.
  if (state.encoder.dense.length > 0) return undefined;
  if (!data?.size) return state.coding?.wording;
  const input = model.input(data);
  const everywhere: Counts = new Map();
  const byNode = hierarchy.nodes.map((): Counts => new Map());
  const rows: { node: number; terms: number[] }[] = [];
  let total = 0;
  for (const row of permutation(data.size, seededRandom(1))) {
    const terms = termsOf(state.encoder, input, row);
    for (const node of terms.length > 0 ? data.labels.specific.at(row) : []) {
      for (const counts of [everywhere, byNode[node]]) for (const t of terms) counts.set(t, (counts.get(t) ?? 0) + 1);
      rows.push({ node, terms });
      total += terms.length;
    }
    if (total > MOST_TERMS) break;
  }
  if (total === 0) return undefined;

  const sizes = byNode.map((counts) => sum([...counts.values()]));
  const novelty = byNode.map(
    (counts, node) => (1 + sum([...counts.values()].map((n) => +(n === 1)))) / (1 + sizes[node]),
  );
  /** With `own`, the number of terms in a training row, that row is left out of the counts. */
  const fitOf = (node: number, term: number, own: number = 0): number => {
    const inClass = (byNode[node].get(term)! - Math.sign(own)) / (sizes[node] - own || 1);
    const inAll = (everywhere.get(term)! - Math.sign(own) + 0.5) / total;
    return Math.log(novelty[node] + ((1 - novelty[node]) * inClass) / inAll);
  };
  const rowFits = Float64Array.from(
    rows,
    ({ node, terms }) => sum(terms.map((term) => fitOf(node, term, terms.length))) / terms.length,
  );
  const lists = byNode.map((counts) => [...counts.keys()].sort((a, b) => a - b));
  const { starts, items } = IndexLists.from(lists);
  return {
    starts,
    terms: items,
    fits: Float32Array.from(lists.flatMap((terms, node) => terms.map((term) => fitOf(node, term)))),
    unseen: Float32Array.from(novelty, Math.log),
    usual: rowFits.sort()[rows.length >> 1],
  };
}
