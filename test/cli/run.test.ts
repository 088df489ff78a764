import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packagePath } from "../../src/platform/package";
import { code, hierlab, writeNotebook } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const CELLS = ['"detail"', code('"result"', ["headline"]), 'console.warn("Warning: w")'];

function folderWith(cells) {
  const cwd = scratchFolder();
  writeNotebook(join(cwd, "n.ipynb"), cells);
  return cwd;
}

test("a cell tagged raises-exception may fail, and one tagged skip-execution is left as it is", async () => {
  const skipped = { ...code("process.exit(1)", ["skip-execution"]), execution_count: 7 };
  const cwd = folderWith([code("throw new Error('meant')", ["raises-exception"]), skipped, "1 + 1"]);
  const { status } = await hierlab(["run", "n.ipynb", "--out", "n.ipynb"], { cwd });
  const { cells } = JSON.parse(readFileSync(join(cwd, "n.ipynb"), "utf8"));
  expect(status).toBe(0);
  expect(cells).toMatchObject([{ outputs: [{ evalue: "Error: meant" }] }, skipped, { outputs: [{ text: "2\n" }] }]);
});

test("with no file to write, every output is printed", async () => {
  const cwd = folderWith(CELLS);
  const result = await hierlab(["run", "n.ipynb"], { cwd });
  expect(result).toEqual({ status: 0, stdout: "detail\nresult\n", stderr: "Warning: w\n" });
  expect(readdirSync(cwd)).toEqual(["n.ipynb"]);
});

test("with files to write, the headline cells, the warnings and the paths are printed", async () => {
  const cwd = folderWith(CELLS);
  const [out, html] = [join(cwd, "a", "o.ipynb"), join(cwd, "b", "o.html")];
  expect(await hierlab(["run", join(cwd, "n.ipynb"), "--out", out, "--html", html])).toEqual({
    status: 0,
    stdout: `result\nNotebook: ${out}\nPage: ${html}\n`,
    stderr: "Warning: w\n",
  });
  expect(JSON.parse(readFileSync(out, "utf8")).cells.map((cell) => cell.execution_count)).toEqual([1, 2, 3]);
  expect(readFileSync(html, "utf8")).toContain('<pre class="stdout">detail</pre>');
});

test("a failing cell fails the run, and both the terminal and the page show its error", async () => {
  const cwd = folderWith(["1", 'await Promise.reject(new Error("no luck"))', "3"]);
  const { status, stderr } = await hierlab(["run", "n.ipynb", "--html", "n.html"], { cwd });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: n.ipynb, cell 2 failed.\n\n +1 \| await Promise.*\n\nError: no luck\n$/);
  expect(readFileSync(join(cwd, "n.html"), "utf8")).toMatch(/This run stopped[^]*<pre class="error">Error: no luck/);
});

test.each([
  [["absent.ipynb"], /Cannot read absent.ipynb/],
  [["n.ipynb", "--html", "n.ipynb"], /--html needs a path that ends in .html/],
  [["n.ipynb", "--out", "data.csv"], /--out needs a path that ends in .ipynb/],
])("run %j is refused", async (args, message) => {
  const result = await hierlab(["run", ...args], { cwd: folderWith(CELLS) });
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test("a run that is told to stop takes its busy kernel with it", async () => {
  const cwd = folderWith(['for (;;) require("fs").appendFileSync("beats", ".");']);
  const beats = join(cwd, "beats");
  const run = spawn(process.execPath, [packagePath("dist", "cli", "main.js"), "run", "n.ipynb"], { cwd });
  await vi.waitUntil(() => existsSync(beats), { timeout: 60_000 });
  run.kill("SIGTERM");
  expect(await once(run, "exit")).toEqual([143, null]);
  let last = -1;
  await vi.waitUntil(() => last === (last = readFileSync(beats).length), { timeout: 20_000, interval: 500 });
});
