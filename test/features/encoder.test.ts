import { fitEncoder } from "../../src/training/fit-encoder";
import { describe, expect, test } from "vitest";
import { columnNames } from "../../src/features/encoder";
import { encode } from "../../src/features/encoder";
import { textSettings } from "../../src/features/options";
import { lowerCased, wordsOf } from "../../src/features/terms";
import { featureColumns } from "../../src/data/examples";
import { fullRow } from "../../src/matrix/matrix";

async function fitted(rows, roles, encoding = {}, checkpoint = () => {}) {
  const features = Object.entries(roles).map(([name, role]) => ({ name, role }));
  const { encoder, matrix } = await fitEncoder(
    features,
    featureColumns(rows, features),
    null,
    textSettings(encoding),
    checkpoint,
  );
  const written = (m) => Array.from({ length: m.rows }, (_, row) => Array.from(fullRow(m, row), (v) => +v.toFixed(4)));
  const apply = (more) => written(encode(encoder, featureColumns(more, features).columns, 0, more.length));
  return { names: columnNames(encoder), training: written(matrix), apply };
}
const column = (name, cells) => cells.map((cell) => ({ [name]: cell }));

describe("numbers", () => {
  test("are mean-imputed, then standardised, by the training rows alone", async () => {
    const { training, apply } = await fitted(column("x", [1, 3, null, null]), { x: "numeric" });
    expect(training).toEqual([[-1.4142], [1.4142], [0], [0]]);
    expect(apply(column("x", [4, null]))).toEqual([[2.8284], [0]]);
  });

  test("give 0 for a constant, and stay finite at any scale", async () => {
    expect((await fitted(column("x", [0.1, 0.1, 0.1]), { x: "numeric" })).apply(column("x", [5]))).toEqual([[0]]);
    for (const scale of [1e-200, 1e200]) {
      const { training, apply } = await fitted(column("x", [scale, 3 * scale]), { x: "numeric" });
      expect(training).toEqual([[-1], [1]]);
      expect(apply(column("x", [1e300]))).toEqual([[11]]);
    }
  });

  test("in vectors must keep their width", async () => {
    const { names, apply } = await fitted(
      column("v", [
        [0, 5],
        [2, 9],
      ]),
      { v: "vector" },
    );
    expect(names).toEqual(["v[0]", "v[1]"]);
    expect(apply(column("v", [[2, 5], null]))).toEqual([
      [1, -1],
      [0, 0],
    ]);
    expect(apply(column("v", [null]))).toEqual([[0, 0]]);
    expect(() => apply(column("v", [[1, 2, 3]]))).toThrow(/"v" have 3 numbers, but the model was trained on 2/);
  });
});

test("a category that training lacked has no column, and a missing one has its own", async () => {
  const { names, apply } = await fitted(column("c", ["red", null, "__proto__"]), { c: "categorical" });
  expect(names).toEqual(["c = red", "c is missing", "c = __proto__"]);
  expect(apply(column("c", ["__proto__", "blue", null]))).toEqual([
    [0, 0, 1],
    [0, 0, 0],
    [0, 1, 0],
  ]);
});

describe("text", () => {
  const texts = column("t", ["red red fox", "Red hen", "red hen!"]);

  test("is sublinear TF-IDF, scaled to length 1", async () => {
    const { names, training, apply } = await fitted(texts, { t: "text" });
    expect(names).toEqual(['t: "red"', 't: "fox"', 't: "hen"']);
    // red: (1 + ln 2) × 1, and fox: 1 × (1 + ln (4 / 2)).
    expect(training[0]).toEqual([0.7071, 0.7071, 0]);
    expect(apply([...texts, { t: "unseen" }, { t: null }])).toEqual([...training, [0, 0, 0], [0, 0, 0]]);
  });

  test("keeps the frequent terms on request", async () => {
    const terms = async (encoding) =>
      (await fitted(texts, { t: "text" }, encoding)).names.map((name) => name.split('"')[1]);
    expect(await terms({ wordNgrams: 2, minFrequency: 2 })).toEqual(["red", "red hen", "hen"]);
    expect(await terms({ maxVocabulary: 2 })).toEqual(["red", "hen"]);
    expect(await terms({ wordNgrams: 0, charNgrams: [4, 5], minFrequency: 3 })).toEqual([" red", " red ", "red "]);
  });

  test.each([
    ["Ünïcode ＡＢＣ straße", ["ünïcode", "abc", "strasse"]],
    ["Привет, мир 2", ["привет", "мир", "2"]],
    ["हिन्दी भाषा", ["हिन्दी", "भाषा"]],
    ["مرحبا بالعالم", ["مرحبا", "بالعالم"]],
    ["한국어 단어", ["한국어", "단어"]],
    ["iPhone手机壳。好", ["iphone", "手", "手机", "机", "机壳", "壳", "好"]],
    ["ケーキ", ["ケ", "ケー", "ー", "ーキ", "キ"]],
    ["น้ำ", ["น้ํ", "น้ํา", "า"]],
    ["good👍", ["good", "👍"]],
  ])("cuts %s into words", (text, words) => {
    expect(wordsOf(text)).toEqual(words);
  });

  test.each([
    ["incir ışık", "İncir IŞIK"],
    ["Kühlschrank", "Kühl\u00adschrank"],
    ["Kühlschrank", "\ufeffKU\u0308HL\u200bSCHRANK\u200e"],
    ["straße groß", "STRASSE GROẞ"],
    ["οδός", "ΟΔΟΣ"],
    ["میخواهم كتاب", "می\u200cخواهم كِتـــاب"],
  ])("has the same terms in %s and in %s", async (trained, asked) => {
    const rows = column("t", [trained, "other"]);
    const { training, apply } = await fitted(rows, { t: "text" }, { charNgrams: [2, 4] });
    expect(apply([{ t: asked }])).toEqual([training[0]]);
  });

  test("keeps its first spelling in models that were saved with it", () => {
    expect(wordsOf("Straße IŞIK a\u00adb", lowerCased)).toEqual(["straße", "işik", "a", "b"]);
    const state = {
      kind: "tf-idf",
      tokeniser: "words",
      lengths: [1, 1],
      terms: ["ß", "ss"],
      idf: Float32Array.of(1, 1),
    };
    const encoder = { features: [], dense: [], sparse: [{ feature: 0, state }] };
    expect(Array.from(fullRow(encode(encoder, [{ type: "string", values: ["ß"] }], 0, 1), 0))).toEqual([1, 0]);
  });

  test("is cut in pieces, with a chance to stop after each", async () => {
    const long = column(
      "t",
      Array.from({ length: 30 }, (_, row) => `word${row} `.repeat(10_000)),
    );
    let checkpoints = 0;
    const { training, apply } = await fitted(long, { t: "text" }, {}, () => void checkpoints++);
    expect(checkpoints).toBeGreaterThan(10);
    expect(training).toEqual(apply(long));
  });

  test("refuses options that make no sense", () => {
    expect(() => textSettings({ ngrams: 2 })).toThrow(/no option "ngrams".*"wordNgrams"/);
    expect(() => textSettings({ charNgrams: [5, 2] })).toThrow(/longest of charNgrams must be .* at least 5/);
    expect(() => textSettings({ wordNgrams: 0 })).toThrow(/no features unless you set charNgrams/);
  });
});

test("dense columns come first, then each sparse block", async () => {
  const rows = [
    { t: "a", c: "u", x: 0 },
    { t: "b", c: "v", x: 2 },
  ];
  const { names, training, apply } = await fitted(rows, { t: "text", c: "categorical", x: "numeric" });
  expect(names).toEqual(["x", 't: "a"', 't: "b"', "c = u", "c = v"]);
  expect(training).toEqual([
    [-1, 1, 0, 1, 0],
    [1, 0, 1, 0, 1],
  ]);
  expect(apply(rows)).toEqual(training);
});
