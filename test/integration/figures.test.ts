import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Hierarchy, plot } from "../../src";
import { hoverText, openBrowser } from "../support/browser";
import { everyFigure, randomReport, wolves } from "../support/figures";
import { scratchFolder } from "../support/scratch";

/** Runs in the page: texts that leave the figure, and pairs of level texts that overlap. */
function faultsOnPage() {
  const frame = document.querySelector(".figure svg").getBoundingClientRect();
  const texts = [...document.querySelectorAll(".figure > div text")]
    .filter((text) => text.textContent && !text.closest(".sunburstlayer"))
    .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  return texts.flatMap(({ text, box }, i) => [
    ...(shared(box, frame, "left", "right") < box.width - 1 || shared(box, frame, "top", "bottom") < box.height - 1
      ? [`${text} is cut off`]
      : []),
    ...texts
      .slice(0, i)
      .filter((other) => shared(box, other.box, "left", "right") > 1 && shared(box, other.box, "top", "bottom") > 3)
      .map((other) => `${text} overlaps ${other.text}`),
  ]);
}

async function open(page, figure) {
  const path = join(scratchFolder(), "figure.html");
  await figure.save(path);
  await page.goto(pathToFileURL(path).href);
}

const longName = (node) => `positive regulation of a rather long metabolic process ${node}`;

test.each([
  { size: 10, dag: false },
  { size: 100, dag: true, name: longName },
  { size: 4000, dag: true, name: longName },
])("at $size nodes no text overlaps or is cut off, in Plotly or in the SVG", { timeout: 600_000 }, async (shape) => {
  const page = await openBrowser({ offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const spoilt = plot.hierarchy(wolves);
  spoilt.data.find(({ mode }) => mode === "text").y.fill(20);
  await open(page, spoilt);
  expect(await page.evaluate(faultsOnPage)).toContain("Lizard overlaps Snake");
  for (const [kind, make] of Object.entries(everyFigure(randomReport(shape)))) {
    const figure = make();
    const look = async (form) =>
      faults.push(...(await page.evaluate(faultsOnPage)).map((fault) => `${kind}, ${form}: ${fault}`));
    await page.evaluate(
      (json) => Plotly.newPlot(document.querySelector(".figure > div"), JSON.parse(json)).then(() => {}),
      JSON.stringify(figure),
    );
    await look("Plotly");
    await page.evaluate((svg) => {
      Plotly.purge(document.querySelector(".figure > div"));
      document.querySelector(".figure > div").innerHTML = svg;
    }, figure.toSVG());
    await look("SVG");
    await page.evaluate(() => document.querySelector(".figure > div").replaceChildren());
  }
  expect(faults).toEqual([]);
});

test("a saved page shows markup in a name as text, on hover too", async () => {
  const name = '<a href="x">$y$</a></script>';
  const page = await openBrowser({ offline: true });
  await open(page, plot.hierarchy(Hierarchy.fromEdges([["top", name]])));
  expect(await page.locator(".textpoint text").allTextContents()).toContain(name);
  expect(await hoverText(page.locator(".figure"))).toContain(name);
});
