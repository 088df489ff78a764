import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { compare, exampleCounts, explore, flat, logistic, perNode, plot, Table } from "../../src";
import { notebookPage } from "../../src/notebook/page/page";
import { openBrowser } from "../support/browser";
import { MARKUP, workedExample } from "../support/explored";
import { code, markdown, notebookOf } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const { data, report } = workedExample();
const PHONE = { viewport: { width: 400, height: 700 }, hasTouch: true, isMobile: true };

const wide = new Table(
  Array.from({ length: 70 }, (_, row) => ({
    name: `row ${row}`,
    ...Object.fromEntries(Array.from({ length: 14 }, (_, c) => [`measure${c}`, row === 3 ? null : (row * 7.5) % 101])),
    lastColumn: "end",
  })),
);

/** Opens a file with no network, and gathers whatever goes wrong in it. */
async function open(path, options = {}) {
  const page = await openBrowser({ offline: true, viewport: { width: 1300, height: 900 }, ...options });
  const problems = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(pathToFileURL(path).href);
  return { page, problems };
}

async function saved(value) {
  const path = join(scratchFolder(), "saved.html");
  await value.save(path);
  return path;
}

/** The page of a notebook that shows these values. */
function exported(...values) {
  const outputs = values.map((value) => ({ output_type: "display_data", data: value.richForms(), metadata: {} }));
  const notebook = notebookOf([markdown("# Results\n\nSee [the dogs](#node=dog)."), { ...code("results"), outputs }]);
  const path = join(scratchFolder(), "page.html");
  writeFileSync(path, notebookPage({ notebook }, path));
  return path;
}

async function violations(page) {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}

const heading = (within) => expect.poll(() => within.locator(".details h2").innerText(), { timeout: 20_000 });

/** Drags a finger from the middle of the screen, with the element there. */
async function swipe(page, element, [x, y]) {
  await element.evaluate((shown) => shown.scrollIntoView({ block: "center" }));
  const before = await page.evaluate(() => scrollY);
  const box = await element.boundingBox();
  const from = { x: 250, y: box.y + box.height / 2 };
  const touch = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const touchPoints = [{ x: from.x + (x * step) / 10, y: from.y + (y * step) / 10 }];
    await touch.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await page.waitForTimeout(200);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  return Math.abs((await page.evaluate(() => scrollY)) - before);
}

test("the saved explorer finds a node, explains it, and keeps it in the address", async () => {
  const suspects = new Table([{ row: 4, text: "meows", given: "dog", suggested: "cat", doubt: 0.95 }]);
  const { page, problems } = await open(await saved(explore(report, { data, train: data, suspects })));
  await page.getByRole("searchbox").fill("CAT");
  await page.keyboard.press("Enter");
  await heading(page).toBe("cat");
  expect(page.url()).toMatch(/#node=cat$/);
  const details = await page.locator(".details").innerText();
  expect(details).toMatch(/mostly its own.*3 missed rows.*2 first went wrong here.*pets \(1\)/);
  expect(details).toMatch(/It is taken for[^]*dog\s+2[^]*guards the house[^]*purrs on the sofa/);
  expect(details).toMatch(/Suspect labels[^]*meows[^]*Labelled\s+dog/);
  expect(details).toContain(MARKUP);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator(".contents").innerText()).toMatch(/holds 7 rows of the data.*sample/);
  expect(await page.locator(".policies b").allInnerTexts()).toEqual(
    exampleCounts(data, { nodes: ["cat"] }).rows.flatMap(({ positive, negative }) => [
      `${positive} rows`,
      `${negative} rows`,
    ]),
  );

  await page.locator(".js-plotly-plot .slice", { hasText: "dog" }).click();
  await heading(page).toBe("dog");
  await page.goBack();
  await heading(page).toBe("cat");
  await page.locator(".bars").getByRole("link", { name: "טלפון 5G" }).click();
  await page.reload();
  await heading(page).toBe("טלפון 5G");

  await page.getByRole("tree").focus();
  for (const key of ["Home", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await heading(page).toBe("goods");
  const lines = () => page.locator("[role=treeitem] .name").allInnerTexts();
  await expect.poll(lines).toEqual(["All nodes", "goods", "pets", "cat", "dog"]);
  await page.getByLabel("Show as").selectOption("List");
  await page.getByLabel("Measure").selectOption("Recall");
  await page.getByLabel("Min. support").fill("2");
  await expect.poll(lines).toEqual(["cat", "dog", "pets"]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download CSV").click()]);
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toMatch(/node,name,depth,f1,[^]*\ncat,cat,2,0\.4,/);
  expect(csv).toContain("'=Crème brûlée");
  expect(problems).toEqual([]);
});

test("a comparison's explorer passes the accessibility checker, light and dark, wide and narrow", async () => {
  const learner = logistic({ C: 1 });
  const comparison = await compare(data, { flat: flat({ learner }), local: perNode({ learner }) }, { test: data });
  const model = await perNode({ learner }).fit(data);
  const { page } = await open(await saved(explore(comparison, { data, train: data, model })));
  await page.locator(".slice").first().waitFor();
  expect(await violations(page)).toEqual([]);
  await page.getByRole("treeitem", { name: "dog" }).click();
  await page.getByRole("button", { name: "local" }).click();
  await expect.poll(() => page.getByLabel("Classifier").first().locator(":checked").innerText()).toBe("local");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await violations(page)).toEqual([]);
  await page.setViewportSize(PHONE.viewport);
  await page.getByRole("searchbox").fill("o");
  expect(await violations(page)).toEqual([]);
});

test("an exported page has two explorers that keep apart, and a table that sorts, searches and pages", async () => {
  const { page, problems } = await open(exported(explore(report, { data }), explore(report), wide));
  const [first, second] = [0, 1].map((place) => page.locator(".hierlab-explorer").nth(place));
  await second.getByRole("treeitem", { name: "cat" }).click();
  await heading(second).toBe("cat");
  await heading(first).toBe("All nodes");
  expect(await second.locator(".contents").innerText()).toContain("holds no row");
  await page.getByRole("link", { name: "the dogs" }).click();
  await heading(first).toBe("dog");
  await expect.poll(() => page.locator(".js-plotly-plot").count()).toBe(2);

  const table = page.locator(".hierlab-table");
  const column = (c) => table.locator(`td:nth-child(${c})`).allInnerTexts();
  await table.getByRole("button", { name: "measure0" }).click();
  await table.getByRole("button", { name: "measure0" }).click();
  const highest = wide.sort("measure0", { descending: true }).rows.map(({ name }) => name);
  expect(await column(1)).toEqual(highest.slice(0, 30));
  await table.getByText("Next").click();
  await table.getByText("Next").click();
  expect(await column(1)).toEqual(highest.slice(60));
  expect(await table.getByRole("status").innerText()).toBe("Rows 61–70 of 70");
  await table.getByRole("searchbox").fill("ROW 69");
  expect(await column(1)).toContain("row 69");
  expect((await column(1)).length).toBeLessThan(4);
  expect(await violations(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await violations(page)).toEqual([]);
  expect(problems).toEqual([]);
});

test("on a phone nothing overflows, figures and tables pan, and a swipe on any of them scrolls the page", async () => {
  const figure = plot.support(report);
  const { page } = await open(exported(wide, figure, explore(report, { data, train: data }), wide), PHONE);
  await page.getByRole("treeitem", { name: "cat" }).tap();
  await heading(page).toBe("cat");
  await page.locator(".slice").first().waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
  for (const part of [".figure", "div.icicle"])
    expect(await swipe(page, page.locator(part), [0, -150])).toBeGreaterThan(80);

  for (const [value, part] of [
    [figure, ".figure"],
    [wide.head(), "[tabindex]"],
  ]) {
    await page.goto(pathToFileURL(await saved(value)).href);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
    await swipe(page, page.locator(part), [-150, 0]);
    expect(await page.locator(part).evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(80);
  }
});

test("the right-hand ends of tables, figures and the explorer are on an A4 page", async () => {
  const figure = plot.nodeMetrics(report, { kind: "icicle" });
  Object.assign(figure.layout, { width: 1100, title: { text: "farRight", x: 0.99, xanchor: "right" } });
  const pages = [
    [
      exported(wide, figure, explore(report, { data })),
      ["lastColumn", "farRight", /The hierarchy[^]*pets[^]*Costliest[^]*Most confident mistakes/],
    ],
    [await saved(wide), ["lastColumn"]],
    [await saved(figure), ["farRight"]],
  ];
  const page = await openBrowser();
  for (const [path, ends] of pages) {
    await page.goto(pathToFileURL(path).href);
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".figure, div.icicle")].every((part) => part.querySelector(".slice")),
    );
    const input = await page.pdf({ format: "A4", margin: { left: "1cm", right: "1cm" } });
    const text = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });
    for (const end of ends) expect(text).toMatch(end);
  }
});

test("a link in the page's text leads to the explorer each time, and takes the focus there", async () => {
  const { page } = await open(exported(wide, explore(report)), { viewport: { width: 1300, height: 500 } });
  await heading(page).toBe("All nodes");
  for (let time = 0; time < 2; time++) {
    await page.evaluate(() => scrollTo(0, 0));
    await page.getByRole("link", { name: "the dogs" }).press("Enter");
    await heading(page).toBe("dog");
    await expect.poll(() => page.evaluate(() => scrollY), { timeout: 20_000 }).toBeGreaterThan(500);
    expect(await page.locator(".details:focus").count()).toBe(1);
  }
});

test("a table of four columns fits a phone", async () => {
  const row = {
    row: 12,
    text: `a long ${"word".repeat(12)}`,
    label: "Mechanical/Other",
    "likelier label": "exclusive-siblings",
  };
  const { page } = await open(await saved(new Table([row])), PHONE);
  expect(await page.locator("[tabindex]").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
