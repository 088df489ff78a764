import type { DataFrame, Series } from "danfojs-node";
import { inspect } from "node:util";
import { FrameDisplay } from "./frame-display";
import { inNotebook } from "./tslab";
import Module from "node:module";

export type { DataFrame };

/** What hierlab accepts. `loc`, `query` and the like declare danfo's base class, which is not its `DataFrame`. */
export type AnyFrame = ReturnType<DataFrame["loc"]>;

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
  return new FrameDisplay(this)[inspect.custom]();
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
