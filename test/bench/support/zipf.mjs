import { Hierarchy } from "hierlab";

/** Leaves and words both follow Zipf's law. Of a row's 12 words, each is its leaf's, its parent's or anybody's. */
export function zipfRows(count, nodes) {
  let state = 1;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const zipf = (size) => Math.floor((size + 1) ** random()) - 1;
  const [words, parents] = [10 * nodes, nodes / 30];
  const leaves = nodes - parents - 20;
  const parentOf = (leaf) => leaf % parents;
  const wordOf = (topic) => (topic * 7919 + zipf(30) * 104729) % words;
  const hierarchy = Hierarchy.fromEdges([
    ...Array.from({ length: 20 }, (_, top) => [null, `t${top}`]),
    ...Array.from({ length: parents }, (_, parent) => [`t${parent % 20}`, `p${parent}`]),
    ...Array.from({ length: leaves }, (_, leaf) => [`p${parentOf(leaf)}`, `l${leaf}`]),
  ]);
  const rows = Array.from({ length: count }, (_, row) => {
    // The first rows give every leaf an example.
    const leaf = row < leaves ? row : zipf(leaves);
    const word = (draw) => (draw < 0.25 ? wordOf(leaf) : draw < 0.5 ? wordOf(leaves + parentOf(leaf)) : zipf(words));
    return { label: `l${leaf}`, text: Array.from({ length: 12 }, () => `w${word(random())}`).join(" ") };
  });
  return { rows, hierarchy };
}
