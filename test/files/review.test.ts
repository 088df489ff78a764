import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { autocode, dataset, flat, Hierarchy, saveReview, Table, withCorrections } from "../../src";
import { asText, tickets } from "../coding/tickets";
import { featureCells, labelTexts } from "../support/files";
import { scratchFolder } from "../support/scratch";
import { captureWarnings } from "../support/warnings";

/** The text is in a column called "name", as the model's own answer is. */
const named = (rows) => rows.map(({ text, label, x }) => ({ name: text, label, x }));
const options = { labels: "label", text: ["name"], features: ["x"] };
const train = dataset(named(tickets(300, 1)), options);
const model = autocode(await flat().fit(train), dataset(named(tickets(600, 2)), options), { precision: 0.99 });
const incoming = [
  { id: "007", name: "hello refund money payment now", x: 0.5 },
  { id: "008", name: "hello payment now", x: 0.25 },
  { id: "009", name: "asdfgh", x: 0.5 },
  { id: "010", name: "please reset login website now", x: 10.5 },
];

async function sheetOf(rows, more) {
  const path = join(scratchFolder(), "review.xlsx");
  await saveReview(model, rows, path, more);
  const [
    {
      data: [names, ...cells],
    },
  ] = await readWorkbook(path);
  return cells.map((row) => Object.fromEntries(names.map((name, c) => [name, row[c]])));
}

async function saved(rows) {
  const path = join(scratchFolder(), "edited.xlsx");
  await new Table(rows).save(path);
  return path;
}

const edited = async (rows, corrections) =>
  saved((await sheetOf(rows)).map((row, i) => ({ ...row, corrected: corrections[i] })));

test("the workbook has the status, the suggestions, a code for each level and an empty column to fill", async () => {
  const rows = await sheetOf(incoming);
  expect(Object.keys(rows[0]).slice(0, 7)).toEqual([
    "id",
    "name (input)",
    "x",
    "status",
    "corrected",
    "top1Code",
    "top1Name",
  ]);
  expect(rows.slice(0, 3)).toMatchObject([
    {
      id: "007",
      status: "auto",
      corrected: null,
      level1Code: "billing",
      level2Code: "billing/refund",
      level2: "refund",
    },
    { status: "review", code: "billing", level1Code: "billing", level2Code: null, top3Code: expect.any(String) },
    { status: "unknown", code: null, level1Code: null },
  ]);
  expect(Object.keys((await sheetOf(incoming, { keep: ["id"] }))[0])).toEqual(
    expect.arrayContaining(["name (input)", "x"]),
  );
});

test('only the rows with a code, a name or "ok" are learnt, and only by their features', async () => {
  const data = await withCorrections(train, await edited(incoming, [null, " OK ", "Locked", "access/password"]));
  expect(labelTexts(data).slice(300)).toEqual([model.suggest(incoming)[1][0].code, "access/locked", "access/password"]);
  const { name, x, ...others } = featureCells(data);
  expect([name.slice(300), x.slice(300), others]).toEqual([
    incoming.slice(1).map((row) => row.name),
    [0.25, 0.5, 10.5],
    {},
  ]);
});

test("a correction wins over an earlier row with the same features, and a later file over an earlier one", async () => {
  const { name, x } = featureCells(train);
  const again = [{ name: name[5].toUpperCase(), x: Number(x[5].toPrecision(15)) }];
  const data = await withCorrections(train, [
    await edited(again, ["invoice"]),
    await edited(again, ["refund; locked"]),
  ]);
  expect(labelTexts(data)).toEqual(
    labelTexts(train).with(5, expect.stringMatching(/^(?=.*billing\/refund)(?=.*access\/locked)/)),
  );
});

test("all mistyped codes are reported at once, with their rows and the nearest codes", async () => {
  const failure = withCorrections(train, await edited(incoming, ["biling/refund", "ok", null, "pasword"]));
  await expect(failure).rejects.toThrow(
    /^2 corrections.*\n.*row 2: "biling\/refund".*nearest: "billing\/refund".*\n.*row 5: "pasword".*"password"/,
  );
});

test("a shared name is refused, and the drop-down list's text is taken", async () => {
  const hierarchy = Hierarchy.fromPaths(["a/other", "b/other"]);
  const data = dataset([{ label: "a/other", text: "one" }], { labels: "label", text: ["text"], hierarchy });
  await expect(withCorrections(data, await saved([{ text: "two", corrected: "other" }]))).rejects.toThrow(
    "could be any of a/other, b/other",
  );
  const coded = dataset([{ code: "0110", title: "Officers", text: "one" }], {
    labels: "code",
    names: "title",
    text: ["text"],
  });
  expect(labelTexts(await withCorrections(coded, await saved([{ text: "two", corrected: "0110 Officers" }])))).toEqual([
    "0110",
    "0110",
  ]);
});

test("a name that an only child shares with its parent means the child, and a broad code is pointed out", async () => {
  const records = [{ label: "food/Cooks/Cooks", text: "one" }];
  const data = dataset(records, { labels: "label", text: ["text"] });
  const warnings = captureWarnings();
  const rows = ["Cooks", "cooks", "food"].map((corrected, i) => ({ text: `row ${i}`, corrected }));
  expect(labelTexts(await withCorrections(data, await saved(rows))).slice(1)).toEqual([
    "food/Cooks/Cooks",
    "food/Cooks/Cooks",
    "food",
  ]);
  expect(warnings).toEqual([expect.stringMatching(/row 4: .*stops at a broader class/)]);
});

test("one of several labels may have a semicolon of its own", async () => {
  const data = dataset(
    ["horses; live", "fish"].map((label) => ({ label, text: label })),
    { labels: "label", text: ["text"] },
  );
  const more = await withCorrections(data, await saved([{ text: "both", corrected: "fish; horses; live;" }]));
  expect(more.labels.toArray()[2].toSorted()).toEqual(["fish", "horses; live"]);
});

test("a workbook is written over only while it has no correction", async () => {
  const path = await edited(incoming, ["ok", null, "locked"]);
  await expect(saveReview(model, incoming, path)).rejects.toThrow("holds 2 corrections, which would be lost");
  expect((await withCorrections(train, path)).size).toBe(302);
  await expect(saveReview(model, incoming, await edited(incoming, []))).resolves.toBeUndefined();
});

test("a workbook that was not filled, or is no review, says so", async () => {
  const warnings = captureWarnings();
  expect((await withCorrections(train, await edited(incoming, []))).size).toBe(300);
  expect(warnings.join()).toContain("teaches nothing");
  await expect(withCorrections(dataset(tickets(9, 1), asText), await saved(incoming))).rejects.toThrow('"corrected"');
});
