import { JSDOM, VirtualConsole } from "jsdom";
import { createHash } from "node:crypto";
import { seededRandom } from "../../basics/random";
import { addBrowserFeatures } from "./browser-features";
import { plotlySource } from "./plotly-source";

const { window } = new JSDOM("<!doctype html><body></body>", {
  runScripts: "outside-only",
  pretendToBeVisual: true,
  virtualConsole: new VirtualConsole(),
});
addBrowserFeatures(window);
window.eval(plotlySource());

async function draw(json: string): Promise<string> {
  // Plotly's element ids are random. Seeded by the figure, they repeat from run to run, yet differ within a page.
  window.Math.random = seededRandom(createHash("sha1").update(json).digest().readInt32BE());
  const holder = window.document.body.appendChild(window.document.createElement("div"));
  try {
    // Plotly recognises only the objects of its own window.
    const { data, layout } = window.JSON.parse(json);
    await window.Plotly.newPlot(holder, data, layout, window.JSON.parse('{ "staticPlot": true }'));
    // Outside a browser, few programs know the CSS by which Plotly keeps spaces.
    return window.Plotly.Snapshot.toSVG(holder, "svg", 1).replace("<svg ", '<svg xml:space="preserve" ');
  } catch (cause) {
    throw new Error(`Plotly cannot draw this figure without a browser (${String(cause)}). Save it as .html instead.`);
  } finally {
    window.Plotly.purge(holder);
    holder.remove();
  }
}

require("synckit").runAsWorker(draw);
