import { checkNumber, checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import type { Row } from "../basics/row";
import type { Feature } from "../columns/column";
import { featureColumnsOf, type FeatureColumns } from "../columns/feature-columns";
import { sourceOf } from "../columns/from-memory";
import type { Hierarchy } from "../hierarchy/hierarchy";
import type { Suggestion, SuggestOptions } from "./api";
import { Coder, statusOf } from "./coder";
import type { Form } from "./forms/form";
import { Ranking } from "./likeliest";
import { Scorer, type ModelState } from "./scorer";

/** The part of a model that runs anywhere. `Rows` is whatever it can read its columns from. */
export class Predictor<Rows = readonly Row[]> extends Displayable {
  /** The classes that it predicts. */
  readonly hierarchy: Hierarchy;
  /** The columns that a row must have. */
  readonly features: readonly Feature[];
  /** @internal */
  readonly scorer: Scorer;

  /** @internal */
  constructor(hierarchy: Hierarchy, state: ModelState, form: Form | null) {
    super();
    this.hierarchy = hierarchy;
    this.features = Object.freeze(state.encoder.features.map((feature) => Object.freeze({ ...feature })));
    this.scorer = new Scorer(hierarchy, state, form);
  }

  /** @internal */
  get state(): ModelState {
    return this.scorer.state;
  }

  /** For each row the likeliest labels, best first, as in the columns top1, top2 and so on of `predictions`. */
  suggest(rows: Rows, options: SuggestOptions = {}): Suggestion[][] {
    checkOptions("suggest", options, ["top", "under"]);
    const top = checkNumber("top", options.top ?? 5, { min: 1, whole: true });
    const { hierarchy, scorer } = this;
    const under = options.under === undefined ? undefined : hierarchy.indexOf(options.under);
    const ranking = new Ranking(scorer, { top, under });
    const input = this.input(rows);
    const coder = Coder.of(scorer, input);
    const suggestions: Suggestion[][] = [];
    for (const scores of ranking.blocks(input)) {
      const read = scores.reader();
      for (let row = 0; row < scores.size; row++) {
        const entries = read(row);
        const verdict = coder?.verdict(suggestions.length, entries);
        const best = ranking.likeliest(entries, input, suggestions.length).map(({ node, chance }) => ({
          code: hierarchy.nodes[node],
          name: hierarchy.names[node],
          confidence: chance,
          ...(verdict && { status: statusOf(verdict, verdict.nodes.includes(node)) }),
        }));
        suggestions.push(best);
      }
    }
    coder?.warnOfShares();
    return suggestions;
  }

  override toString(): string {
    const { method, calibration, coding } = this.state;
    return ["Model", ...[method, calibration?.method, coding?.method].flatMap((part) => part?.summary ?? [])].join(
      "\n  ",
    );
  }

  /** @internal */
  input(rows: Rows): FeatureColumns {
    return featureColumnsOf(sourceOf(rows as readonly Row[]), this.features);
  }
}
