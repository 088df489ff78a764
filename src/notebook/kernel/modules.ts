import { existsSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { delimiter, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import ts from "typescript";
import { COMPILER_OPTIONS, type CellCompiler } from "./compiler";
import type { ErrorPrinter } from "./errors";

type Exports = Record<string, unknown>;

/** Loads what cells import: packages as Node does, and the user's own source files afresh once they have changed. */
export class Modules {
  private readonly loaded = new Map<string, { source: string; exports: Exports }>();

  constructor(
    private readonly compiler: CellCompiler,
    private readonly errors: ErrorPrinter,
  ) {
    // Node looks here last, so hierlab and its packages are lent only where the notebook's folder lacks them.
    process.env.NODE_PATH = [process.env.NODE_PATH, ...module.paths.filter(existsSync)].filter(Boolean).join(delimiter);
    (Module as unknown as { _initPaths(): void })._initPaths();
  }

  /** A module holds on to those that it imports, so one change makes them all stale. */
  forgetIfChanged(): void {
    if ([...this.loaded].some(([path, { source }]) => this.compiler.read(path) !== source)) this.loaded.clear();
  }

  /** `require` for a file. It can load TypeScript too. */
  requireFrom(from: string): NodeJS.Require {
    const native = createRequire(from);
    return Object.assign((specifier: string) => {
      // Only the running copy of tslab can display.
      if (specifier === "tslab") return require("tslab");
      const path = this.compiler.ownSource(specifier, from);
      return path && !path.endsWith(".js") ? this.load(path) : native(specifier);
    }, native);
  }

  /** A module as `import * as` gives it. */
  import(specifier: string, from: string): Exports {
    const path = this.compiler.ownSource(specifier, from);
    const exports = path ? this.load(path) : this.requireFrom(from)(specifier);
    if (exports?.__esModule || exports?.[Symbol.toStringTag] === "Module") return exports;
    // Copying the values would run every getter, and some of Node's warn or load much.
    const members = Object.getOwnPropertyNames(Object(exports)).map((name) => [
      name,
      { enumerable: true, get: () => exports[name] },
    ]);
    return Object.create(null, { ...Object.fromEntries(members), default: { enumerable: true, value: exports } });
  }

  /** `import()`, which can also load what `require` cannot: a URL, or a module with a top-level `await`. */
  async importLater(specifier: string | URL, from: string): Promise<Exports> {
    const name = String(specifier);
    if (/^(file|data):/.test(name)) return import(name);
    try {
      return this.import(name, from);
    } catch (error) {
      if ((error as NodeJS.ErrnoException)?.code !== "ERR_REQUIRE_ASYNC_MODULE") throw error;
      return import(pathToFileURL(createRequire(from).resolve(name)).href);
    }
  }

  /** Ending a script by force skips the step in which Node forgets a module that did not load. */
  forgetHalfLoaded(): void {
    for (const [path, cached] of Object.entries(require.cache)) if (!cached?.loaded) delete require.cache[path];
    this.loaded.clear();
  }

  private load(path: string): Exports {
    const known = this.loaded.get(path);
    if (known) return known.exports;
    const module = { source: this.compiler.read(path) ?? "", exports: {} };
    const compilerOptions = { ...COMPILER_OPTIONS, module: ts.ModuleKind.CommonJS, moduleDetection: undefined };
    const fileName = path.replace(/\.mts$/, ".ts");
    const { outputText, sourceMapText } = ts.transpileModule(module.source, { fileName, compilerOptions });
    this.errors.addSource(path, sourceMapText!, (line) => `${path}, line ${line + 1}`);
    const scope = {
      exports: module.exports,
      require: this.requireFrom(path),
      module,
      __filename: path,
      __dirname: dirname(path),
    };
    this.loaded.set(path, module);
    try {
      compileFunction(outputText, Object.keys(scope), { filename: path }).apply(module.exports, Object.values(scope));
    } catch (error) {
      this.loaded.delete(path);
      throw error;
    }
    return module.exports;
  }
}
