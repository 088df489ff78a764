import type { Row } from "../../basics/row";
import { packagePath } from "../../platform/package";

/** Plotly draws asynchronously, but a notebook's display hook cannot wait: so a worker draws while this thread blocks. */
export function toSVG(figure: { data: Row[]; layout: Row }): string {
  const { createSyncFn } = require("synckit");
  return createSyncFn(packagePath("dist", "figures", "render", "worker.js"))(JSON.stringify(figure));
}
