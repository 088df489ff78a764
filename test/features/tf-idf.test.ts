import { expect, test } from "vitest";
import { seededRandom } from "../../src/basics/random";
import { atOnce } from "../../src/basics/work";
import { textSettings } from "../../src/features/options";
import { spacedWordsOf, wordsOf } from "../../src/features/terms";
import { fitTfIdf, tfIdfStep } from "../../src/features/tf-idf";

/** The obvious way: a string for each term. */
function slowTerms(text: string, tokeniser: string, [shortest, longest]: number[]): string[] {
  const runs = (items: string[], joiner: string): string[] =>
    items.flatMap((_, from) =>
      Array.from({ length: longest - shortest + 1 }, (_, i) => from + shortest + i)
        .filter((to) => to <= items.length)
        .map((to) => items.slice(from, to).join(joiner)),
    );
  if (tokeniser === "words") return runs(wordsOf(text), " ");
  return spacedWordsOf(text).flatMap((word) => runs([" ", ...word, " "], "").filter((run) => run !== " "));
}

const LETTERS = [..."abcab  -Éßжω東京น้𠀋𐐀👍1"];
/** Text of these alone is cut in a quicker way. */
const ASCII = [..."abAB09zZ  _-\t@[`{/:"];

test.each([
  ["words", [1, 1]],
  ["words", [1, 3]],
  ["words", [2, 2]],
  ["characters", [1, 2]],
  ["characters", [3, 5]],
] as const)("runs of %s of lengths %j get the values that a string for each term gives", (tokeniser, lengths) => {
  const random = seededRandom(lengths[1]);
  const letter = (letters) => letters[Math.floor(random() * letters.length)];
  const texts = Array.from({ length: 300 }, (_, row) =>
    Array.from({ length: row % 60 }, () => letter(row % 3 === 2 ? ASCII : LETTERS)).join(""),
  );
  const training = texts.slice(0, 250);
  const settings = { ...textSettings(), [tokeniser]: lengths };
  const { state, block } = atOnce(fitTfIdf(training, null, tokeniser, settings));

  const termsOf = texts.map((text) => slowTerms(text, tokeniser, [...lengths]));
  expect(state.terms).toEqual([...new Set(termsOf.slice(0, 250).flat())]);
  const applied = tfIdfStep.block(state, { type: "string", name: "text", values: texts }, 0, texts.length);
  expect(applied.values.subarray(0, block.values.length)).toEqual(block.values);
  for (const row of [1, 59, 130, 270, 299]) {
    const columns = [...state.terms.keys()].filter((column) => termsOf[row].includes(state.terms[column]));
    const values = columns.map((column) => {
      const term = state.terms[column];
      const rows = termsOf.slice(0, 250).filter((terms) => terms.includes(term)).length;
      return (1 + Math.log(termsOf[row].filter((other) => other === term).length)) * (1 + Math.log(251 / (1 + rows)));
    });
    const [from, to] = applied.starts.subarray(row);
    expect([...applied.indices.subarray(from, to)]).toEqual(columns);
    values.forEach((value, k) => expect(applied.values[from + k]).toBeCloseTo(value / Math.hypot(...values), 6));
  }
});

test("the quick pattern cuts every letter as the general one does", () => {
  const same = (text: string): string => text;
  for (let code = 0x80; code < 0x2100; code++) {
    const text = `a${String.fromCharCode(code)}b`;
    expect([...wordsOf(text, same), "👍"]).toEqual(wordsOf(`${text} 👍`, same));
  }
});

test("a word of a million letters is one term", () => {
  const word = "ab".repeat(500_000);
  expect(atOnce(fitTfIdf([word], null, "words", textSettings())).state.terms).toEqual([word]);
});
