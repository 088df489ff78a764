import { lexer } from "marked";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";
import { pages } from "../support/manual";
import { executeOrThrow, notebookOf } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const tokensOf = (page) => lexer(readFileSync(packagePath(page), "utf8"));

function asCell({ lang, text }) {
  const script = `hierlab() { node ${JSON.stringify(packagePath("dist", "cli", "main.js"))} "$@"; }\n${text}`;
  return lang === "ts"
    ? text
    : `require("node:child_process").execFileSync("sh", ["-ec", ${JSON.stringify(script)}]).length`;
}

// A block fenced "ts no-run" is left out. The guide's commands run too.
for (const page of pages) {
  const blocks = tokensOf(page).filter(({ lang }) => lang === "ts" || (lang === "sh" && page.includes("guide")));
  if (blocks.length === 0) continue;

  test(`the examples of ${page} run, in order, as the cells of a notebook in an empty folder`, async () => {
    const folder = scratchFolder();
    symlinkSync(packagePath("examples"), join(folder, "examples"));
    const { cells } = await executeOrThrow(notebookOf(blocks.map(asCell)), { folder });
    expect(cells.at(-1).execution_count).toBe(blocks.length);
  });
}
