import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { types } from "node:util";
import { runInThisContext } from "node:vm";
import { getCodeMetadata } from "tslab/dist/metadata";
import { HOST, throwIfStopped, type Host } from "../../basics/work";
import { CompileError, type CellCompiler, type CompiledCell } from "./compiler";
import { ErrorPrinter } from "./errors";
import { unlessInterrupted, type Interrupts } from "./interrupts";
import { Modules } from "./modules";
import { cellScript } from "./script";

type Variables = Record<string, unknown>;

/** What the work of a cell throws once that cell has failed or been interrupted. */
class Stopped extends Error {
  override name = "AbortError";
}

const INTERRUPTED = "The cell was interrupted. The variables are as they were before it.";
const UNAWAITED = `Warning: The cell's value is a promise, whose work may not have finished. Put "await" before it.`;
const ALL_UNAWAITED = `Warning: The cell's value is a list of promises. Put it inside "await Promise.all(…)".`;

/** Runs cells. One that fails or is interrupted leaves the variables as they were, and the work that it began stops. */
export class Executor {
  private readonly variables: Variables = Object.setPrototypeOf({}, null);
  private readonly errors = new ErrorPrinter();
  private readonly modules: Modules;
  /** Follows each cell's work through its promises and timers. */
  private readonly signals = new AsyncLocalStorage<AbortSignal>();
  private running: AbortController | undefined;
  private count = 0;

  constructor(
    private readonly compiler: CellCompiler,
    private readonly interrupts: Interrupts,
  ) {
    this.modules = new Modules(compiler, this.errors);
    const host: Host = { cellSignal: () => (interrupts.pending(), this.signals.getStore()) };
    const check = (): void => {
      if (interrupts.pending()) throw new Stopped(INTERRUPTED);
      throwIfStopped();
    };
    // Finding out which cell began the running code takes too long for every turn of a tight loop.
    let turns = 0;
    const checkQuickly = (): void => {
      if (interrupts.pending() || (turns = (turns + 1) % 1024) === 0) check();
    };
    Object.defineProperties(globalThis, {
      [HOST]: { value: host },
      __stop: { value: Object.freeze({ check, checkQuickly }) },
      // By this, libraries know that they are in a notebook.
      __tslab__: { value: { exports: this.variables } },
    });
    // The user's own line can lie far below the library's that threw.
    Error.stackTraceLimit = 50;
    process.on("SIGINT", () => this.running?.abort(new Stopped(INTERRUPTED)));
    process.on("uncaughtException", (error) => this.reportStray("UncaughtException", error));
    process.on("unhandledRejection", (error) => this.reportStray("UnhandledPromiseRejection", error));
  }

  /** Prints the cell's last value or its error, and resolves to whether it succeeded. */
  async execute(source: string): Promise<boolean> {
    this.count++;
    this.interrupts.settle();
    const controller = (this.running = new AbortController());
    setMaxListeners(0, controller.signal);
    const before = { ...this.variables };
    try {
      const { module, mode, jsx } = getCodeMetadata(source);
      if (module) {
        for (const error of this.compiler.addModule(`${module}.${jsx ? "tsx" : "ts"}`, source)) console.error(error);
      } else if (mode !== "browser") {
        const cell = this.compiler.compile(source);
        await this.run(cell, source, controller);
        cell.keep();
      }
      return true;
    } catch (error) {
      const { aborted } = controller.signal;
      controller.abort(new Stopped("The cell that began this work has failed."));
      for (const name in this.variables) this.variables[name] = before[name];
      console.error(aborted ? INTERRUPTED : error instanceof CompileError ? error.message : this.errors.text(error));
      return false;
    } finally {
      this.running = undefined;
    }
  }

  private async run(cell: CompiledCell, source: string, { signal }: AbortController): Promise<void> {
    const { count, modules } = this;
    const { fileName } = cell;
    const script = `cell-${count}`;
    const isOneLine = !source.trim().includes("\n");
    this.errors.addSource(script, cell.sourceMap, (line) =>
      line === 0 || (isOneLine && count === this.count) ? undefined : `cell [${count}], line ${line}`,
    );
    modules.forgetIfChanged();

    let value: unknown;
    const [__dirname, __filename] = [process.cwd(), join(process.cwd(), "cell.ts")];
    const __cell = {
      show: (last: unknown) => void (value = last),
      import: (specifier: string) => modules.import(specifier, fileName),
      importLater: (specifier: string) => modules.importLater(specifier, fileName),
      meta: { url: pathToFileURL(__filename).href, dirname: __dirname, filename: __filename },
    };
    const scope = {
      __vars: this.variables,
      __cell,
      require: modules.requireFrom(fileName),
      exports: this.variables,
      __dirname,
      __filename,
    };
    const body = cellScript(cell.code, cell.variables);
    const wrapped = `(${Object.keys(scope)}) => { "use strict"; return [async function () { ${body}\n}, (copy) => __vars = copy]; }`;
    const [start, detach] = runInThisContext(wrapped, { filename: script })(...Object.values(scope));

    await new Promise((resolve, reject) => {
      this.interrupts.pending();
      signal.throwIfAborted();
      signal.addEventListener("abort", () => {
        // A callback of the stopped cell may still run. From now on it assigns to a copy.
        detach({ ...this.variables });
        reject(signal.reason);
      });
      this.signals.run(signal, () => {
        if (unlessInterrupted(() => start().then(resolve, reject))) return;
        modules.forgetHalfLoaded();
        process.emit("SIGINT", "SIGINT");
      });
    });
    if (types.isPromise(value)) console.warn(UNAWAITED);
    else if (Array.isArray(value) && types.isPromise(value[0])) console.warn(ALL_UNAWAITED);
    else if (value != null) this.signals.run(signal, console.log, value);
    // A rejection that nothing handles is reported under the cell that caused it.
    await nextTurn();
    signal.throwIfAborted();
  }

  private reportStray(kind: string, error: unknown): void {
    const wasStopped = this.signals.getStore()?.aborted && (error as Error)?.name === "AbortError";
    if (!wasStopped && !(error instanceof Stopped)) console.error(`${kind}: ${this.errors.text(error)}`);
  }
}
