import { IndexLists } from "../basics/index-lists";
import { upTo, sum } from "../basics/numbers";
import { counted, unknownKind } from "../basics/wording";
import { visitRows, type Work } from "../basics/work";
import type { SparseBlock } from "../matrix/matrix";
import type { Lengths, TextSettings } from "./options";
import type { SparseStep } from "./step";
import { folded, isAscii, lowerCased, spacedWordsOf, wordsOf } from "./terms";
import { UNKNOWN, Vocabulary, withRoom } from "./vocabulary";

/** A term's value is (1 + ln count) × idf, and each row is then scaled to length 1. */
export type TfIdf = {
  kind: keyof typeof SPELLINGS;
  tokeniser: keyof typeof CUTS;
  lengths: Lengths;
  terms: string[];
  idf: Float32Array;
};

const SPELLINGS = { "tf-idf": lowerCased, "tf-idf-2": folded };
const CUTS = { words: wordsOf, characters: spacedWordsOf };

type Texts = readonly (string | null)[];

const CHARACTERS_IN_A_STEP = 100_000;
const lookups = new WeakMap<TfIdf, Vocabulary>();

export const tfIdfStep: SparseStep<TfIdf> = {
  block: (state, column, from, to) => tfIdfBlock(state, (column.values as Texts).slice(from, to)),
  names: ({ terms, tokeniser }, { name }) =>
    terms.map((term) => `${name}${tokeniser === "words" ? "" : " (characters)"}: "${term}"`),
  describe(states) {
    const terms = sum(states.map(({ terms }) => terms.length));
    return `sublinear TF-IDF of ${[...new Set(states.map(unitOf))].join(" and ")}, ${counted(terms, "term")}`;
  },
  check({ tokeniser }) {
    if (!Object.hasOwn(CUTS, tokeniser)) throw unknownKind("tokeniser", tokeniser);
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
  tokeniser: TfIdf["tokeniser"],
  settings: TextSettings,
): Work<{ state: TfIdf; block: SparseBlock }> {
  const rule = { kind: "tf-idf-2", tokeniser, lengths: settings[tokeniser]! } as const;
  const seen = new Vocabulary();
  const pieces: IndexLists[] = [];
  for (const piece of piecesOf(texts)) {
    pieces.push(numbered(piece, rule, seen));
    yield;
  }
  const { frequencies, counts } = yield* rowFrequencies(pieces, seen.size, weights);
  const kept = keptTerms(frequencies, settings);
  const rows = weights ? sum(weights) : texts.length;
  const idf = new Float32Array(kept.length).map((_, i) => 1 + Math.log((1 + rows) / (1 + frequencies[kept[i]])));
  const terms: string[] = [];
  const columnOf = new Int32Array(seen.size).fill(UNKNOWN);
  yield* visitRows(kept.length, 1, (column) => {
    terms.push(seen.spelling(kept[column]));
    columnOf[kept[column]] = column;
  });
  const block = emptyBlock(texts.length, idf.length, sum(kept.map((term) => counts[term])));
  for (let i = 0, first = 0; i < pieces.length; first += pieces[i++].count) {
    yield;
    if (kept.length < seen.size) renumber(pieces[i].items, columnOf);
    addRows(block, first, pieces[i], idf);
  }
  return { state: { ...rule, terms, idf }, block };
}

function tfIdfBlock(state: TfIdf, texts: Texts): SparseBlock {
  const occurrences = numbered(texts, state, vocabularyOf(state));
  const block = emptyBlock(texts.length, state.idf.length, occurrences.items.length);
  addRows(block, 0, occurrences, state.idf);
  const entries = block.starts[texts.length];
  return { ...block, indices: block.indices.subarray(0, entries), values: block.values.subarray(0, entries) };
}

function* piecesOf(texts: Texts): Generator<Texts> {
  for (let from = 0, to = 0; from < texts.length; from = to) {
    for (let length = 0; to < texts.length && length < CHARACTERS_IN_A_STEP;) length += texts[to++]?.length ?? 0;
    yield texts.slice(from, to);
  }
}

/** The numbers of each text's terms, ascending, with repeats. */
function numbered(
  texts: Texts,
  { kind, tokeniser, lengths }: Omit<TfIdf, "terms" | "idf">,
  vocabulary: Vocabulary,
): IndexLists {
  const [cut, spelling] = [CUTS[tokeniser], SPELLINGS[kind]];
  const starts = new Int32Array(texts.length + 1);
  let items = new Int32Array(texts.length);
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row] ?? "";
    const count =
      tokeniser === "words" && isAscii(text)
        ? vocabulary.asciiWords(text, lengths)
        : vocabulary[tokeniser](cut(text, spelling), lengths);
    starts[row + 1] = starts[row] + count;
    items = withRoom(items, starts[row + 1]);
    items.set(vocabulary.found.subarray(0, count).sort(), starts[row]);
  }
  return new IndexLists(starts, items.slice(0, starts[texts.length]));
}

function renumber(terms: Int32Array, columnOf: Int32Array): void {
  for (let k = 0; k < terms.length; k++) terms[k] = columnOf[terms[k]];
}

/** For each term, the weight and the number of the rows that have it. */
function* rowFrequencies(
  pieces: IndexLists[],
  terms: number,
  weights: Float64Array | null,
): Work<{ frequencies: Float64Array; counts: Float64Array }> {
  const counts = new Float64Array(terms);
  const frequencies = weights ? new Float64Array(terms) : counts;
  const add = ({ starts, items, count }: IndexLists, first: number): void => {
    for (let i = 0; i < count; i++) {
      for (let k = starts[i]; k < starts[i + 1]; k++) {
        if (k > starts[i] && items[k] === items[k - 1]) continue;
        counts[items[k]]++;
        if (weights) frequencies[items[k]] += weights[first + i];
      }
    }
  };
  for (let i = 0, first = 0; i < pieces.length; first += pieces[i++].count) {
    add(pieces[i], first);
    yield;
  }
  return { frequencies, counts };
}

function keptTerms(frequencies: Float64Array, { minFrequency, maxVocabulary }: TextSettings): Int32Array {
  // A minimum of 1 keeps every term, even those of rows that weigh less than 1.
  const common = upTo(frequencies.length).filter((term) => minFrequency === 1 || frequencies[term] >= minFrequency);
  if (common.length <= maxVocabulary) return common;
  const byFrequency = common.sort((a, b) => frequencies[b] - frequencies[a] || a - b);
  return byFrequency.slice(0, maxVocabulary).sort();
}

function emptyBlock(rows: number, columns: number, entries: number): SparseBlock {
  const starts = new Int32Array(rows + 1);
  return { columns, starts, indices: new Int32Array(entries), values: new Float32Array(entries) };
}

/** Writes the rows from `first` on. Those before it must have been written. */
function addRows({ starts, indices, values }: SparseBlock, first: number, terms: IndexLists, idf: Float32Array): void {
  const { items, count } = terms;
  for (let i = 0, next = starts[first]; i < count; i++) {
    let squares = 0;
    for (let k = terms.starts[i], to = terms.starts[i + 1], repeats = 1; k < to; k += repeats) {
      for (repeats = 1; k + repeats < to && items[k + repeats] === items[k];) repeats++;
      if (items[k] === UNKNOWN) continue;
      indices[next] = items[k];
      values[next] = (repeats === 1 ? 1 : 1 + Math.log(repeats)) * idf[items[k]];
      squares += values[next] * values[next++];
    }
    const norm = Math.sqrt(squares);
    for (let k = starts[first + i]; k < next; k++) values[k] /= norm;
    starts[first + i + 1] = next;
  }
}

/** Runs of this length tell a misspelt or compound word from random letters. */
const TELLING_RUN = 4;

/** The share of a text's letters that are in known words. By characters, a word is known if most of its runs are. */
export function knownShare(state: TfIdf, text: string): number {
  const [vocabulary, { kind, tokeniser, lengths }] = [vocabularyOf(state), state];
  const words = CUTS[tokeniser](text, SPELLINGS[kind]);
  if (tokeniser === "words" && lengths[0] > 1) return Math.sign(vocabulary.words(words, lengths));
  const isKnown = (word: string): boolean => {
    if (tokeniser === "words") return vocabulary.words([word], [1, 1]) > 0;
    // A script without spaces gives a whole phrase, and one known part of it must do.
    if (wordsOf(word).length > 1) return vocabulary.characters([word], lengths) > 0;
    const padded = [...word].length + 2;
    const run = Math.min(Math.max(TELLING_RUN, lengths[0]), lengths[1], padded);
    return vocabulary.characters([word], [run, run]) > (padded - run + 1) / 2;
  };
  return words.filter(isKnown).join("").length / (words.join("").length || 1);
}

function vocabularyOf(state: TfIdf): Vocabulary {
  if (!lookups.has(state)) lookups.set(state, Vocabulary.of(state.terms));
  return lookups.get(state)!;
}
