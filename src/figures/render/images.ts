import type { Row } from "../../basics/row";
import { packagePath } from "../../platform/package";
import { FONT_FILES } from "../style/font";

/** Plotly draws asynchronously, but a notebook's display hook cannot wait: so a worker draws while this thread blocks. */
export function toSVG(figure: { data: Row[]; layout: Row }): string {
  const { createSyncFn } = require("synckit");
  return createSyncFn(packagePath("dist", "figures", "render", "worker.js"))(JSON.stringify(figure));
}

/** At `zoom` times the figure's size: twice is sharp on a dense screen. */
export async function toPNG(svg: string, zoom: number): Promise<Uint8Array> {
  const { renderAsync }: typeof import("@resvg/resvg-js") = require("@resvg/resvg-js");
  // resvg files the bundled font under its family and its stretch. The system's fonts serve scripts that it lacks.
  const inBundledFont = svg
    .replace(/font-family: ['"]?DejaVu Sans Condensed[^;<>]*;/g, "font-family: DejaVu Sans;")
    .replace("<svg ", '<svg font-stretch="condensed" ');
  const image = await renderAsync(inBundledFont, {
    fitTo: { mode: "zoom", value: zoom },
    font: { fontFiles: FONT_FILES.map((file) => require.resolve(file)), defaultFontFamily: "DejaVu Sans" },
    logLevel: "off",
  });
  return image.asPng();
}
