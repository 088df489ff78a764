import { expect, test } from "vitest";
import { dataset, nearest, suspectLabels } from "../../src";
import { doubtsOf } from "../../src/coding/doubt";
import { captureWarnings } from "../support/warnings";
import { asNumbers, asText, tickets } from "./tickets";

const clean = tickets(300, 1);
const [first, second] = clean.flatMap(({ label, y }, row) => (label === "billing/refund" && y < 1 ? [row] : []));
const changed = { [first]: "access/locked", [second]: "billing/invoice" };
const noisy = clean.map((row, i) => ({ ...row, label: changed[i] ?? row.label }));

test.each([
  ["text", asText, {}, 2],
  ["numbers", asNumbers, {}, 3],
  ["another classifier", asText, { classifier: nearest(), folds: 3 }, 6],
])(
  "wrong labels are at the top, with the right one and the level at which they part: %s",
  async (_, columns, options, within) => {
    const { rows } = await suspectLabels(dataset(noisy, columns), options);
    expect(rows.map(({ doubt }) => doubt)).toEqual(rows.map(({ doubt }) => doubt).sort((a, b) => b - a));
    // A model can be wrongly sure of a vague row, but no row that names its topic may rank above a changed one.
    const clear = rows.filter(({ row }) => noisy[row].text.split(" ").length === 5);
    expect(rows.indexOf(clear[1])).toBeLessThan(within);
    expect(clear.slice(0, 2)).toMatchObject([
      { row: first, given: "access/locked", suggested: "billing/refund", level: 1 },
      { row: second, given: "billing/invoice", suggested: "billing/refund", level: 2 },
    ]);
    expect(rows[0].text).toBe(columns.text && noisy[rows[0].row].text);
    expect(rows.at(-1)).toMatchObject({ suggested: rows.at(-1).given, level: null });
  },
);

test("a rival counts for more at the level where the data's labels usually slip", () => {
  const { hierarchy } = dataset(clean, asText);
  const [refund, invoice, locked] = ["billing/refund", "billing/invoice", "access/locked"].map((id) =>
    hierarchy.indexOf(id),
  );
  const row = (given, rivals, chance) => ({
    suggested: [refund],
    support: 0.1,
    least: 1e-6,
    rivals,
    vote: { given, chance },
  });
  const doubtsAfter = (slip) => {
    const sure = Array.from({ length: 400 }, (_, i) => row(i % 10 ? refund : slip, [0, 0], 0.99));
    return doubtsOf(hierarchy.graph, [row(locked, [0.5, 0], 0.6), row(invoice, [0, 0.5], 0.6), ...sure], new Map());
  };
  const [[far, near], [farAgain, nearAgain]] = [doubtsAfter(invoice), doubtsAfter(locked)];
  expect(near).toBeGreaterThan(far);
  expect(farAgain).toBeGreaterThan(nearAgain);
});

test("a label is doubted less if it is easily taken for the suggested one", () => {
  const { graph } = dataset(clean, asText).hierarchy;
  const row = (given) => ({ suggested: [1], support: 0.01, least: 1e-6, rivals: [0.9], vote: { given, chance: 0.9 } });
  const [alike, unlike] = doubtsOf(graph, [row(2), row(4)], new Map([[1, { rows: 10, chances: new Map([[2, 3]]) }]]));
  expect(alike).toBeLessThan(0.97);
  expect(unlike).toBeCloseTo(1 / (1 + 0.01 / 0.9 ** (2 / 3)), 4);
});

test("a vague row is not doubted more because clear rows share its suggestion", () => {
  const { graph } = dataset(clean, asText).hierarchy;
  const vague = { suggested: [1], support: 0.4, least: 1e-6, rivals: [0.6 ** 1.5], vote: { given: 2, chance: 0.6 } };
  const [doubt] = doubtsOf(graph, [vague], new Map([[1, { rows: 100, chances: new Map([[2, 0.4]]) }]]));
  expect(doubt).toBeCloseTo(0.6, 4);
});

test("rows without a label are left out, and the others keep their positions", async () => {
  const warnings = captureWarnings();
  const { rows } = await suspectLabels(dataset([{ ...clean[0], label: null }, ...noisy], asText));
  expect(rows).toHaveLength(300);
  expect([first + 1, second + 1]).toContain(rows[0].row);
  expect(warnings.join()).toContain("1 row without a label");
});

test("the only row of a class is judged by its branch", async () => {
  const lone = (label) => ({ ...clean[first], label });
  const { rows } = await suspectLabels(dataset([lone("billing/rare"), lone("access/rare"), ...clean], asText));
  const doubtOf = (position) => rows.find(({ row }) => row === position).doubt;
  expect(doubtOf(0)).toBeLessThan(0.1);
  expect(doubtOf(1)).toBeGreaterThan(0.9);
});

test("with several labels, a label too many is a suspect", async () => {
  const rows = clean.map((row, i) => (i === first ? { ...row, label: "billing/refund|access/locked" } : row));
  const table = await suspectLabels(dataset(rows, { ...asText, multiple: "|" }));
  expect(table.rows[0]).toMatchObject({ row: first, suggested: "billing/refund" });
});

test("bad options are refused", async () => {
  const data = dataset(clean, asText);
  await expect(suspectLabels(data, { fold: 3 })).rejects.toThrow('"folds"');
  await expect(suspectLabels(data, { folds: 1 })).rejects.toThrow("at least 2");
  await expect(suspectLabels(data, { classifier: nearest })).rejects.toThrow("Call it");
});
