import { checkNumber, checkOptions } from "../basics/checks";
import { quoted } from "../basics/wording";

/** How text columns become features. */
export interface Encoding {
  /** Runs of words: the longest, or [shortest, longest]. 1 by default; 2 adds word pairs; 0 uses no words. */
  wordNgrams?: number | readonly number[];
  /** Runs of characters within a word, given likewise, as in [2, 5]. None by default. */
  charNgrams?: number | readonly number[];
  /** Drops the terms that fewer training rows have. 1 by default. */
  minFrequency?: number;
  /** Keeps only this many terms, the most frequent, of each column's words and likewise of its characters. */
  maxVocabulary?: number;
  /**
   * Adds the vectors of a pretrained sentence model: a name on Hugging Face, such as "Xenova/all-MiniLM-L6-v2", or a
   * folder. It needs the package @huggingface/transformers.
   */
  sentences?: string;
}

export type Lengths = readonly [shortest: number, longest: number];

export type TextSettings = {
  words: Lengths | null;
  characters: Lengths | null;
  minFrequency: number;
  maxVocabulary: number;
  sentences?: string;
};

const LONGEST_NGRAM = 10;
/** Well under the most keys that a Map can hold. */
export const MAX_VOCABULARY = 10_000_000;

export function textSettings(encoding: Encoding = {}): TextSettings {
  checkOptions("encoding", encoding, ["wordNgrams", "charNgrams", "minFrequency", "maxVocabulary", "sentences"]);
  const { wordNgrams = 1, charNgrams = 0, minFrequency = 1, maxVocabulary = MAX_VOCABULARY, sentences } = encoding;
  const [words, characters] = [lengthsOf("wordNgrams", wordNgrams), lengthsOf("charNgrams", charNgrams)];
  if (sentences !== undefined && (typeof sentences !== "string" || sentences.trim() === "")) {
    throw new Error(
      `sentences is a model's name, such as "Xenova/all-MiniLM-L6-v2", or its folder, but got ${quoted(sentences)}.`,
    );
  }
  if (!words && !characters && !sentences) {
    throw new Error("With wordNgrams: 0, text has no features unless you set charNgrams or sentences.");
  }
  return {
    words,
    characters,
    sentences,
    minFrequency: checkNumber("minFrequency", minFrequency, { min: 1, whole: true }),
    maxVocabulary: checkNumber("maxVocabulary", maxVocabulary, { min: 1, max: MAX_VOCABULARY, whole: true }),
  };
}

function lengthsOf(option: string, given: number | readonly number[]): Lengths | null {
  if (given === 0) return null;
  const pair = typeof given === "number" ? [1, given] : given;
  if (!Array.isArray(pair) || pair.length !== 2) {
    throw new Error(`${option} is the longest run, or [shortest, longest], but got ${quoted(given)}.`);
  }
  const shortest = checkNumber(`The shortest of ${option}`, pair[0], { min: 1, max: LONGEST_NGRAM, whole: true });
  return [
    shortest,
    checkNumber(`The longest of ${option}`, pair[1], { min: shortest, max: LONGEST_NGRAM, whole: true }),
  ];
}
