import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { explore } from "../../src";
import { packagePath } from "../../src/platform/package";
import { hoverText, openBrowser } from "../support/browser";
import { workedExample } from "../support/explored";
import { code, writeNotebook } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const CELLS = [
  `import { datasets, evaluate, Hierarchy, logistic, mlLogistic, perNode, plot, policyTable } from "hierlab";
const tree = Hierarchy.fromPaths(["prices/$5 to $10", "prices/free"]);
const foods = await datasets.foods();
policyTable(tree, "free")`,
  `plot.hierarchy(tree)`,
  `const tree = await perNode({ learner: mlLogistic({ numSteps: 1e7 }) }).fit(foods)`,
  `const model = await perNode({ learner: logistic({ C: 1 }) }).fit(foods);
console.log("evaluating");
Array(1e6).fill(0).forEach(() => evaluate(model, foods));`,
  `for (let i = 0; ; i++) {
  await policyTable(tree, "free").save("saved/" + i + ".csv").catch(() => {});
  if (i === 3) console.log("saving");
}`,
  `const files = () => require("fs").readdirSync("saved").length;
await new Promise((resolve) => setTimeout(resolve, 1000));
const [before, saved] = [process.cpuUsage(), files()];
await new Promise((resolve) => setTimeout(resolve, 1000));
[tree.name("free"), files() - saved, process.cpuUsage(before).user < 250_000 ? "resting" : "busy"].join()`,
];

/** Starts `hierlab lab` on loopback, with settings of its own and no look-ups on the internet. Gives its address. */
async function startLab(folder, opened = folder) {
  const settings = join(folder, ".jupyter", "lab", "user-settings", "@jupyterlab", "apputils-extension");
  mkdirSync(settings, { recursive: true });
  writeFileSync(
    join(settings, "notification.jupyterlab-settings"),
    '{ "fetchNews": "false", "checkForUpdates": false }',
  );
  const token = randomUUID();
  const options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--LabApp.extension_manager=readonly"];
  const home = join(folder, ".jupyter");
  const lab = spawn(process.execPath, [packagePath("dist", "cli", "main.js"), "lab", opened, ...options], {
    env: { ...process.env, JUPYTER_TOKEN: token, JUPYTER_CONFIG_DIR: home, JUPYTER_DATA_DIR: home },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(lab, "exit");
  onTestFinished(async () => void (lab.kill(), await ended));
  let log = "";
  lab.stderr.on("data", (chunk) => (log += chunk));
  await vi.waitFor(() => expect(log).toMatch(/http:\/\/127.0.0.1:[1-9]\d*\//), { timeout: 60_000 });
  return (path) => `${/http:\/\/127.0.0.1:[1-9]\d*/.exec(log)[0]}${path}?token=${token}`;
}

test("JupyterLab shows a table and an interactive plot, and its interrupt ends the work and keeps the values", async () => {
  const folder = scratchFolder();
  writeNotebook(join(folder, "n.ipynb"), CELLS);
  const address = await startLab(folder);
  const page = await openBrowser();
  await page.goto(address("/lab/tree/n.ipynb"));
  await page.getByText("TypeScript | Idle").waitFor();
  const run = async (position) => {
    const cell = page.locator(".jp-Notebook .jp-CodeCell").nth(position);
    await cell.locator(".jp-InputPrompt").click();
    await page.keyboard.press("Control+Enter");
    return cell.locator(".jp-OutputArea");
  };

  const table = (await run(0)).locator("table");
  await table.waitFor();
  expect(await hoverText((await run(1)).locator(".js-plotly-plot"))).toContain("free");
  expect(await table.textContent()).toContain("$5 to $10");

  for (const [position, begun] of [
    [2, "░"],
    [3, "evaluating"],
    [4, "saving"],
  ]) {
    const output = await run(position);
    await output.getByText(begun).waitFor();
    await page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click();
    await output.getByText("The cell was interrupted").waitFor();
    await page.getByText("TypeScript | Idle").waitFor();
  }
  expect(await (await run(5)).locator("pre").textContent()).toMatch(/^free,0,resting/);
});

test("among the project's notebooks, a link to the manual opens", async () => {
  const name = readdirSync(packagePath("notebooks")).find(
    (file) =>
      file.endsWith(".ipynb") &&
      readFileSync(packagePath("notebooks", file), "utf8").includes("](../docs/few-examples.md)"),
  );
  const address = await startLab(scratchFolder(), packagePath("notebooks", name));
  const page = await openBrowser();
  await page.goto(address("/"));
  await page.locator('.jp-Notebook a[href*="docs/few-examples.md"]').first().dispatchEvent("click");
  await page.locator(".lm-TabBar-tabLabel", { hasText: "few-examples.md" }).first().waitFor();
});

test("two explorers work with no kernel and after a reload, and an untrusted notebook shows their summary", async () => {
  const folder = scratchFolder();
  const { data, report } = workedExample();
  const shown = (value) => ({
    ...code("// shown"),
    outputs: [{ output_type: "display_data", data: value.richForms(), metadata: {} }],
  });
  writeNotebook(join(folder, "n.ipynb"), [explore(report, { data }), explore(report), report.nodes].map(shown));
  const address = await startLab(folder);
  const page = await openBrowser({ viewport: { width: 1400, height: 2600 } });
  await page.goto(address("/lab/tree/n.ipynb"));
  const [first, second] = [0, 1].map((place) => page.locator(".hierlab-explorer").nth(place));
  await second.getByText("The commonest confusions").waitFor();
  expect(await first.getByRole("searchbox").count()).toBe(0);
  expect(await first.innerText()).not.toContain('"parents"');

  const jupyterFolder = join(folder, ".jupyter");
  const env = { ...process.env, JUPYTER_CONFIG_DIR: jupyterFolder, JUPYTER_DATA_DIR: jupyterFolder };
  execFileSync("jupyter", ["trust", "n.ipynb"], { cwd: folder, env, stdio: "ignore" });
  await page.reload();
  await page.getByText("TypeScript | Idle").waitFor();
  await page.getByRole("menuitem", { name: "Kernel" }).click();
  await page.getByRole("menuitem", { name: /^Shut Down Kernel/ }).click();
  await page.getByText("No Kernel").first().waitFor();

  // As notebook commands, "a" would add a cell, and the arrows would leave this one.
  await first.getByRole("searchbox").pressSequentially("cat");
  await page.keyboard.press("Enter");
  await first.locator(".js-plotly-plot .slice", { hasText: "dog" }).waitFor();
  await first.getByText("guards the house").first().waitFor();
  await second.getByRole("treeitem", { name: "All nodes" }).click();
  for (const key of ["a", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await second.getByRole("heading", { name: "goods", exact: true }).waitFor();
  expect(await first.locator("h2").innerText()).toBe("cat");
  expect(await page.locator(".jp-Notebook .jp-Cell").count()).toBe(3);
  const [drawn, room] = await Promise.all(
    [".main-svg", "div.icicle"].map((part) => first.locator(part).first().boundingBox()),
  );
  expect(drawn).toEqual(room);
  expect(page.url()).not.toContain("#node");

  await page.getByRole("button", { name: "support", exact: true }).click();
  expect(await page.locator("th[aria-sort=ascending]").innerText()).toContain("support");
});
