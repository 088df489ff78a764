// Takes explorer.png, analyse.png and export.png, in Chromium (on the PATH, or named by CHROMIUM).
import { datasets, evaluate, explore, perNode, split } from "hierlab";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { train, test } = split(await datasets.animals());
const model = await perNode().fit(train);
const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
const path = join(folder, "explorer.html");
await explore(evaluate(model, test), { data: test, train, model }).save(path);

const root = join(import.meta.dirname, "..", "..");
const hierlab = (...args) => execFileSync(process.execPath, [join("dist", "cli", "main.js"), ...args], { cwd: root });
hierlab(
  ..."analyse examples/foods.csv --labels group,food,kind --ignore description --effort quick --out".split(" "),
  folder,
);
await model.save(join(folder, "animals.hierlab"));
hierlab("export", join(folder, "animals.hierlab"), "--out", folder);
const server = createServer(({ url }, response) =>
  response.end(readFileSync(join(folder, basename(url) || "index.html"))),
);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
await page.goto(`${pathToFileURL(path)}#node=carnivore`);
await page.locator(".slice").first().waitFor();
const shoot = (name) => page.screenshot({ path: join(import.meta.dirname, name) });
await shoot("explorer.png");

await page.setViewportSize({ width: 1100, height: 720 });
await page.goto(pathToFileURL(join(folder, "analysis.html")).href);
await shoot("analyse.png");

await page.setViewportSize({ width: 820, height: 660 });
await page.goto(`http://127.0.0.1:${server.address().port}/`);
await page.getByLabel("gloss").fill("a small hound with long ears, bred to hunt rabbits");
await shoot("export.png");
server.close();
await browser.close();
rmSync(folder, { recursive: true });
