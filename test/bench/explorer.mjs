// The explorer on 30,000 nodes, in Chromium (on the PATH, or named by CHROMIUM): how long it takes to open and to search.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { median, printTable, timed } from "./support/measure.mjs";

const { assess, dataset, explore, Hierarchy, labels } = createRequire(import.meta.url)("hierlab");

const [NODES, ROWS, BRANCHES, RUNS] = [30_000, 60_000, 12, 3];
const WORDS = "steel cotton frozen machine optical wooden electric woven crude printed".split(" ");
const QUERIES = ["e", "machine", "frozen steel", "29999", "nothing"];

const name = (node) => `${[...String(node)].map((digit) => WORDS[digit]).join(" ")} ${node}`;
const hierarchy = Hierarchy.fromEdges(
  Array.from({ length: NODES }, (_, node) => [
    node < BRANCHES ? null : name(Math.floor(node / BRANCHES) - 1),
    name(node),
  ]),
);
const leafAt = (place) => name(NODES - 1 - (place % (NODES - NODES / BRANCHES)));
const records = Array.from({ length: ROWS }, (_, row) => ({ label: leafAt(row), text: `An order of ${leafAt(row)}` }));
const data = dataset(records, { labels: "label", text: ["text"], hierarchy });
// Three answers in ten are wrong, some by a sibling and some by a stranger.
const answers = records.map((_, row) => leafAt(row + ([1, 40, 9000][(row * 7 + (row >> 9)) % 10] ?? 0)));
const report = assess(data.labels, labels(hierarchy, answers));

const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
const path = join(folder, "explorer.html");
const making = await timed(() => explore(report, { data, train: data }).save(path));

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const runs = [];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(120_000);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  /** The milliseconds of CPU that the page's thread has used, which a busy machine does not stretch. */
  const cpu = async () =>
    1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  // Noted in the page, since a question from outside would wait for Plotly's start.
  await page.addInitScript(() => {
    const look = () => {
      if (document.querySelector("[role=treeitem]")) setTimeout(() => (window.treeShown = performance.now()));
      else requestAnimationFrame(look);
    };
    look();
  });
  await page.goto(pathToFileURL(path).href, { waitUntil: "commit" });
  // The page's clock starts with its navigation.
  const opened = await (
    await page.waitForFunction(() => document.querySelector(".slice") && performance.now())
  ).jsonValue();
  const openedCpu = await cpu();
  const shown = await page.evaluate(() => window.treeShown);
  const [searches, searchesCpu] = [[], []];
  for (const query of QUERIES) {
    await page.waitForTimeout(300);
    const before = await cpu();
    const milliseconds = await page.getByRole("searchbox").evaluate(async (box, typed) => {
      const start = performance.now();
      box.value = typed;
      box.dispatchEvent(new Event("input"));
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return performance.now() - start;
    }, query);
    searches.push(milliseconds);
    searchesCpu.push((await cpu()) - before);
  }
  runs.push({ shown, opened, openedCpu, search: Math.max(...searches), searchCpu: Math.max(...searchesCpu) });
  await page.close();
}
await browser.close();

const [shown, opened, openedCpu, search, searchCpu] = ["shown", "opened", "openedCpu", "search", "searchCpu"].map(
  (key) => median(runs.map((run) => run[key])),
);
printTable([
  {
    What: "Making and saving it",
    Figure: `${making.cpu.toFixed(1)} s of CPU, ${(statSync(path).size / 1e6).toFixed(1)} MB`,
  },
  {
    What: "Opening, until the tree is painted",
    Figure: `${(shown / 1000).toFixed(2)} s`,
  },
  {
    What: "Opening, until Plotly has drawn",
    Figure: `${(opened / 1000).toFixed(2)} s (${(openedCpu / 1000).toFixed(2)} s of CPU)`,
  },
  {
    What: "The slowest search, until painted",
    Figure: `${search.toFixed(0)} ms (${searchCpu.toFixed(0)} ms of CPU)`,
  },
]);
rmSync(folder, { recursive: true });
