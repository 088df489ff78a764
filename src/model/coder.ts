// Applies the rule that `autocode` chose: a status for each row, and as much of its code as is safe.
import { warn } from "../basics/warn";
import { counted, percent } from "../basics/wording";
import type { FeatureColumns } from "../columns/feature-columns";
import { chanceOfEnding, type Ends } from "../decoders/one-node";
import { tallied } from "../features/unfamiliar";
import type { Graph } from "../hierarchy/graph";
import type { ScoreEntries } from "../hierarchy/scores";
import type { Status } from "./api";
import type { Answer, CodingRule } from "./record";
import type { Scorer } from "./scorer";
import { isUnknown, likenessOf } from "./unknown";
import { checkedAgainst, termsOf } from "./wording";

/** What a row could be given. */
export interface Proposal {
  full: Answer;
  /** The full code cut off at each level. Null where that leaves nothing to choose below, or the code is not so deep. */
  partial: (Answer | null)[];
  /** That of the likeliest label. */
  chance: number;
}

/**
 * With one label a row, the full code is the likeliest label. With several, it is every node that scores at least a half,
 * and is only as sure as the closest of those decisions. `values` is by node.
 */
export function proposalOf(graph: Graph, ends: Ends, { nodes, values }: ScoreEntries): Proposal {
  const { stops, several } = ends;
  const chanceOf = chanceOfEnding(graph, ends, values);
  const likely: number[] = [];
  let [best, chance, closest] = [0, -1, 1];
  for (let i = 0, count = nodes?.length ?? graph.size; i < count; i++) {
    const node = nodes ? nodes[i] : i;
    const score = values[node];
    if (score > chance && stops?.[node] !== 0 && chanceOf(node) > chance) [best, chance] = [node, chanceOf(node)];
    if (!several) continue;
    if (score >= 0.5) likely.push(node);
    closest = Math.min(closest, Math.max(score, 1 - score));
  }
  const full =
    likely.length > 0
      ? { nodes: graph.mostSpecific(likely), sureness: closest }
      : { nodes: Int32Array.of(best), sureness: chance };
  const path = graph.withAncestors(full.nodes);
  const partial = Array.from({ length: graph.height - 1 }, (_, index) => {
    if (!path.some((node) => graph.depths[node] === index + 1 && !graph.isLeaf(node))) return null;
    const cut = graph.mostSpecific(path.filter((node) => graph.depths[node] <= index + 1));
    return { nodes: cut, sureness: cut.reduce((least, node) => Math.min(least, values[node]), 1) };
  });
  return { full, partial, chance };
}

export interface Verdict {
  status: Status;
  /** The full code, the deepest safe part of it, or nothing. */
  nodes: Int32Array;
}

const NOTHING = new Int32Array(0);

export const reaches = (answer: Answer | null, threshold: number | null): answer is Answer =>
  answer !== null && threshold !== null && answer.sureness >= threshold;

export function verdictOf(
  { threshold, levels }: Pick<CodingRule, "threshold" | "levels">,
  { full, partial }: Proposal,
): Verdict {
  if (reaches(full, threshold)) return { status: "auto", nodes: full.nodes };
  return { status: "review", nodes: partial.findLast((cut, i) => reaches(cut, levels[i]))?.nodes ?? NOTHING };
}

type Counts = Record<Status, number>;

/** Judges the rows of one input, given their scores. */
export class Coder {
  readonly #counts: Counts = { auto: 0, review: 0, unknown: 0 };
  readonly #likeness: ReturnType<typeof likenessOf>;

  /** Null for a model without a rule. */
  static of(scorer: Scorer, input: FeatureColumns): Coder | null {
    return scorer.state.coding ? new Coder(scorer, scorer.state.coding, input) : null;
  }

  private constructor(
    private readonly scorer: Scorer,
    private readonly rule: CodingRule,
    private readonly input: FeatureColumns,
  ) {
    this.#likeness = likenessOf(scorer.state.encoder, input, rule.unknown.landmarks);
  }

  verdict(row: number, scores: ScoreEntries): Verdict {
    const [{ hierarchy, state }, { wording }] = [this.scorer, this.rule];
    const proposal = proposalOf(hierarchy.graph, state.wiring, scores);
    if (wording) proposal.full = checkedAgainst(wording, termsOf(state.encoder, this.input, row), proposal.full);
    const verdict: Verdict = isUnknown(this.rule.unknown, this.#likeness(row), proposal.chance)
      ? { status: "unknown", nodes: NOTHING }
      : verdictOf(this.rule, proposal);
    this.#counts[verdict.status]++;
    return verdict;
  }

  /** Call it after the last row. */
  warnOfShares(): void {
    const add = (total: Counts = { auto: 0, review: 0, unknown: 0 }): Counts => {
      for (const status of ["auto", "review", "unknown"] as const) total[status] += this.#counts[status];
      return total;
    };
    tallied(this.rule, add, (total) => warnOfShares(this.rule, total));
  }
}

/** The status of any answer but the rule's own: only the code that the rule accepted is "auto". */
export function statusOf({ status }: Verdict, isAccepted: boolean): Status {
  return status === "auto" && !isAccepted ? "review" : status;
}

/** Fewer rows are a few tries, and not a file. */
const FEWEST_ROWS = 20;

function warnOfShares({ heldBack, precision }: CodingRule, counts: Counts): void {
  const rows = counts.auto + counts.review + counts.unknown;
  if (rows < FEWEST_ROWS) return;
  const found = (["unknown", "review"] as const).flatMap((status) => {
    const [share, usual] = [counts[status] / rows, heldBack[status]];
    const pooled = (counts[status] + usual * heldBack.worth) / (rows + heldBack.worth);
    const byChance = 3 * Math.sqrt(pooled * (1 - pooled) * (1 / rows + 1 / heldBack.worth));
    const hasTwiceTheOdds = share * (1 - usual) > 2 * usual * (1 - share);
    if (!hasTwiceTheOdds || share - usual <= Math.max(0.03, byChance)) return [];
    const are = status === "review" ? "for review" : "unknown";
    return [`${percent(share)} are ${are}, against ${percent(usual)} of the held-back rows`];
  });
  if (found.length === 0) return;
  warn(
    `Of these ${counted(rows, "row")}, ${found.join(", and ")}. So they are unlike those rows, and fewer than ` +
      `${percent(precision)} of their "auto" codes may be right. Check a sample, or label rows like these and train again.`,
  );
}
