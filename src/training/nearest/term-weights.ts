import type { IndexLists } from "../../basics/index-lists";
import { sum } from "../../basics/numbers";
import { visitRows, type Work } from "../../basics/work";
import type { Column, StringColumn } from "../../columns/column";
import { scaled, stepOf, type Encoder } from "../../features/encoder";
import type { SparseStep, Step } from "../../features/step";
import { spacedWordsOf } from "../../features/terms";
import { tfIdfStep, type TfIdf } from "../../features/tf-idf";
import type { Matrix, SparseBlock } from "../../matrix/matrix";
import { sideBySide } from "../../matrix/stack";
import { scaleToOne } from "../../model/forms/nearest/space";

/** The start of a word says more than its end, which is often an inflection. */
const WORD_START = 1.7;
/** A long word has more n-grams, and would outweigh a short one if each counted in full. */
const LENGTH_POWER = -0.35;
/** How much it matters that a term recurs within classes. */
const RECURRENCE_POWER = 0.4;
/** A whole text is a term too, just heavy enough to tell "manager assistant" from "assistant manager". */
const WHOLE_TEXT = 0.01;
/** Even a category that says little of the class still tells two examples apart. */
const LEAST_AGREEMENT = 0.05;

/** Weighs terms for telling classes apart by cosines. `members` lists each class's rows. */
export function* withTermWeights(
  encoder: Encoder,
  matrix: Matrix,
  columns: readonly Column[],
  members: IndexLists,
): Work<{ encoder: Encoder; matrix: Matrix }> {
  const block: SparseBlock = { ...matrix.sparse, values: matrix.sparse.values.slice() };
  const termWeights = termWeightsOf(block, members);
  const sparse: Step[] = [];
  let first = 0;
  for (const step of encoder.sparse) {
    yield;
    const column = columns[step.feature] as StringColumn;
    const width = stepOf<SparseStep>(step).block(step.state, column, 0, 0).columns;
    if ("idf" in step.state) {
      const state = step.state as TfIdf;
      const idf = termWeights.slice(first, first + width);
      if (state.tokeniser === "characters") yield* weighByWords(state, column.values, idf);
      const factors = idf.map((weight, term) => weight / state.idf[term]);
      rescale(block, first, factors, step.scale ?? 1);
      sparse.push({ ...step, state: { ...state, idf } });
    } else {
      const scale = Math.max(LEAST_AGREEMENT, agreementOf(column.values, members));
      rescale(block, first, new Float32Array(width).fill(1), scale);
      sparse.push({ ...step, scale });
    }
    first += width;
  }
  const blocks = [block];
  for (const [feature, column] of columns.entries()) {
    if (encoder.features[feature].role !== "text") continue;
    const texts = (column as StringColumn).values.filter((text) => text !== null);
    const step = { feature, state: { kind: "one-hot-2", categories: [...new Set(texts)] }, scale: WHOLE_TEXT };
    sparse.push(step);
    blocks.push(scaled(step, stepOf<SparseStep>(step).block(step.state, column, 0, matrix.rows)));
    yield;
  }
  // A step builds its look-up tables on first use, which would hold up the first answer.
  const blank: StringColumn = { name: "", type: "string", values: [null] };
  for (const step of sparse) yield void stepOf<SparseStep>(step).block(step.state, blank, 0, 1);
  return { encoder: { ...encoder, sparse }, matrix: { ...matrix, sparse: sideBySide(matrix.rows, blocks) } };
}

/**
 * A term weighs more if few classes have it, and if it recurs: if one row of a class has it, how often has another?
 * Each class has one say in that, and so has the mean over all terms.
 */
function termWeightsOf({ columns, starts, indices }: SparseBlock, members: IndexLists): Float32Array {
  const [classes, rows] = [new Int32Array(columns), new Int32Array(columns)];
  const [uses, recurrences] = [new Float64Array(columns), new Float64Array(columns)];
  for (let owner = 0; owner < members.count; owner++) {
    const terms: number[] = [];
    for (const row of members.at(owner)) {
      for (let k = starts[row]; k < starts[row + 1]; k++) if (rows[indices[k]]++ === 0) terms.push(indices[k]);
    }
    const size = members.lengthOf(owner);
    for (const term of terms) {
      classes[term]++;
      if (size > 1) {
        uses[term] += rows[term] / size;
        recurrences[term] += ((rows[term] / size) * (rows[term] - 1)) / (size - 1);
      }
      rows[term] = 0;
    }
  }
  const usual = sum(recurrences) / sum(uses) || 1;
  return new Float32Array(columns).map((_, term) => {
    const rarity = 1 + Math.log((1 + members.count) / (1 + classes[term]));
    return rarity * ((recurrences[term] + usual) / (uses[term] + 1)) ** RECURRENCE_POWER;
  });
}

function* weighByWords(state: TfIdf, texts: readonly (string | null)[], weights: Float32Array): Work {
  const uses = new Map<string, number>();
  yield* visitRows(texts.length, 1, (row) => {
    for (const word of spacedWordsOf(texts[row] ?? "")) uses.set(word, (uses.get(word) ?? 0) + 1);
  });
  const words: StringColumn = { name: "", type: "string", values: [...uses.keys()] };
  const [counts, sums] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  yield* visitRows(uses.size, 1, (word) => {
    const { indices } = tfIdfStep.block(state, words, word, word + 1);
    const count = uses.get(words.values[word]!)!;
    const added = count * indices.length ** LENGTH_POWER;
    for (const term of indices) {
      counts[term] += count;
      sums[term] += added;
    }
  });
  state.terms.forEach((term, i) => (weights[i] *= (sums[i] / counts[i] || 1) * (term[0] === " " ? WORD_START : 1)));
}

/** How much oftener than by chance two rows of a class have the same category, from 0 to 1. Blanks are left out. */
function agreementOf(cells: readonly (string | null)[], members: IndexLists): number {
  const pairsAmong = (rows: Int32Array): { same: number; all: number } => {
    const counts = new Map<string, number>();
    let [same, all, seen] = [0, 0, 0];
    for (const cell of Array.from(rows, (row) => cells[row]).filter((cell) => cell !== null)) {
      const earlier = counts.get(cell) ?? 0;
      counts.set(cell, earlier + 1);
      same += earlier;
      all += seen++;
    }
    return { same, all };
  };
  const overall = pairsAmong(members.items);
  const chance = overall.same / overall.all;
  const within = Array.from({ length: members.count }, (_, k) => pairsAmong(members.at(k)));
  const agreement = (sum(within.map(({ same }) => same)) / sum(within.map(({ all }) => all)) - chance) / (1 - chance);
  // With one row a class there is nothing to go by.
  return Number.isFinite(agreement) ? agreement : 0.5;
}

/** Multiplies the columns from `first` on, and gives that part of each row its length again. */
function rescale({ starts, indices, values }: SparseBlock, first: number, factors: Float32Array, length: number): void {
  for (let row = 0; row + 1 < starts.length; row++) {
    let from = starts[row];
    while (from < starts[row + 1] && indices[from] < first) from++;
    let to = from;
    for (; to < starts[row + 1] && indices[to] < first + factors.length; to++)
      values[to] *= factors[indices[to] - first];
    scaleToOne(values, from, to);
    if (length !== 1) for (let k = from; k < to; k++) values[k] *= length;
  }
}
