import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { writeAnalysis } from "../../../src/notebook/analysis/write";
import { joined, readNotebook } from "../../../src/notebook/document";
import { executeOrThrow, STOCK_KERNEL } from "../../support/notebooks";
import { packagePath } from "../../../src/platform/package";
import { scratchFolder } from "../../support/scratch";

const PATHS = ["a/b/c", "a/b/d", "a/e", "f/g"];

function setUp() {
  const folder = scratchFolder();
  const file = (name, lines) => (writeFileSync(join(folder, name), lines.join("\n")), join(folder, name));
  const rows = (count) => ["path,x", ...Array.from({ length: count }, (_, i) => `${PATHS[i % 4]},${(i % 4) + i / 99}`)];
  const input = { data: [file("data.csv", rows(40))], options: { labels: "path" }, search: { effort: "quick" } };
  return { path: join(folder, "analysis.ipynb"), input, file, rows };
}

test("a notebook is written over only while it is as hierlab left it", async () => {
  const { path, input } = setUp();
  await writeAnalysis(path, input);
  await writeAnalysis(path, { ...input, options: { labels: "path", features: ["x"] } });
  const edited = readFileSync(path, "utf8").replace("features:", "text:");
  writeFileSync(path, edited);
  await expect(writeAnalysis(path, input)).rejects.toThrow(/has changes of yours/);
  expect(readFileSync(path, "utf8")).toBe(edited);
});

test("a model that no analysis wrote is not written over", async () => {
  const { path, input, file } = setUp();
  file("model.hierlab", ["mine"]);
  await expect(writeAnalysis(path, input)).rejects.toThrow(/model\.hierlab is not from an earlier analysis/);
});

test("with a test file and a declared hierarchy, the notebook runs under the stock kernel", async () => {
  const { path, input, file, rows } = setUp();
  const hierarchy = { path: file("tree\u2028.txt", [...PATHS, "f/unseen"]), options: { separator: "/" } };
  await writeAnalysis(path, { ...input, test: file("test.csv", rows(12)), hierarchy });
  const notebook = await readNotebook(path);
  // The stock kernel finds hierlab only from the project's folder, where no model should be left.
  for (const cell of notebook.cells) cell.source = joined(cell.source).replace('save("', `save("${dirname(path)}/`);
  notebook.cells.push({ cell_type: "code", source: '[train.size, test.size, data.hierarchy.name("unseen")].join()' });
  const { cells } = await executeOrThrow(notebook, { folder: packagePath(), command: STOCK_KERNEL });
  expect(cells.at(-1).outputs[0].text).toBe("40,12,unseen\n");
});
