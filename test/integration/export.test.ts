import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  auto,
  autocode,
  calibrate,
  dataset,
  flat,
  forest,
  kernelLearner,
  manyClass,
  mlLogistic,
  modelFromBytes,
  nearest,
  perNode,
  perParent,
} from "../../src";
import { asText, tickets } from "../coding/tickets";
import { averaged } from "../auto/averaged";
import { openBrowser } from "../support/browser";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";
import { randomRows } from "../training/examples";

/** Exports the model, and opens its page from a server that knows no type but HTML. */
async function exported(model) {
  const folder = scratchFolder();
  await model.save(join(folder, "saved.hierlab"));
  await hierlab(["export", "saved.hierlab", "--out", "."], { cwd: folder });
  const server = createServer(({ url }, response) => {
    const path = join(folder, basename(url) || "index.html");
    response.writeHead(existsSync(path) ? 200 : 404, {
      "content-type": url === "/" ? "text/html" : "application/octet-stream",
    });
    response.end(existsSync(path) ? readFileSync(path) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const page = await openBrowser();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return { page, folder };
}

test("in Chromium every learner gives Node's confidences, and bad input Node's errors", async () => {
  const { data, rows } = randomRows(3, { size: 200 });
  const classifiers = [
    perNode(),
    perParent({ learner: mlLogistic() }),
    flat({ learner: kernelLearner() }),
    perNode({ encoding: { charNgrams: [2, 4] } }),
    perNode({ learner: forest({ trees: 10 }) }),
    nearest(),
    auto({ effort: "quick" }),
  ];
  const models = await Promise.all(classifiers.map((classifier) => classifier.fit(data)));
  models.push(await manyClass().fit(randomRows(3, { size: 400, nodes: 90 }).data));
  models.push(averaged([models[2], models[3], models[4]]));
  models.push(calibrate(models[0], randomRows(3, { size: 400 }).data, { method: "isotonic" }));
  const { page } = await exported(models[0]);
  // As text, since the test runner would rewrite `import`.
  await page.evaluate(`fetch("predict.mjs").then((response) => response.text())
    .then((code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))))
    .then((module) => { globalThis.open = module.modelFromBytes; })`);
  const inBrowser = (bytes, given) =>
    page.evaluate(
      ([numbers, asked]) =>
        open(Uint8Array.from(numbers))
          .then((model) => model.suggest(asked))
          .catch((error) => error.message),
      [Array.from(bytes), given],
    );
  for (const model of models) {
    const close = model
      .suggest(rows)
      .map((best) => best.map((one) => ({ ...one, confidence: expect.closeTo(one.confidence, 5) })));
    expect(await inBrowser(model.toBytes(), rows)).toEqual(close);
  }
  const bytes = models[0].toBytes();
  for (const [given, asked] of [
    [bytes, [{ x: 1 }]],
    [bytes.with(300, bytes[300] ^ 1), rows],
    [bytes.subarray(0, 99), rows],
  ]) {
    const message = await modelFromBytes(given)
      .then((model) => model.suggest(asked))
      .catch((error) => error.message);
    expect(message).toMatch(/no column|damaged|cut short/);
    expect(await inBrowser(given, asked)).toBe(message);
  }
});

test("the page suggests labels as one types, keeps names as text, and says when the model is damaged", async () => {
  const rows = [
    { label: "<i>pets/<b>cat", "<u>says": "meow" },
    { label: "<i>pets/dog", "<u>says": "woof" },
  ];
  const { page, folder } = await exported(await flat().fit(dataset(rows, { labels: "label", text: ["<u>says"] })));
  await page.getByLabel("<u>says").fill("meow");
  expect(await page.locator("tbody td").first().innerText()).toBe("<b>cat\n<i>pets");
  writeFileSync(join(folder, "model.hierlab"), "<html>");
  await page.reload();
  await page.getByText("This is not a hierlab model").waitFor();
});

test("the page says whether an answer is safe to accept", async () => {
  const model = await flat().fit(dataset(tickets(300, 1), asText));
  const { page } = await exported(autocode(model, dataset(tickets(600, 2), asText), { precision: 0.99 }));
  for (const [text, status] of [
    ["hello refund money payment today", "auto"],
    ["please help", "review"],
    ["asdfgh", "unknown"],
  ]) {
    await page.getByLabel("text").fill(text);
    expect(await page.getByRole("status").innerText()).toContain(`Status: ${status}.`);
  }
});
