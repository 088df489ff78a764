import type { DataFrame, Series } from "danfojs-node";
import { inspect, types } from "node:util";
import { warn } from "../../basics/warn";
import { FrameDisplay } from "./frame-display";
import { inNotebook } from "./tslab";
import "./display";
import Module from "node:module";

export type { DataFrame };

// Methods such as `dropNa` give danfo's base classes, which lack the writers. `mended` adds them, so that
// `frame = frame.dropNa()` compiles, and the result can do all that the frame could.
declare module "danfojs-node/dist/danfojs-base/core/frame" {
  export default interface DataFrame {
    toCSV(options?: object): string;
    toJSON(options?: object): object;
  }
}
declare module "danfojs-node/dist/danfojs-base/core/series" {
  export default interface Series {
    toCSV(options?: object): string;
    toJSON(options?: object): object;
  }
}

type Danfo = typeof import("danfojs-node");

/** danfojs-node, loaded on first use. Its frames and series print as tables. */
export function danfo(): Danfo {
  return loadQuietly(() => require("danfojs-node"));
}

function loadQuietly(load: () => Danfo): Danfo {
  const wasQuiet = process.noDeprecation;
  // Its dependencies use Node's `punycode`, of which newer versions of Node warn.
  process.noDeprecation ||= true;
  try {
    return mended(load());
  } finally {
    if (!wasQuiet) process.noDeprecation = false;
  }
}

function mended(library: Danfo): Danfo {
  for (const { prototype } of [library.DataFrame, library.Series]) {
    const { toCSV, toJSON, toExcel } = prototype;
    Object.assign(Object.getPrototypeOf(prototype), { toCSV, toJSON, toExcel });
  }
  // Left alone, frames and series print their internals.
  Object.defineProperty(library.NDframe.prototype, inspect.custom, { value: inspectFrame, configurable: true });
  return library;
}

function inspectFrame(this: DataFrame | Series): string {
  return inspect(new FrameDisplay(this));
}

/** A cell may import danfojs-node itself, before or after hierlab. Its frames should show in the same way. */
function displayFramesOfDirectImports(): void {
  if (require.resolve("danfojs-node") in require.cache) danfo();
  const load = Module.prototype.require;
  Module.prototype.require = function (id: string): unknown {
    return id === "danfojs-node" ? loadQuietly(() => load.call(this, id)) : load.call(this, id);
  };
}

if (inNotebook()) displayFramesOfDirectImports();

/** Shows each value in turn: richly in a notebook, as plain text anywhere else. */
export function show(...values: unknown[]): void {
  for (const value of values) {
    // A frame from a script's own import of danfojs-node has no display until hierlab has loaded the library too.
    if (typeof value === "object" && value !== null && "$isSeries" in value) danfo();
    if (types.isPromise(value)) warn('show was given a promise, not yet its result. Put "await" before it.');
    else console.log(value);
  }
}
