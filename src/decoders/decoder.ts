import { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import { quoted } from "../basics/wording";
import type { Graph } from "../hierarchy/graph";
import { Labels } from "../hierarchy/labels";
import { checkScores, type Scores } from "../hierarchy/scores";

/** Turns scores into labels. It must treat each row alone, since a model decodes its rows in blocks. */
export type Decoder = (scores: Scores) => Labels;

/**
 * Chooses one row's nodes, in ascending order, with or without their ancestors. It may hand back the same buffer.
 * `listed`, where it is given, has every node whose score is not 0, ascending, so a rule need not look at them all.
 */
export type RowRule = (scores: Float64Array, listed: Int32Array | null) => ArrayLike<number>;

/** A row whose scores are being found from the top down. No score is above a parent's. */
export interface PartlyScored {
  /** By node, and 0 where it is not known. */
  scores: Float64Array;
  /** Parents come before their children. */
  known: readonly number[];
  /** The known nodes whose children may not be, and the highest of their scores. */
  open: readonly number[];
  highestOpen: number;
  /** Whether the scores of siblings add up to no more than their parent's. */
  siblingsShare: boolean;
  /** Whether this many of the nodes at which the row may end are sure to be its likeliest. */
  hasLikeliest(count: number): boolean;
}

/** Whether a decoder would choose the same from these scores as from all of them. */
export type Enough = (row: PartlyScored) => boolean;

const tests = new WeakMap<Decoder, (graph: Graph) => Enough | undefined>();

/** Lets a model stop scoring a row once the decoder's choice is certain. */
export function stoppingWhen(decoder: Decoder, enoughIn: (graph: Graph) => Enough | undefined): Decoder {
  tests.set(decoder, enoughIn);
  return decoder;
}

/** Undefined for a decoder that needs every score. */
export function enoughFor(decoder: Decoder, graph: Graph): Enough | undefined {
  return tests.get(decoder)?.(graph);
}

const descriptions = new WeakMap<Decoder, string>();

/** Words for a report's method, which follow "decoded by". */
export function describeDecoder(decoder: Decoder): string {
  return descriptions.get(decoder) ?? "a decoder of the user's own";
}

/** Makes a decoder of a rule for one row, so that no row can depend on another. */
export function rowDecoder(description: string, ruleFor: (graph: Graph, scores: Scores) => RowRule): Decoder {
  const decoder: Decoder = (scores) => {
    checkScores("A decoder", scores);
    const rule = ruleFor(scores.hierarchy.graph, scores);
    const read = scores.reader();
    const choose = (row: number): ArrayLike<number> => {
      const { values, nodes } = read(row);
      return rule(values, nodes);
    };
    return new Labels(scores.hierarchy, IndexLists.build(scores.size, choose));
  };
  Object.defineProperty(decoder, Symbol.for("nodejs.util.inspect.custom"), {
    value: () => `Decoder: ${describeDecoder(decoder)}`,
  });
  return described(decoder, description);
}

/** Gives a decoder its words, in place of any that it had. */
export function described(decoder: Decoder, description: string): Decoder {
  descriptions.set(decoder, description);
  return decoder;
}

/** The candidate with the highest value. Candidates ascend, so a tie goes to the earlier node. */
export function highest(values: Float64Array, candidates: Int32Array): number {
  let best = candidates[0];
  let top = values[best];
  for (let k = 1; k < candidates.length; k++) {
    if (values[candidates[k]] > top) top = values[(best = candidates[k])];
  }
  return best;
}

export function leavesOf(graph: Graph): Int32Array {
  return upTo(graph.size).filter((node) => graph.isLeaf(node));
}

/** Room for the rounding of a tool that works in single precision. */
const SLACK = 1e-6;

/** A rule made for probabilities would turn margins or logits into nonsense without a word. */
export function checkProbabilities(caller: string, scores: Scores): void {
  for (let row = 0; row < scores.size; row++) {
    const { nodes, values } = scores.entries(row);
    for (let k = 0; k < values.length; k++) {
      if (values[k] >= -SLACK && values[k] <= 1 + SLACK) continue;
      throw new Error(
        `${caller} needs probabilities, but row ${row} scores ${values[k]} for ${quoted(scores.hierarchy.nodes[nodes?.[k] ?? k])}. ` +
          "Scale the scores to lie from 0 to 1, or decode with topDown or bestPath.",
      );
    }
  }
}
