// The kernel process: tslab's server, with hierlab's compiler and executor. Its one argument is Jupyter's connection file.
import { setTimeout as sleep } from "node:timers/promises";
import { JupyterHandlerImpl, ZmqServer } from "tslab/dist/jupyter";
import { Publisher, type Socket } from "zeromq";
import { CellCompiler } from "./compiler";
import { Executor } from "./executor";
import { complete, describe } from "./help";
import { Interrupts } from "./interrupts";

type JupyterHandler = ConstructorParameters<typeof ZmqServer>[0];

/** How long after a failure the cells that were sent along with the failed one may still arrive. */
const ARRIVAL_MS = 50;

/** tslab does not await its sends, so after some 500 quick messages it loses output and hangs, unless none can block. */
function neverBlockOutput(): void {
  const server = ZmqServer.prototype as unknown as { bindSocket(socket: Socket, port: number): Promise<void> };
  const bind = server.bindSocket;
  server.bindSocket = function (socket, port): Promise<void> {
    if (socket instanceof Publisher) Object.assign(socket, { sendTimeout: 0, sendHighWaterMark: 0 });
    return bind.call(this, socket, port);
  };
}

function handlerOver(compiler: CellCompiler, executor: Executor): JupyterHandler {
  const stock = new JupyterHandlerImpl(executor as never, false);
  // This sends the output to the cell, runs it, and gives or throws its number.
  const { handleExecuteImpl } = stock as unknown as {
    handleExecuteImpl(...all: unknown[]): Promise<{ count: number }>;
  };
  let queue: Promise<unknown> = Promise.resolve();
  let failures = 0;
  // Jupyter counts characters, where JavaScript counts an emoji as two.
  const toIndex = (code: string, position: number): number => [...code].slice(0, position).join("").length;
  const toPosition = (code: string, index: number): number => [...code.slice(0, index)].length;

  return {
    handleKernel: () => stock.handleKernel(),
    handleIsComplete: (request) => stock.handleIsComplete(request),
    handleShutdown: (request) => stock.handleShutdown(request),
    // A timer or a server that a cell left running would keep the process alive.
    close: () => void setTimeout(() => process.exit(), ARRIVAL_MS).unref(),
    handleExecute(request, ...writers) {
      const failuresBefore = failures;
      const reply = queue.then(async () => {
        if (failures > failuresBefore) return { status: "abort" as const };
        try {
          return {
            status: "ok" as const,
            execution_count: (await handleExecuteImpl.call(stock, request, ...writers)).count,
          };
        } catch (failed) {
          // The cells that wait behind a failed one do not run, while any that is sent after its reply does.
          if (request.stop_on_error !== false) await sleep(ARRIVAL_MS).then(() => failures++);
          return { status: "error" as const, execution_count: (failed as { count: number }).count };
        }
      });
      queue = reply;
      return reply as ReturnType<JupyterHandler["handleExecute"]>;
    },
    handleComplete({ code, cursor_pos }) {
      const { start, end, matches } = complete(compiler, code, toIndex(code, cursor_pos));
      return {
        status: "ok",
        matches,
        cursor_start: toPosition(code, start),
        cursor_end: toPosition(code, end),
        metadata: {},
      };
    },
    handleInspect({ code, cursor_pos }) {
      const text = describe(compiler, code, toIndex(code, cursor_pos));
      return { status: "ok", found: text !== undefined, data: { ...(text && { "text/plain": text }) }, metadata: {} };
    },
  };
}

async function serve(connectionFile: string): Promise<void> {
  const interrupts = new Interrupts();
  await interrupts.watch();
  const compiler = new CellCompiler(process.cwd());
  const handler = handlerOver(compiler, new Executor(compiler, interrupts));
  neverBlockOutput();
  await new ZmqServer(handler, connectionFile).init();
}

// Node's deprecations concern the insides of libraries, such as danfo's use of `punycode`, which no cell can mend.
process.noDeprecation ||= true;
// `hierlab run` holds a channel to its kernel, which closes however that command ends.
process.on("disconnect", () => process.exit());
serve(process.argv[2]).catch((error) => {
  console.error(error);
  process.exit(1);
});
