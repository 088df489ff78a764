import { describe, expect, test } from "vitest";
import * as hierlab from "../../src";
import { asOneTable } from "../../src/features/unfamiliar";
import { modelFromBytes as inBrowser } from "../../src/predict";
import { captureWarnings } from "../support/warnings";
import { asNumbers, asText, tickets } from "./tickets";

const { auto, autocode, calibrate, dataset, decoders, flat, forest, manyClass, modelFromBytes, nearest, perNode } =
  hierlab;
const [train, held, fresh] = [tickets(400, 1), tickets(600, 2), tickets(600, 3)];
const model = await flat().fit(dataset(train, asText));
const coded = autocode(model, dataset(held, asText), { precision: 0.95 });
const statusesOf = (of, rows) => of.predictions(rows).rows.map(({ status }) => status);
const shareOf = (rows, test) => rows.filter(test).length / rows.length;

const reloaded = async (data) => modelFromBytes((await perNode().fit(data)).toBytes());
describe.each([
  ["manyClass", asText, (data) => manyClass().fit(data)],
  ["nearest", asText, (data) => nearest().fit(data)],
  ["forest", asNumbers, (data) => flat({ learner: forest({ trees: 20 }) }).fit(data)],
  ["auto", asText, (data) => auto({ effort: "quick" }).fit(data)],
  ["calibrated", asText, async () => calibrate(model, dataset(tickets(300, 4), asText))],
  ["loaded text", asText, reloaded],
  ["loaded numeric", asNumbers, reloaded],
])("a %s model", (_, options, fit) => {
  test("codes the clear rows, refuses foreign ones, and does the same after an export", async () => {
    const made = autocode(await fit(dataset(train, options)), dataset(held, options), {
      precision: 0.92,
      confidence: 0.99,
    });
    // Enough rows that their own luck is small beside the margin that the threshold leaves.
    const rows = made.predictions(tickets(3000, 3), { keep: ["label"] }).rows;
    const accepted = rows.filter(({ status }) => status === "auto");
    expect(accepted.length / rows.length).toBeGreaterThan(0.6);
    expect(shareOf(accepted, ({ code, label }) => code === label)).toBeGreaterThan(0.92);
    expect(shareOf(rows, ({ status }) => status === "unknown")).toBeLessThan(0.03);

    const foreign = [
      { text: "", x: null, y: null },
      { text: "asdfgh", x: 1e6, y: 0 },
      { text: " ?! ", x: 25, y: -12 },
    ];
    expect(made.predictions(foreign).rows).toMatchObject(foreign.map(() => ({ status: "unknown", code: null })));
    const exported = await inBrowser(made.toBytes());
    const all = [...fresh, ...foreign];
    expect(exported.suggest(all).map(([{ status }]) => status)).toEqual(statusesOf(made, all));
  });
});

test("a row for review gets the deepest level that is safe", () => {
  const strict = autocode(model, dataset(held, asText), { precision: 0.99 });
  const rows = strict.predictions([{ text: "hello payment today" }, { text: "please help" }], { top: 1 }).rows;
  expect(rows[0]).toMatchObject({ status: "review", code: "billing", level1: "billing", level2: null });
  expect(rows[1]).toMatchObject({ status: "review", code: null, level1: null, top1Code: expect.any(String) });
});

test("only the accepted code is auto, whatever is suggested or decoded", () => {
  const row = [{ text: "hello refund money payment today" }];
  expect(coded.suggest(row, { top: 2 })[0].map(({ status }) => status)).toEqual(["auto", "review"]);
  expect(coded.suggest(row, { under: "access" })[0][0].status).toBe("review");
  expect(coded.predictions(row, { decoder: decoders.bestPath() }).rows[0].status).toBe("auto");
  expect(coded.predictions(row, { decoder: decoders.threshold(1) }).rows[0].status).toBe("review");
});

test("it reports the share that it codes, and leaves the model as it was", () => {
  const share = shareOf(statusesOf(coded, held), (status) => status === "auto");
  expect(coded.automation.rows.at(-1)).toMatchObject({ level: "full code", coded: share });
  expect(String(coded)).toContain(`${Number((100 * share).toFixed(1))}% were coded automatically`);
  expect(model.automation).toBeNull();
  expect(model.predictions(fresh).columns).not.toContain("status");
});

test("a point away from the clusters is unknown, although each of its numbers is in range", async () => {
  const numeric = autocode(await flat().fit(dataset(train, asNumbers)), dataset(held, asNumbers), { precision: 0.9 });
  expect(
    statusesOf(numeric, [
      { x: 0.5, y: 0.5 },
      { x: 5.5, y: 8 },
    ]),
  ).toEqual(["auto", "unknown"]);
});

describe("text that is worded unlike its class", () => {
  // Each word is known, and only "refund" and "money" say anything to the model.
  const rows = [
    { text: "hello refund money payment today" },
    { text: "today money please urgent refund thanks hello" },
  ];

  test("is for review, however sure the model is, and also after an export", async () => {
    expect(coded.suggest(rows)[1][0].confidence).toBeGreaterThan(coded.state.coding.threshold);
    expect(statusesOf(coded, rows)).toEqual(["auto", "review"]);
    const exported = await inBrowser(coded.toBytes());
    expect(exported.suggest(rows).map(([{ status }]) => status)).toEqual(["auto", "review"]);
  });

  test("counts in `automation` as it does in the predictions", () => {
    const mixed = [...held, ...Array(30).fill({ ...held[0], ...rows[1], label: "billing/invoice" })];
    const made = autocode(model, dataset(mixed, asText), { precision: 0.95 });
    const accepted = made.predictions(mixed, { keep: ["label"] }).rows.filter(({ status }) => status === "auto");
    expect(accepted.length).toBeGreaterThan(300);
    expect(made.automation.rows.at(-1)).toMatchObject({
      coded: accepted.length / mixed.length,
      right: shareOf(accepted, ({ code, label }) => code === label),
    });
  });

  test("is told by the training rows alone, whose wording a saved rule passes on", async () => {
    for (const from of [model, await modelFromBytes(coded.toBytes())]) {
      const again = autocode(from, dataset(fresh, asText), { precision: 0.95 });
      expect(again.state.coding.wording).toEqual(coded.state.coding.wording);
      expect(statusesOf(again, rows)).toEqual(["auto", "review"]);
    }
  });
});

test("text with few known words is unknown, whatever those words say", () => {
  expect(statusesOf(coded, [{ text: "asdfgh qwertyuiop zxcvbnm refund" }])).toEqual(["unknown"]);
});

test("a misspelt word is known by its characters", async () => {
  const byRuns = autocode(await nearest().fit(dataset(train, asText)), dataset(held, asText), { precision: 0.9 });
  expect(statusesOf(byRuns, [{ text: "passwords" }])).not.toContain("unknown");
});

test("with several labels, a row is right only if none is wrong or missing", async () => {
  const options = { ...asText, multiple: "|" };
  const pairs = (seed) => {
    const [first, second] = [tickets(900, seed), tickets(900, seed + 10)];
    return first.map((row, i) =>
      i % 2 ? row : { ...row, label: `${row.label}|${second[i].label}`, text: `${row.text} ${second[i].text}` },
    );
  };
  const made = autocode(await perNode().fit(dataset(pairs(1), options)), dataset(pairs(2), options), {
    precision: 0.85,
    confidence: 0.99,
  });
  const accepted = made.predictions(pairs(3), { keep: ["label"] }).rows.filter(({ status }) => status === "auto");
  const setOf = (text, separator) => String([...new Set(text.split(separator))].sort());
  expect(accepted.some(({ code }) => code.includes("; "))).toBe(true);
  expect(shareOf(accepted, ({ code, label }) => setOf(code, "; ") === setOf(label, "|"))).toBeGreaterThan(0.85);
});

test.each([
  [/20 held-back rows are too few.*takes 45/, held.slice(0, 20), asText],
  [
    /in 6 groups are too few.*Hold back more groups/,
    held.map((row, i) => ({ ...row, g: i % 6 })),
    { ...asText, group: "g" },
  ],
  [/cannot meet a precision of 95%/, held.map((row, i) => (i % 2 ? row : { ...row, label: "other/new" })), asText],
])("it codes nothing and says why: %s", (message, rows, options) => {
  const warnings = captureWarnings();
  const made = autocode(model, dataset(rows, options), { precision: 0.95 });
  expect(warnings.at(-1)).toMatch(message);
  expect(statusesOf(made, fresh)).not.toContain("auto");
});

test("a table unlike the held-back rows gets one warning, also in blocks, and a like one gets none", async () => {
  const warnings = captureWarnings();
  coded.predictions(fresh);
  expect(warnings).toEqual([]);
  const odd = fresh.map((row, i) => (i % 5 ? row : { text: "zzz" }));
  await asOneTable(async () => [0, 200, 400].forEach((first) => coded.predictions(odd.slice(first, first + 200))));
  coded.predictions(fresh.map((row, i) => (i % 2 ? row : { text: "please help" })));
  expect(warnings).toEqual([
    expect.stringMatching(/600 rows, 2\d(\.\d)?% are unknown/),
    expect.stringMatching(/are for review/),
  ]);
});

test("calibrating drops the rule, which was for other scores", () => {
  const warnings = captureWarnings();
  expect(calibrate(coded, dataset(fresh, asText)).automation).toBeNull();
  expect(warnings.at(-1)).toContain("Call autocode on it");
});

test("bad arguments are refused", () => {
  const data = dataset(held, asText);
  expect(() => autocode(model, data, { precision: 95 })).toThrow("below 1");
  expect(() => autocode(model, data)).toThrow("needs a precision");
  expect(() => autocode(model, data, { precision: 0.9, confidense: 0.9 })).toThrow('"confidence"');
  expect(() => autocode(model, model.trainedOn, { precision: 0.9 })).toThrow(
    "autocode got the rows that the model was trained on",
  );
});

test("plot.automation marks what the rule codes, on a curve for each level", () => {
  const { data } = hierlab.plot.automation(coded);
  expect(data.flatMap(({ name }) => name ?? [])).toEqual(["level 1", "full code", "target, 95%", "as chosen"]);
  expect(data[3].x).toEqual(coded.automation.rows.map((row) => row.coded));
  const report = hierlab.evaluate(model, dataset(held, asText));
  expect(hierlab.plot.automation(report).data[1].y.at(-1)).toBeCloseTo(report.summary.subsetAccuracy, 2);
  expect(() => hierlab.plot.automation(model)).toThrow("needs a model from autocode()");
});
