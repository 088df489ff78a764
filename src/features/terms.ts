/*
 * Saved models depend on every detail here. A different way to spell or cut text needs a new kind of step.
 * That is also why Intl.Segmenter is not used: its dictionaries change with Node.
 */

const UNSPACED = "\\p{scx=Han}\\p{scx=Hira}\\p{scx=Kana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmr}\\p{sc=Mymr}\\p{sc=Tibt}";
/** Text of ASCII and these Latin, Greek and Cyrillic letters is cut the same by a far quicker pattern. */
const PLAIN_LETTERS = "\\xdf-\\xf6\\xf8-\\u024f\\u03ac-\\u03ce\\u0400-\\u0481";
const PLAIN_WORD = new RegExp(`[a-zA-Z0-9${PLAIN_LETTERS}]+`, "g");
/** Curly quotes, dashes and the like, which are neither letters nor emoji. */
const PLAIN_MARKS = "\\xa1-\\xa7\\xab\\xb0\\xbb\\xbf\\u2010-\\u2027\\u20ac";
const NOT_PLAIN = new RegExp(`[^\\0-\\x7f${PLAIN_LETTERS}${PLAIN_MARKS}]`);
const NOT_ASCII = /[^\0-\x7f]/;
let anyWord: RegExp | undefined;

export const isAscii = (text: string): boolean => !NOT_ASCII.test(text);

/** Puts text into the one spelling under which its words are counted. For ASCII that is lower case. */
export type Spelling = (text: string) => string;

/** The spelling of the kind "tf-idf". */
export const lowerCased: Spelling = (text) => text.normalize("NFKC").toLowerCase();

/** Soft hyphens, joiners and other invisible characters; and the tatweel and vowel points of Arabic and Hebrew. */
const OPTIONAL = /[\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\p{DI}]/gu;
/** Marks that depend on the case: the dot of Turkish İ, and the accents that Greek drops in capitals. */
const CASE_MARKS = /(?<=i)\u0307|(?<=[α-ω])[\u0300-\u036f]+/g;

/** The same for a word in any case, in any language: by way of capitals, ı meets i and ß meets ss. */
export const folded: Spelling = (text) => {
  if (isAscii(text)) return text.toLowerCase();
  const lower = text.replace(OPTIONAL, "").normalize("NFKD").toLowerCase().toUpperCase().toLowerCase();
  return lower.replace(CASE_MARKS, "").replaceAll("ς", "σ").normalize("NFC");
};

/** Runs of letters and digits, and emoji. The second group is a run in a script without spaces. */
function runsOf(spelt: string): RegExpMatchArray[] {
  const letter = "[\\p{L}\\p{N}\\p{M}]";
  // Built on first use, since Unicode classes take milliseconds to compile.
  anyWord ??= new RegExp(
    `((?:(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*)+|\\p{Extended_Pictographic})|((?:(?=${letter})[${UNSPACED}]\\p{M}*)+)`,
    "gu",
  );
  return Array.from(spelt.matchAll(anyWord));
}

/** In a script without spaces, each letter and each pair of neighbouring letters stands for a word. */
export function wordsOf(text: string, spelling: Spelling = folded): string[] {
  return cut(text, spelling, ([run, , unspaced]) => {
    if (!unspaced) return [run];
    const letters = run.match(/.\p{M}*/gu)!;
    return letters.flatMap((letter, i) => (i === 0 ? [letter] : [letters[i - 1] + letter, letter]));
  });
}

/** The words whose characters are counted. A run in a script without spaces stays whole. */
export function spacedWordsOf(text: string, spelling: Spelling = folded): string[] {
  return cut(text, spelling, ([run]) => [run]);
}

function cut(text: string, spelling: Spelling, wordsIn: (run: RegExpMatchArray) => string[]): string[] {
  if (isAscii(text)) return text.toLowerCase().match(PLAIN_WORD) ?? [];
  const spelt = spelling(text);
  return NOT_PLAIN.test(spelt) ? runsOf(spelt).flatMap(wordsIn) : (spelt.match(PLAIN_WORD) ?? []);
}
