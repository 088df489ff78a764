import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as source from "../../src";
import { joined, readNotebook } from "../../src/notebook/document";
import { packagePath } from "../../src/platform/package";

const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
const tour = join(folder, "node_modules", "hierlab", "notebooks", "tour.ipynb");
const run = async (program, ...args) => (await promisify(execFile)(program, args, { cwd: folder })).stdout;

beforeAll(async () => {
  await run("npm", "pack", packagePath());
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", `./${tarball}`);
}, 900_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("installed from its tarball into an empty folder, the package runs the tour", async () => {
  writeFileSync(join(folder, "tour.ipynb"), readFileSync(tour));
  const printed = await run(join("node_modules", ".bin", "hierlab"), "run", "tour.ipynb", "--html", "tour.html");
  expect(printed).toMatch(/hierarchical ?F[^]*\nPage: .*tour\.html\n$/i);
  expect(readFileSync(join(folder, "tour.html"), "utf8")).toContain('<div class="figure" ');
});

test.each([
  ["require", "tour.cjs", ts.ModuleKind.CommonJS],
  ["import", "tour.mjs", ts.ModuleKind.ESNext],
])("by %s, the tour's code runs as a plain script", async (_, script, module) => {
  const { cells } = await readNotebook(tour);
  const code = cells.filter((cell) => cell.cell_type === "code").map((cell) => joined(cell.source));
  const imports = /^import [^;]+;/gm;
  // Each cell is a block inside the one before, since a cell may declare a name again.
  const body = code.reduceRight((later, cell) => `{\n${cell.replace(imports, "")}\n;${later}}`, 'console.log("end")');
  const program = `${code.join("\n").match(imports).join("\n")}\n(async () => ${body})();`;
  writeFileSync(join(folder, script), ts.transpile(program, { module, target: ts.ScriptTarget.ES2022 }));
  expect(await run(process.execPath, script)).toMatch(/end\n$/);
});

test("import sees every name that require does", async () => {
  const names = await run(process.execPath, "-e", 'import("hierlab").then((all) => console.log(...Object.keys(all)))');
  expect(names.split(/\s/)).toEqual(expect.arrayContaining(Object.keys(source)));
});

test("the lockfile names no registry, so it installs from whichever one npm is set to", () => {
  const { packages } = JSON.parse(readFileSync(packagePath("package-lock.json"), "utf8"));
  expect(Object.values(packages).filter(({ resolved }) => resolved?.includes("://"))).toEqual([]);
});
