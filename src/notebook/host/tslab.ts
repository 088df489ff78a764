import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { MimeBundle } from "../../basics/displayable";

/** Only a tslab kernel has this global. */
declare const __tslab__: unknown;

export function inNotebook(): boolean {
  return typeof __tslab__ !== "undefined";
}

/** Adds an output to the running cell. For notebooks only. */
export function display(bundle: MimeBundle): void {
  send({ data: bundle, metadata: {}, transient: {} }, false);
}

/**
 * A function whose first call adds an output to the running cell, and whose later calls replace it. For notebooks only.
 * Call it a few times a second at most: the stock kernel hangs after about 500 messages in quick succession.
 */
export function updatableDisplay(): (bundle: MimeBundle) => void {
  const transient = { display_id: randomUUID() };
  let shown = false;
  return (bundle) => {
    send({ data: bundle, metadata: {}, transient }, shown);
    shown = true;
  };
}

/** tslab's public API sends one MIME type an output, so a bundle has to go through this internal. */
function send(content: object, update: boolean): void {
  runningKernel().lastWriteDisplayData(content, update);
}

type JupyterModule = { lastWriteDisplayData(content: object, update: boolean): void };
let jupyter: JupyterModule | undefined;

/** The kernel may be another copy of tslab than ours, such as a global one. The running copy has the writer set. */
function runningKernel(): JupyterModule {
  jupyter ??= Object.values(require.cache).find(
    (loaded) => loaded?.filename.endsWith(join("dist", "jupyter.js")) && loaded.exports.lastWriteDisplayData,
  )?.exports;
  if (jupyter === undefined) throw new Error("This kernel cannot show rich output. hierlab needs tslab 1.0.22.");
  return jupyter;
}
