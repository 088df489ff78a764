import { IndexLists } from "../../basics/index-lists";
import { upTo } from "../../basics/numbers";
import { chanceOfEnding, sharesApart } from "../../decoders/one-node";
import { trueSets, type Cases } from "../cases";
import { meanOverRows } from "../statistic";
import { rowReader } from "./scored-rows";

/** A row's value, from the places (0 for the first) of its labels that are among the first k, and all its labels. */
export type ValueAtK = (places: number[], labels: number, k: number) => number;

export const precisionAtK: ValueAtK = (places, _, k) => places.length / k;
export const recallAtK: ValueAtK = (places, labels) => places.length / labels;
export const ndcgAtK: ValueAtK = (places, labels, k) => gain(places) / gain([...upTo(Math.min(labels, k))]);

function gain(places: number[]): number {
  return places.reduce((total, place) => total + 1 / Math.log2(place + 2), 0);
}

/**
 * The mean over the labelled rows. The leaves are ranked, with the inner nodes that are some row's most specific label.
 * As in a model's suggestions, an inner node counts with the score that its children leave, and the earlier node wins a tie.
 */
export function meanAtK(cases: Cases, valueOf: ValueAtK, k: number): number {
  const { graph, judged, isIgnored } = cases;
  const sets = cases.once(trueSets);
  const specific = IndexLists.build(cases.size, (row) => graph.mostSpecific(sets.at(row)));
  const isRanked = new Uint8Array(graph.size).map((_, node) => Number(graph.isLeaf(node)));
  for (const node of specific.items) isRanked[node] = 1;
  const ends = { several: specific.longest > 1, apart: sharesApart(graph, specific, isIgnored) };
  const read = rowReader(cases);

  return meanOverRows(cases.size, (row) => {
    const { scores, nodes } = read(row);
    const chanceOf = chanceOfEnding(graph, ends, scores, isIgnored);
    const placeOf = (label: number): number => {
      const own = chanceOf(label);
      const rivals = own > 0 ? nodes : judged;
      let place = 0;
      for (let i = 0; i < rivals.length && place < k; i++) {
        const chance = isRanked[rivals[i]] ? chanceOf(rivals[i]) : -Infinity;
        if (chance > own || (chance === own && rivals[i] < label)) place++;
      }
      return place;
    };
    const places = Array.from(specific.at(row), placeOf);
    const hits = places.filter((place) => place < k);
    return places.length === 0 ? NaN : valueOf(hits, places.length, k);
  }).over();
}
