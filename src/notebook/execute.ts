import { quoted } from "../basics/wording";
import { hasTag, joined, type Cell, type Notebook } from "./document";
import { KernelClient } from "./kernel/client";
import { KERNEL, KERNEL_COMMAND } from "./kernel/spec";
import { OutputRecorder } from "./recorder";

export interface ExecuteOptions {
  /** The kernel's working folder. */
  folder: string;
  /** Another kernel than hierlab's. */
  command?: string[];
  /** Called with each code cell that has run without an unexpected error. */
  onCell?: (cell: Cell) => void;
  /** Called with the new text of a display that changes in place, as a progress bar does. */
  onUpdate?: (text: string) => void;
}

export interface Execution {
  /** A copy with fresh outputs. The cells after a failed one have none. */
  notebook: Notebook;
  failure?: { cell: Cell; error: string };
}

/**
 * Runs the code cells in order in a new kernel, up to the first that fails. As in nbclient, a cell tagged
 * `raises-exception` may fail, and one tagged `skip-execution` is left as it is.
 */
export async function executeNotebook(source: Notebook, options: ExecuteOptions): Promise<Execution> {
  checkLanguage(source);
  const notebook = structuredClone(source);
  const cells = notebook.cells.filter((cell) => cell.cell_type === "code" && !hasTag(cell, "skip-execution"));
  for (const cell of cells) Object.assign(cell, { execution_count: null, outputs: [] });

  const recorder = new OutputRecorder();
  const { command = KERNEL_COMMAND, folder, onCell, onUpdate } = options;
  const kernel = await KernelClient.start(command, folder, (message) => {
    recorder.record(message);
    if (message.type === "update_display_data") onUpdate?.(joined(message.content.data["text/plain"] ?? ""));
  });
  try {
    const { language_info } = await kernel.request("kernel_info_request");
    notebook.metadata = { ...notebook.metadata, kernelspec: KERNEL, language_info };
    for (const cell of cells.filter(({ source }) => joined(source).trim() !== "")) {
      const error = await executeCell(cell, kernel, recorder);
      const isExpected = hasTag(cell, "raises-exception") && kernel.isRunning;
      if (error !== undefined && !isExpected) return { notebook, failure: { cell, error } };
      onCell?.(cell);
    }
    return { notebook };
  } finally {
    kernel.stop();
  }
}

/** Gives the cell its outputs, and resolves to its error if it has one. */
async function executeCell(cell: Cell, kernel: KernelClient, recorder: OutputRecorder): Promise<string | undefined> {
  cell.outputs = recorder.startCell();
  const error = await kernel.request("execute_request", { code: joined(cell.source), silent: false }).then(
    (reply) => {
      cell.execution_count = reply.execution_count ?? null;
      return reply.status === "ok" ? recorder.strayError() : recorder.takeError();
    },
    (stopped: Error) => stopped.message,
  );
  recorder.warnOfPendingPromise();
  if (error !== undefined) {
    const traceback = error.split("\n");
    cell.outputs.push({ output_type: "error", ename: "Error", evalue: traceback[0], traceback });
  }
  return error;
}

function checkLanguage({ metadata }: Notebook): void {
  const language = metadata?.kernelspec?.language ?? KERNEL.language;
  if (!/^(type|java)script$/i.test(language)) {
    throw new Error(`The notebook's language is ${quoted(language)}, and hierlab runs TypeScript notebooks only.`);
  }
}
