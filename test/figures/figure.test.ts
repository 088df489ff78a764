import { createCanvas, loadImage } from "@napi-rs/canvas";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { expect, test } from "vitest";
import { Hierarchy, plot } from "../../src";
import { valueAxis } from "../../src/figures/style/axes";
import { BAD_TO_GOOD } from "../../src/figures/style/colours";
import { compose } from "../../src/figures/style/compose";
import { heatMap } from "../../src/figures/style/heat-map";
import { wolves } from "../support/figures";
import { scratchFolder } from "../support/scratch";

/** Saves a PNG, and gives a reader of the colour at a point of the plotting area. */
async function pixelsOf(figure) {
  const path = join(scratchFolder(), "figure.png");
  await figure.save(path);
  const image = await loadImage(path);
  const { width, height, margin } = figure.layout;
  expect([image.width, image.height]).toEqual([2 * width, 2 * height]);
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return (across, down) => {
    const [x, y] = [
      margin.l + across * (width - margin.l - margin.r),
      margin.t + down * (height - margin.t - margin.b),
    ];
    return `#${Buffer.from(context.getImageData(2 * x, 2 * y, 1, 1).data.slice(0, 3)).toString("hex")}`;
  };
}

test("a figure offers Plotly and SVG to a notebook, and text to a terminal", () => {
  const figure = plot.policies(wolves, "Wolf", { policies: ["siblings"] });
  const forms = figure.richForms();
  expect(forms["application/vnd.plotly.v1+json"]).toMatchObject({ data: figure.data, layout: figure.layout });
  expect(forms["image/svg+xml"]).toBe(figure.toSVG());
  expect(inspect(figure)).toContain("siblings: + Wolf, Dog; − Cat");
});

test("a change to the layout is drawn, with element ids of its own", () => {
  const figure = plot.hierarchy(wolves);
  const idOf = (svg) => /id="(defs-\w+)"/.exec(svg)[1];
  const before = figure.toSVG();
  figure.layout.title.text = "My wolves";
  expect(figure.toSVG()).toContain("My wolves");
  expect(idOf(figure.toSVG())).not.toBe(idOf(before));
});

test("a saved page holds Plotly, and no name can end its script or its title", async () => {
  const name = "</script></title><p>";
  const figure = plot.hierarchy(Hierarchy.fromEdges([[name, "b"]]), { under: name });
  figure.layout.meta = name;
  const path = join(scratchFolder(), "new", "figure.HTML");
  await figure.save(path);
  const page = readFileSync(path, "utf8");
  expect(page).toContain("plotly.js v");
  expect(page).not.toContain(name);
});

test("an unknown extension is refused, and nothing is written", async () => {
  const folder = scratchFolder();
  await expect(plot.hierarchy(wolves).save(join(folder, "figure.eps"))).rejects.toThrow(/\.html, \.svg or \.png/);
  expect(readdirSync(folder)).toEqual([]);
});

test("a heat map reaches the PNG, where an undefined cell differs from 0", async () => {
  const map = heatMap({
    rows: { title: "Node", names: ["a"] },
    columns: { title: "Policy", names: ["x", "y", "z"] },
    cells: [[0, null, 1].map((value) => ({ value, label: "", hover: "" }))],
    colourKey: { title: "F1", ramp: BAD_TO_GOOD, range: [0, 1] },
  });
  const at = await pixelsOf(compose({ ...map, title: "Heat", notes: [], text: "" }));
  expect([1 / 6, 3 / 6, 5 / 6].map((across) => at(across, 0.5))).toEqual([
    BAD_TO_GOOD[0],
    "#f5f7f9",
    BAD_TO_GOOD.at(-1),
  ]);
});

test("a narrow heat map has its colour key at the margin, and long column names whole on several lines", async () => {
  const names = ["policy = siblings, C = 1, seed = 7", "policy = siblings, C = 3, seed = 7"];
  const figure = (columns) => {
    const cells = [columns.map(() => ({ value: 1, label: "", hover: "" }))];
    const colourKey = { title: "F1", ramp: ["#ff0000", "#ff0000"], range: [0, 1] };
    const map = heatMap({
      rows: { title: "", names: ["a"] },
      columns: { title: "", names: columns },
      cells,
      colourKey,
    });
    return compose({ ...map, title: "Heat", notes: [], text: "" });
  };
  expect(figure(names).layout.xaxis.ticktext.map((text) => text.replaceAll("<br>", " "))).toEqual(names);
  const { width, height, margin } = figure(["x"]).layout;
  const at = await pixelsOf(figure(["x"]));
  const onKey = (x) =>
    at((x - margin.l) / (width - margin.l - margin.r), (59 - margin.t) / (height - margin.t - margin.b));
  expect([onKey(12), onKey(20)]).toEqual(["#ffffff", "#ff0000"]);
});

test("error bars reach the PNG", async () => {
  const data = [{ type: "scatter", x: [0.5], y: [0.5], error_x: { array: [0.2], color: "#ff0000", thickness: 6 } }];
  const axis = valueAxis("", { range: [0, 1], showgrid: false });
  const figure = compose({
    title: "Bars",
    notes: [],
    width: 400,
    height: 100,
    data,
    layout: { xaxis: axis, yaxis: axis },
    text: "",
  });
  const at = await pixelsOf(figure);
  expect([at(0.35, 0.5), at(0.25, 0.5)]).toEqual(["#ff0000", "#ffffff"]);
});
