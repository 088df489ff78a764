import { IndexLists } from "../../basics/index-lists";
import { upTo } from "../../basics/numbers";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { MAX_SCORES } from "../../hierarchy/limits";
import { Scores, type ScoreEntries } from "../../hierarchy/scores";

/** About 500 MB of scores that are listed with their nodes. */
const MOST_LISTED = 40_000_000;
/** A block with more than this share of scores other than 0 is not worth listing. */
const MOST_FILLED = 0.25;

/**
 * Keeps a report's scores as they arrive in blocks, all but the last of one size. Full blocks go into one matrix, if
 * the limit allows one. Otherwise a block is kept without its zeros or, if that is too much, scored again when read.
 */
export class ScoreStore {
  /** Whether one matrix can hold all the rows. */
  readonly keepsAll: boolean;
  readonly #blocks: (Scores | null)[] = [];
  #matrix: Scores | undefined;
  #blockRows = 0;
  #room: number;

  constructor(
    private readonly hierarchy: Hierarchy,
    private readonly size: number,
    private readonly scoreAgain: (rows: Int32Array) => Scores,
  ) {
    this.keepsAll = size * hierarchy.nodes.length <= MAX_SCORES;
    this.#room = this.keepsAll ? Infinity : MOST_LISTED;
  }

  /** Gives the same scores, in the form that is quickest to read. */
  add(block: Scores): Scores {
    const { hierarchy, size } = this;
    if (this.#blocks.length === 0) {
      this.#blockRows = block.size;
      if (this.keepsAll && !block.entries(0).nodes) this.#matrix = new Scores(hierarchy, size);
    }
    this.#matrix?.values.set(block.values, this.#blocks.length * this.#blockRows * hierarchy.nodes.length);
    const listed = this.#matrix ? null : withoutZeros(block);
    this.#room -= listed?.count ?? 0;
    this.#blocks.push(listed && this.#room >= 0 ? listed.scores : null);
    return listed?.scores ?? block;
  }

  get all(): Scores {
    let latest: { index: number; scores: Scores } | undefined;
    const entriesOf = (row: number): ScoreEntries => {
      const index = Math.floor(row / this.#blockRows);
      const first = index * this.#blockRows;
      if (latest?.index !== index) {
        const rows = upTo(Math.min(this.#blockRows, this.size - first), first);
        latest = { index, scores: this.#blocks[index] ?? this.scoreAgain(rows) };
      }
      return latest.scores.entries(row - first);
    };
    return this.#matrix ?? new Scores(this.hierarchy, this.size, entriesOf);
  }
}

/** Null for a full matrix with few zeros. */
function withoutZeros(block: Scores): { scores: Scores; count: number } | null {
  const most = block.entries(0).nodes ? Infinity : MOST_FILLED * block.size * block.hierarchy.nodes.length;
  const kept: number[] = [];
  const lists = IndexLists.build(block.size, (row) => {
    const { nodes, values } = block.entries(row);
    const listed: number[] = [];
    for (let i = 0; i < values.length && kept.length <= most; i++) {
      if (values[i] === 0) continue;
      listed.push(nodes ? nodes[i] : i);
      kept.push(values[i]);
    }
    return listed;
  });
  if (kept.length > most) return null;
  return { scores: Scores.sparse(block.hierarchy, lists, Float64Array.from(kept)), count: kept.length };
}
