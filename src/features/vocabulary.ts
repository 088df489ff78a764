import { grouped } from "../basics/wording";
import { MAX_VOCABULARY, type Lengths } from "./options";
import { wordsOf } from "./terms";

/** The number of a term that the vocabulary lacks. */
export const UNKNOWN = -1;

const SPACE = 32;
/** Each ASCII character in lower case, or a space if no word can hold it. */
const ASCII_IN_WORDS = Uint8Array.from({ length: 128 }, (_, unit) =>
  (wordsOf(String.fromCharCode(unit))[0] ?? " ").charCodeAt(0),
);
const MOST_REMEMBERED = 2 ** 23;
const [FNV_OFFSET, FNV_PRIME, GOLDEN] = [0x811c9dc5 | 0, 0x01000193, 0x9e3779b1 | 0];

/**
 * Numbers terms in the order in which they first appear. A text's words are written out once, between spaces, and
 * each term is looked up as a stretch of that line, so no string is made for it.
 */
export class Vocabulary {
  size = 0;
  /** The numbers of the last text's terms, in order, with repeats and without the unknown ones. */
  found = new Int32Array(256);
  #count = 0;
  #grows = true;
  #line = new Uint16Array(256);
  /** Every term's characters in turn. Term t is `#letters[#starts[t]]` up to `#letters[#starts[t + 1]]`. */
  #letters = new Uint16Array(256);
  #starts = new Int32Array(256);
  /** An open hash table. A slot is a term's hash, then its number plus 1, or 0 if the slot is free. */
  #slots: Int32Array;
  /** Words repeat, so a growing vocabulary keeps each one's runs of characters: from its place up to an `UNKNOWN`. */
  readonly #places = new Map<string, number>();
  #memory = new Int32Array(0);
  #remembered = 0;

  constructor(expected: number = 64) {
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * (expected + 1))));
  }

  /** A vocabulary that takes no further terms. */
  static of(terms: readonly string[]): Vocabulary {
    const vocabulary = new Vocabulary(terms.length);
    for (const term of terms) {
      const line = (vocabulary.#line = withRoom(vocabulary.#line, term.length));
      let hash = FNV_OFFSET;
      for (let i = 0; i < term.length; i++) hash = Math.imul(hash ^ (line[i] = term.charCodeAt(i)), FNV_PRIME);
      vocabulary.#numberOf(0, term.length, hash);
    }
    vocabulary.#grows = false;
    return vocabulary;
  }

  /** Finds each run of neighbouring words, and gives their count. */
  words(words: readonly string[], lengths: Lengths): number {
    return this.#findWords(this.#write(words, lengths), lengths);
  }

  /** The same for the `wordsOf` a text that is all ASCII. It makes no string, which halves the time for such text. */
  asciiWords(text: string, lengths: Lengths): number {
    const line = this.#startLine(text.length + 2, lengths);
    let end = 1;
    for (let i = 0; i < text.length; i++) {
      const unit = ASCII_IN_WORDS[text.charCodeAt(i)];
      if (unit !== SPACE || line[end - 1] !== SPACE) line[end++] = unit;
    }
    if (line[end - 1] !== SPACE) line[end++] = SPACE;
    return this.#findWords(end, lengths);
  }

  /** Likewise for the runs of characters in each word. A space marks each end, so prefixes and suffixes are terms. */
  characters(words: readonly string[], lengths: Lengths): number {
    const [shortest, longest] = lengths;
    this.#write(words, lengths);
    for (let word = 0, first = 0; word < words.length; first += words[word++].length + 1) {
      const known = this.#grows ? this.#places.get(words[word]) : undefined;
      if (known === undefined) {
        const before = this.#count;
        this.#findRuns(first, first + words[word].length + 2, shortest, longest);
        if (this.#grows && this.#remembered < MOST_REMEMBERED) this.#remember(words[word], before);
      } else {
        const { found } = this;
        const memory = this.#memory;
        let count = this.#count;
        for (let at = known; memory[at] !== UNKNOWN; at++) found[count++] = memory[at];
        this.#count = count;
      }
    }
    return this.#count;
  }

  spelling(term: number): string {
    const letters = this.#letters;
    const codes: number[] = [];
    let spelling = "";
    for (let at = this.#starts[term], end = this.#starts[term + 1]; at < end; codes.length = 0) {
      // In pieces, since a call takes only so many arguments.
      while (at < end && codes.length < 4096) codes.push(letters[at++]);
      spelling += String.fromCharCode(...codes);
    }
    return spelling;
  }

  /** Makes room for a line of up to this length, and for its terms. */
  #startLine(length: number, lengths: Lengths): Uint16Array {
    this.#line = withRoom(this.#line, length);
    this.#line[0] = SPACE;
    // The space between two words starts runs for both.
    this.found = withRoom(this.found, 2 * length * (lengths[1] - lengths[0] + 1));
    this.#count = 0;
    return this.#line;
  }

  /** Gives the line's length. */
  #write(words: readonly string[], lengths: Lengths): number {
    let length = 1;
    for (const word of words) length += word.length + 1;
    const line = this.#startLine(length, lengths);
    let at = 1;
    for (const word of words) {
      for (let i = 0; i < word.length; i++) line[at++] = word.charCodeAt(i);
      line[at++] = SPACE;
    }
    return length;
  }

  #findWords(end: number, lengths: Lengths): number {
    const line = this.#line;
    const shortest = lengths[0];
    const longest = lengths[1];
    for (let from = 1, next = 0; from < end; from = next) {
      for (let to = from, length = 0, hash = FNV_OFFSET; to < end && length < longest; to++) {
        if (line[to] === SPACE) {
          if (++length === 1) next = to + 1;
          if (length >= shortest) this.#find(from, to, hash);
        }
        hash = Math.imul(hash ^ line[to], FNV_PRIME);
      }
    }
    return this.#count;
  }

  #findRuns(first: number, end: number, shortest: number, longest: number): void {
    const line = this.#line;
    for (let from = first; from < end; from++) {
      if (endsPair(line[from])) continue;
      for (let to = from, length = 1, hash = FNV_OFFSET; to < end && length <= longest; length++) {
        do hash = Math.imul(hash ^ line[to++], FNV_PRIME);
        while (to < end && endsPair(line[to]));
        if (length >= shortest && (length > 1 || line[from] !== SPACE)) this.#find(from, to, hash);
      }
    }
  }

  #remember(word: string, from: number): void {
    this.#places.set(word, this.#remembered);
    const memory = (this.#memory = withRoom(this.#memory, this.#remembered + this.#count - from + 1));
    while (from < this.#count) memory[this.#remembered++] = this.found[from++];
    memory[this.#remembered++] = UNKNOWN;
  }

  #find(from: number, to: number, hash: number): void {
    const term = this.#numberOf(from, to, hash);
    if (term !== UNKNOWN) this.found[this.#count++] = term;
  }

  #numberOf(from: number, to: number, hash: number): number {
    const slots = this.#slots;
    let slot = firstSlot(hash, slots);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] === hash && this.#isSpelt(slots[slot + 1] - 1, from, to)) return slots[slot + 1] - 1;
    }
    return this.#grows ? this.#add(from, to, hash, slot) : UNKNOWN;
  }

  #isSpelt(term: number, from: number, to: number): boolean {
    const letters = this.#letters;
    const line = this.#line;
    let at = this.#starts[term];
    if (this.#starts[term + 1] - at !== to - from) return false;
    while (from < to) if (letters[at++] !== line[from++]) return false;
    return true;
  }

  #add(from: number, to: number, hash: number, slot: number): number {
    if (this.size === MAX_VOCABULARY) {
      const most = grouped(MAX_VOCABULARY);
      throw new Error(`The text has over ${most} different terms. Use shorter n-grams or fewer rows.`);
    }
    const term = this.size++;
    const starts = (this.#starts = withRoom(this.#starts, term + 2));
    starts[term + 1] = starts[term] + to - from;
    const letters = (this.#letters = withRoom(this.#letters, starts[term + 1]));
    for (let at = starts[term]; from < to;) letters[at++] = this.#line[from++];
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = term + 1;
    if (4 * this.size > this.#slots.length) this.#slots = doubled(this.#slots);
    return term;
  }
}

/** Whether a UTF-16 unit is the second half of a character. */
function endsPair(unit: number): boolean {
  return (unit & 0xfc00) === 0xdc00;
}

function firstSlot(hash: number, slots: Int32Array): number {
  return (Math.imul(hash, GOLDEN) >>> (Math.clz32(slots.length) + 2)) << 1;
}

function doubled(old: Int32Array): Int32Array {
  const slots = new Int32Array(2 * old.length);
  for (let from = 0; from < old.length; from += 2) {
    if (old[from + 1] === 0) continue;
    let slot = firstSlot(old[from], slots);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = old[from];
    slots[slot + 1] = old[from + 1];
  }
  return slots;
}

/** The array, or a longer copy. */
export function withRoom<T extends Int32Array | Uint16Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(2 * length);
  longer.set(array);
  return longer;
}
