import type { DataFrame, Series } from "danfojs-node";
import { inspect } from "node:util";
import { FrameDisplay } from "./frame-display";
import { inNotebook } from "./tslab";
import "./display";
import Module from "node:module";

export type { DataFrame };

type Danfo = typeof import("danfojs-node");

/** danfojs-node, loaded on first use. Its frames and series print as tables. */
export function danfo(): Danfo {
  return withDisplay(require("danfojs-node"));
}

/** Left alone, frames and series print their internals. */
function withDisplay(library: Danfo): Danfo {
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
    const loaded = load.call(this, id);
    return id === "danfojs-node" ? withDisplay(loaded) : loaded;
  };
}

if (inNotebook()) displayFramesOfDirectImports();

/** Shows each value in turn: richly in a notebook, as plain text anywhere else. */
export function show(...values: unknown[]): void {
  for (const value of values) {
    // A frame from a script's own import of danfojs-node has no display until hierlab has loaded the library too.
    if (typeof value === "object" && value !== null && "$isSeries" in value) danfo();
    console.log(value);
  }
}
