import { IndexLists } from "../basics/index-lists";
import { upTo, sum } from "../basics/numbers";
import { counted, unknownKind, grouped } from "../basics/wording";
import type { Work } from "../basics/work";
import type { SparseBlock } from "../matrix/matrix";
import { stacked } from "../matrix/stack";
import { MAX_VOCABULARY, type Lengths, type TextSettings } from "./options";
import type { SparseStep } from "./step";
import { folded, lowerCased, tokenisers, type Tokeniser } from "./terms";

/** A term's value is (1 + ln count) × idf, and each row is then scaled to length 1. */
export type TfIdf = {
  kind: keyof typeof SPELLINGS;
  tokeniser: Tokeniser;
  lengths: Lengths;
  terms: string[];
  idf: Float32Array;
};

const SPELLINGS = { "tf-idf": lowerCased, "tf-idf-2": folded };

type Texts = readonly (string | null)[];

const DROPPED = -1;
const CHARACTERS_IN_A_STEP = 100_000;
const lookups = new WeakMap<TfIdf, Map<string, number>>();

export const tfIdfStep: SparseStep<TfIdf> = {
  block: (state, column, from, to) => tfIdfBlock(state, (column.values as Texts).slice(from, to)),
  names: ({ terms, tokeniser }, { name }) =>
    terms.map((term) => `${name}${tokeniser === "words" ? "" : " (characters)"}: "${term}"`),
  describe(states) {
    const terms = sum(states.map(({ terms }) => terms.length));
    return `sublinear TF-IDF of ${[...new Set(states.map(unitOf))].join(" and ")}, ${counted(terms, "term")}`;
  },
  check({ tokeniser }) {
    if (!Object.hasOwn(tokenisers, tokeniser)) throw unknownKind("tokeniser", tokeniser);
  },
};

function unitOf({ tokeniser, lengths: [shortest, longest] }: TfIdf): string {
  if (longest === 1) return tokeniser;
  return `runs of ${shortest === longest ? longest : `${shortest} to ${longest}`} ${tokeniser}`;
}

/** Also gives the training rows' block, so that their text is cut only once. */
export function* fitTfIdf(
  texts: Texts,
  weights: Float64Array | null,
  tokeniser: Tokeniser,
  settings: TextSettings,
): Work<{ state: TfIdf; block: SparseBlock }> {
  const rule = { kind: "tf-idf-2", tokeniser, lengths: settings[tokeniser]! } as const;
  const seen = new Map<string, number>();
  const number = (term: string): number => seen.get(term) ?? addTerm(seen, term);
  const pieces: IndexLists[] = [];
  for (const piece of piecesOf(texts)) {
    pieces.push(numbered(piece, rule, number));
    yield;
  }
  const frequencies = yield* rowFrequencies(pieces, seen.size, weights);
  const kept = keptTerms(frequencies, settings);
  const rows = weights ? sum(weights) : texts.length;
  const idf = new Float32Array(kept.length).map((_, i) => 1 + Math.log((1 + rows) / (1 + frequencies[kept[i]])));
  const spellings = [...seen.keys()];
  const terms = Array.from(kept, (term) => spellings[term]);
  const columnOf = new Int32Array(seen.size).fill(DROPPED);
  kept.forEach((term, column) => (columnOf[term] = column));
  const blocks: SparseBlock[] = [];
  for (const piece of pieces) {
    yield;
    if (kept.length < seen.size) renumber(piece.items, columnOf);
    blocks.push(weighted(piece, idf));
  }
  return { state: { ...rule, terms, idf }, block: stacked(idf.length, blocks) };
}

function tfIdfBlock(state: TfIdf, texts: Texts): SparseBlock {
  if (!lookups.has(state)) lookups.set(state, new Map(state.terms.map((term, column) => [term, column])));
  const columns = lookups.get(state)!;
  const occurrences = numbered(texts, state, (term) => columns.get(term) ?? DROPPED);
  return weighted(occurrences, state.idf);
}

function* piecesOf(texts: Texts): Generator<Texts> {
  for (let from = 0, to = 0; from < texts.length; from = to) {
    for (let length = 0; to < texts.length && length < CHARACTERS_IN_A_STEP;) length += texts[to++]?.length ?? 0;
    yield texts.slice(from, to);
  }
}

function numbered(
  texts: Texts,
  { kind, tokeniser, lengths }: Omit<TfIdf, "terms" | "idf">,
  number: (term: string) => number,
): IndexLists {
  const cut = tokenisers[tokeniser];
  const starts = new Int32Array(texts.length + 1);
  const items: number[] = [];
  for (let row = 0; row < texts.length; row++) {
    const terms = cut(texts[row] ?? "", lengths, SPELLINGS[kind]);
    for (let k = 0; k < terms.length; k++) items.push(number(terms[k]));
    starts[row + 1] = items.length;
  }
  return new IndexLists(starts, new Int32Array(items));
}

function renumber(terms: Int32Array, columnOf: Int32Array): void {
  for (let k = 0; k < terms.length; k++) terms[k] = columnOf[terms[k]];
}

function addTerm(seen: Map<string, number>, term: string): number {
  if (seen.size === MAX_VOCABULARY) {
    throw new Error(`The text has over ${grouped(MAX_VOCABULARY)} different terms. Use shorter n-grams or fewer rows.`);
  }
  return seen.set(term, seen.size).size - 1;
}

/** For each term, the weight of the rows that have it. */
function* rowFrequencies(pieces: IndexLists[], terms: number, weights: Float64Array | null): Work<Float64Array> {
  const frequencies = new Float64Array(terms);
  const lastRow = new Int32Array(terms).fill(-1);
  const add = ({ starts, items, count }: IndexLists, first: number): void => {
    for (let i = 0, row = first; i < count; i++, row++) {
      for (let k = starts[i]; k < starts[i + 1]; k++) {
        if (lastRow[items[k]] !== row) frequencies[items[k]] += weights ? weights[row] : 1;
        lastRow[items[k]] = row;
      }
    }
  };
  for (let i = 0, first = 0; i < pieces.length; first += pieces[i++].count) {
    add(pieces[i], first);
    yield;
  }
  return frequencies;
}

function keptTerms(frequencies: Float64Array, { minFrequency, maxVocabulary }: TextSettings): Int32Array {
  // A minimum of 1 keeps every term, even those of rows that weigh less than 1.
  const common = upTo(frequencies.length).filter((term) => minFrequency === 1 || frequencies[term] >= minFrequency);
  if (common.length <= maxVocabulary) return common;
  const byFrequency = common.sort((a, b) => frequencies[b] - frequencies[a] || a - b);
  return byFrequency.slice(0, maxVocabulary).sort();
}

function weighted(occurrences: IndexLists, idf: Float32Array): SparseBlock {
  const { items, count } = occurrences;
  const starts = new Int32Array(count + 1);
  const indices = new Int32Array(items.length);
  const values = new Float32Array(items.length);
  const block = { columns: idf.length, starts, indices, values };
  for (let row = 0; row < count; row++) addRow(block, row, occurrences, idf);
  return { ...block, indices: indices.subarray(0, starts[count]), values: values.subarray(0, starts[count]) };
}

function addRow(
  { starts, indices, values }: SparseBlock,
  row: number,
  occurrences: IndexLists,
  idf: Float32Array,
): void {
  const { items } = occurrences;
  const from = occurrences.starts[row];
  const to = occurrences.starts[row + 1];
  sortRange(items, from, to);
  let next = starts[row];
  let squares = 0;
  for (let k = from, repeats = 1; k < to; k += repeats) {
    for (repeats = 1; k + repeats < to && items[k + repeats] === items[k];) repeats++;
    if (items[k] === DROPPED) continue;
    indices[next] = items[k];
    values[next] = (repeats === 1 ? 1 : 1 + Math.log(repeats)) * idf[items[k]];
    squares += values[next] * values[next++];
  }
  const norm = Math.sqrt(squares);
  for (let k = starts[row]; k < next; k++) values[k] /= norm;
  starts[row + 1] = next;
}

/** Most texts are a few words, for which making a view to sort costs more than sorting by insertion. */
function sortRange(items: Int32Array, from: number, to: number): void {
  if (to - from > 24) return void items.subarray(from, to).sort();
  for (let k = from + 1; k < to; k++) {
    const item = items[k];
    let place = k;
    for (; place > from && items[place - 1] > item; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}
