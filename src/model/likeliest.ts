import type { FeatureColumns } from "../columns/feature-columns";
import { enoughFor, type Decoder, type Enough } from "../decoders/decoder";
import { likeliestEnds, type Ranked } from "../decoders/one-node";
import type { ScoreEntries, Scores } from "../hierarchy/scores";
import type { Scorer } from "./scorer";

/** What to find for each row: its `top` likeliest ends, at or below `under`; and the choice of a decoder. */
export interface Wanted {
  top?: number;
  under?: number;
  decoder?: Decoder;
}

/** Finds each row's likeliest labels, from no more scores than can matter. */
export class Ranking {
  readonly #isEnd: (node: number) => boolean;

  constructor(
    private readonly scorer: Scorer,
    private readonly wanted: Wanted,
  ) {
    const { stops } = scorer.state.wiring;
    const within = wanted.under === undefined ? null : new Set(scorer.hierarchy.graph.withDescendants([wanted.under]));
    // Only a node at which some training row ended can be suggested.
    this.#isEnd = (node) => stops[node] === 1 && (!within || within.has(node));
  }

  /** The rows in order. A score that cannot change what is wanted may be given as 0. */
  blocks(input: FeatureColumns): Iterable<Scores> {
    const { under, decoder } = this.wanted;
    const { coding, wiring } = this.scorer.state;
    // A row's status rests on its likeliest label of all or, with several labels, on every score.
    if (coding && (wiring.several || under !== undefined)) return this.scorer.blocks(input);
    const top = Math.max(this.wanted.top ?? 0, coding ? 1 : 0);
    const decided: Enough | undefined = decoder ? enoughFor(decoder, this.scorer.hierarchy.graph) : () => true;
    const enough: Enough | undefined = decided && ((row) => row.hasLikeliest(top) && decided(row));
    return this.scorer.blocks(input, false, enough && { under, isEnd: this.#isEnd, enough });
  }

  /** Of one row of the input, whose scores are as a `reader` gives them. Best first. */
  likeliest(entries: ScoreEntries, input: FeatureColumns, row: number): Ranked[] {
    const best = this.#rank(entries);
    const wider = best.at(-1)?.chance === 0 ? this.scorer.withoutBeam(input, row) : null;
    if (!wider) return best;
    // A beam found too few. The others follow those that it found, and are never surer.
    const found = best.filter(({ chance }) => chance > 0);
    const most = found.at(-1)?.chance ?? 1;
    const others = this.#rank(wider.reader()(0)).filter(({ node }) => !found.some((one) => one.node === node));
    return [...found, ...others.map(({ node, chance }) => ({ node, chance: Math.min(chance, most) }))].slice(
      0,
      best.length,
    );
  }

  #rank(entries: ScoreEntries): Ranked[] {
    const { hierarchy, state } = this.scorer;
    return likeliestEnds(hierarchy.graph, state.wiring, entries, this.#isEnd, this.wanted.top ?? 0);
  }
}
