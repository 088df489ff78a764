// Takes explorer.png, in Chromium (on the PATH, or named by CHROMIUM).
import { datasets, evaluate, explore, perNode, split } from "hierlab";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { train, test } = split(await datasets.animals());
const model = await perNode().fit(train);
const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
const path = join(folder, "explorer.html");
await explore(evaluate(model, test), { data: test, train, model }).save(path);

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
await page.goto(`${pathToFileURL(path)}#node=carnivore`);
await page.locator(".slice").first().waitFor();
await page.screenshot({ path: join(import.meta.dirname, "explorer.png") });
await browser.close();
rmSync(folder, { recursive: true });
