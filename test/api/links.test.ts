import { lexer, walkTokens } from "marked";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";
import { filesIn, pages } from "../support/manual";

const textOf = (path) => readFileSync(packagePath(path), "utf8");

/** As GitHub makes them from a page's headings. */
function anchorsOf(page) {
  const headings = lexer(textOf(page)).filter((token) => token.type === "heading");
  return headings.map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(path, anchor) {
  return existsSync(packagePath(path)) && (!anchor || anchorsOf(path).includes(anchor));
}

test("every link in the manual leads to a file, and to a heading that it has", () => {
  const broken = [];
  for (const page of pages) {
    walkTokens(lexer(textOf(page)), ({ href }) => {
      if (href === undefined || href.includes("://")) return;
      const [file, anchor] = href.split("#");
      if (!leadsSomewhere(file === "" ? page : join(dirname(page), file), anchor)) broken.push(`${page}: ${href}`);
    });
  }
  expect(broken).toEqual([]);
});

test("every page that the source, a notebook or a benchmark names is in the manual", () => {
  const files = ["src", "notebooks", "test/bench"].flatMap(filesIn).filter((path) => /\.(ts|mjs|py|ipynb)$/.test(path));
  const mentions = files.flatMap((file) => [...textOf(file).matchAll(/(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g)]);
  expect(mentions).not.toEqual([]);
  expect(mentions.filter(([, page, anchor]) => !leadsSomewhere(page, anchor)).map(([mention]) => mention)).toEqual([]);
});
