import type { Lengths } from "./options";

/*
 * Saved models depend on every detail here. A different way to cut text needs a new name in `tokenisers`.
 * That is also why Intl.Segmenter is not used: its dictionaries change with Node.
 */

const UNSPACED = "\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmr}\\p{sc=Mymr}\\p{sc=Tibt}";
const ASCII_WORD = /[a-z0-9]+/g;
const NOT_ASCII = /[^\0-\x7f]/;
let anyWord: RegExp | undefined;

/** Runs of letters and digits, and emoji, in lower case. The second group is a run in a script without spaces. */
function runsOf(text: string): Iterable<RegExpMatchArray> {
  const letter = "[\\p{L}\\p{N}\\p{M}]";
  // Built on first use, since Unicode classes take milliseconds to compile.
  anyWord ??= new RegExp(
    `((?:(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*)+|\\p{Extended_Pictographic})|((?:(?=${letter})[${UNSPACED}]\\p{M}*)+)`,
    "gu",
  );
  return text.normalize("NFKC").toLowerCase().matchAll(anyWord);
}

/** In a script without spaces, each letter and each pair of neighbouring letters stands for a word. */
function wordsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  return Array.from(runsOf(text)).flatMap(([run, , unspaced]) => {
    if (!unspaced) return [run];
    const letters = run.match(/.\p{M}*/gu)!;
    return letters.flatMap((letter, i) => (i === 0 ? [letter] : [letters[i - 1] + letter, letter]));
  });
}

function wordRuns(text: string, lengths: Lengths): string[] {
  const words = wordsOf(text);
  return lengths[1] === 1 ? words : addRuns([], words, " ", lengths);
}

/** A space marks each end of a word, so that prefixes and suffixes are terms of their own. */
function characterRuns(text: string, lengths: Lengths): string[] {
  const words = NOT_ASCII.test(text) ? Array.from(runsOf(text), ([run]) => run) : wordsOf(text);
  return words.reduce<string[]>((terms, word) => addRuns(terms, [" ", ...word, " "], "", lengths), []);
}

function addRuns(terms: string[], items: string[], joiner: string, [shortest, longest]: Lengths): string[] {
  for (let start = 0; start < items.length; start++) {
    let run = items[start];
    for (let length = 1; length <= longest && start + length <= items.length; length++) {
      if (length > 1) run += joiner + items[start + length - 1];
      if (length >= shortest && run !== " ") terms.push(run);
    }
  }
  return terms;
}

export const tokenisers = { words: wordRuns, characters: characterRuns };
export type Tokeniser = keyof typeof tokenisers;
