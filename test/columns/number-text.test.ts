import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseNumber } from "../../src/columns/number-text";
import { seededRandom } from "../../src/basics/random";

describe("parseNumber", () => {
  it("gives exactly what Number gives for plain digits, under either mark", () => {
    const property = fc.property(fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/), (text) => {
      expect([parseNumber(text, "."), parseNumber(text.replace(".", ","), ",")]).toEqual([Number(text), Number(text)]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("rounds long numbers and exponents exactly as Number does", () => {
    const random = seededRandom(1);
    const texts = ["0.500000000000000055511151231257827", "4503599627370496.5", "9007199254740993", "1e400", "1e-400"];
    for (let i = 0; i < 2000; i++) {
      const value = (random() + random() * 2 ** -32 - 0.5) * 10 ** Math.floor(random() * 40 - 20);
      texts.push(String(value), value.toExponential(18), value.toPrecision(15 + (i % 17)));
    }
    expect(texts.filter((text) => parseNumber(text, ".") !== Number(text))).toEqual([]);
  });

  it.each([
    ["-1.5e3", ".", -1500],
    ["+.5", ".", 0.5],
    ["1,234,567.5", ".", 1234567.5],
    ["12,34,567", ".", 1234567],
    ["1'234.5", ".", 1234.5],
    ["1.234,5", ",", 1234.5],
    ["1\u00A0234,5", ",", 1234.5],
    ["-1,5E-3", ",", -0.0015],
    ["−2", ".", -2],
    ["(1,200)", ".", -1200],
    ["-$5.25", ".", -5.25],
    ["5,25 €", ",", 5.25],
    ["12.5%", ".", 0.125],
  ])("reads %s with the mark %s as %d", (text, mark, value) => {
    expect(parseNumber(text, mark)).toBe(value);
  });

  it.each([
    "",
    "0x10",
    "Infinity",
    "1,23",
    "0,123",
    "1,234 567",
    "1.2.3",
    "2024-01-15",
    "12 kg",
    "--1",
    "1e",
    "e5",
    "-",
    "0x1234567890abcdef1",
    "0b1e",
  ])("takes %j for no number", (text) => {
    expect(parseNumber(text, ".")).toBeNaN();
  });
});
