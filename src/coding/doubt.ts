// How much to doubt a label, given the scores of a model that did not train on its row.
import { sum, upTo } from "../basics/numbers";
import { chanceOfEnding } from "../decoders/one-node";
import type { Graph } from "../hierarchy/graph";
import type { ScoreEntries } from "../hierarchy/scores";
import { proposalOf } from "../model/coder";
import { forestForm } from "../model/forms/forest";
import type { ModelState } from "../model/scorer";

/** What speaks for a row's label, and what speaks against it. */
export interface Judgement {
  suggested: Int32Array;
  /** The chance of the given label. */
  support: number;
  /** Is added to it. See `leastChance`. */
  least: number;
  /** The sharpened chances of the other labels, summed by the number of levels that they share with the given one. */
  rivals: number[];
  /** Null unless the row has one label, and the model knows it. */
  vote: { given: number; chance: number } | null;
}

/** For each suggested label: how many rows got it, and each label's chance summed over those rows. */
export type Confusions = Map<number, { rows: number; chances: Map<number, number> }>;

/** How much those rows count for a label, beside the row itself. The mean is geometric, so a clear case stays clear. */
const BORROWED = 0.4;

/** Smaller chances are left out of those sums, which keeps them small where classes are many. */
const NEGLIGIBLE = 1e-4;

/** Scores this small are alike to a model. A forest often gives 0, which says only that no tree voted for the label. */
const leastChance = ({ fitted }: ModelState): number => (fitted?.kind === forestForm.kind ? 0.02 : 1e-6);

/** The power 1.5 makes one strong rival count for more than many weak ones, which only show that a row is hard. */
const sharpened = (chance: number): number => chance * Math.sqrt(chance);

/** The share of the rows, from the surest down, on which a disagreement is taken to be the label's fault. */
const SUREST = 0.25;

/** From the top down, by first parents. */
function pathTo(graph: Graph, node: number | undefined): number[] {
  return node === undefined ? [] : [...pathTo(graph, graph.parents.at(node)[0]), node];
}

function sharedLevels({ parents: { starts, items } }: Graph, path: readonly number[], node: number): number {
  while (!path.includes(node) && starts[node] < starts[node + 1]) node = items[starts[node]];
  return path.indexOf(node) + 1;
}

/** Also adds the row to `confusions`. */
export function judge(
  graph: Graph,
  state: ModelState,
  given: Int32Array,
  entries: ScoreEntries,
  confusions: Confusions,
): Judgement {
  const [{ values }, { wiring }] = [entries, state];
  const { stops, reached, several } = wiring;
  const { full, chance } = proposalOf(graph, wiring, entries);
  const nodes = entries.nodes ?? upTo(graph.size);
  // The fold may have no other row with this label, so its model can judge only the part of the path that it knows.
  const known = graph.withAncestors(given).filter((node) => reached[node] === 1);
  if (several || given.length > 1) {
    const missing = nodes.reduce((most, node) => (known.includes(node) ? most : Math.max(most, values[node])), 0);
    const error = known.reduce((most, node) => Math.max(most, 1 - values[node]), missing);
    return { suggested: full.nodes, support: 1 - error, least: 0, rivals: [sharpened(error)], vote: null };
  }
  const chanceOf = chanceOfEnding(graph, wiring, values);
  const isNew = stops[given[0]] === 0;
  const own = isNew ? (values[known.at(-1)!] ?? 1) : chanceOf(given[0]);
  const agreeing = new Set(isNew ? graph.withDescendants(known.slice(-1)) : given);
  const path = pathTo(graph, given[0]);
  const rivals = new Array<number>(path.length + 1).fill(0);
  const alike = confusions.get(full.nodes[0]) ?? { rows: 0, chances: new Map<number, number>() };
  confusions.set(full.nodes[0], alike);
  alike.rows++;
  for (const node of nodes) {
    const ending = stops[node] ? chanceOf(node) : 0;
    if (ending > NEGLIGIBLE) alike.chances.set(node, (alike.chances.get(node) ?? 0) + ending);
    if (ending > 0 && !agreeing.has(node)) rivals[sharedLevels(graph, path, node)] += sharpened(ending);
  }
  const vote = isNew ? null : { given: given[0], chance };
  return { suggested: full.nodes, support: own, least: leastChance(state), rivals, vote };
}

/** From 0 to 1 for each row. As in Bayes's rule, a rival counts for more if labels often slip that far from it. */
export function doubtsOf(graph: Graph, judgements: readonly Judgement[], confusions: Confusions): number[] {
  // The cube root is a caution: some of the slips that were counted are the model's own errors, which favour siblings.
  const weights = slipRates(graph, judgements).map(Math.cbrt);
  const most = Math.max(...weights);
  return judgements.map(({ suggested, support, least, rivals, vote }) => {
    // One row's small chances are noisy. Those of all rows with its suggestion show which labels are easily taken for it.
    const alike = vote && confusions.get(suggested[0]);
    // They may only lower the doubt, or a vague row would be blamed for the clear rows that share its suggestion.
    const usual = Math.max(support, alike ? (alike.chances.get(vote.given) ?? 0) / alike.rows : 0);
    // Undoing the power turns the rivals back into a chance.
    const against = (sum(rivals, weights) / most) ** (2 / 3);
    return against / (against + (support + least) ** (1 - BORROWED) * (usual + least) ** BORROWED);
  });
}

/** How often a row gets one particular wrong label, by the number of levels which that shares with the right one. */
function slipRates(graph: Graph, judgements: readonly Judgement[]): number[] {
  const votes = judgements.flatMap(({ vote, suggested }) => (vote ? [{ ...vote, suggested: suggested[0] }] : []));
  const classes = new Set(votes.map(({ given }) => given));
  const classesUnder = new Int32Array(graph.size);
  for (const end of classes) for (const node of pathTo(graph, end)) classesUnder[node]++;
  const [slips, occasions] = [0, 0].map(() => new Array<number>(graph.height + 1).fill(0));
  for (const { given, suggested } of votes.sort((a, b) => b.chance - a.chance).slice(0, SUREST * votes.length)) {
    const path = pathTo(graph, suggested);
    const within = [classes.size, ...path.map((node) => classesUnder[node]), Number(classes.has(suggested))];
    for (let shared = 0; shared <= path.length; shared++) occasions[shared] += within[shared] - within[shared + 1];
    if (given !== suggested) slips[sharedLevels(graph, path, given)]++;
  }
  // Each rate starts from one slip at the overall rate, so few slips leave them nearly equal.
  const perSlip = (sum(occasions) + 1) / (sum(slips) + 1);
  return slips.map((count, shared) => (count + 1) / (occasions[shared] + perSlip));
}
