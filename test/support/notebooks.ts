import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { executeNotebook } from "../../src/notebook/execute";
import { KernelClient } from "../../src/notebook/kernel/client";
import { KERNEL_COMMAND } from "../../src/notebook/kernel/spec";
import { packagePath } from "../../src/platform/package";

export const STOCK_KERNEL = [process.execPath, require.resolve("tslab/bin/tslab"), "kernel", "--config-path"];

export function code(source, tags = []) {
  return { cell_type: "code", metadata: { tags }, source, execution_count: null, outputs: [] };
}

export function markdown(source) {
  return { cell_type: "markdown", metadata: {}, source };
}

/** A string stands for a code cell. */
export function notebookOf(cells) {
  return {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "tslab", display_name: "TypeScript", language: "typescript" } },
    cells: cells.map((cell) => (typeof cell === "string" ? code(cell) : cell)),
  };
}

export function writeNotebook(path, cells) {
  writeFileSync(path, JSON.stringify(notebookOf(cells)));
  return path;
}

/** Throws the failing cell with its error. */
export async function executeOrThrow(source, options) {
  const { notebook, failure } = await executeNotebook(source, options);
  if (failure) throw new Error(`${[failure.cell.source].flat().join("")}\n\n${failure.error}`);
  return notebook;
}

/** Runs the built command to its end. */
export function hierlab(args, options = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [packagePath("dist", "cli", "main.js"), ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** hierlab's kernel, to run cells in one by one. The caller stops it. */
export async function liveKernel(folder, command = KERNEL_COMMAND) {
  let printed = { stdout: "", stderr: "" };
  const client = await KernelClient.start(command, folder, ({ type, content }) => {
    if (type === "stream") printed[content.name] += content.text;
  });
  const run = async (code) => {
    printed = { stdout: "", stderr: "" };
    const { status } = await client.request("execute_request", { code, silent: false });
    return { status, stdout: printed.stdout.trim(), stderr: printed.stderr.trim() };
  };
  return {
    client,
    run,
    /** What the last of the cells prints. None may fail or warn. */
    async value(...cells) {
      for (const cell of cells) expect(await run(cell), cell).toMatchObject({ status: "ok", stderr: "" });
      return printed.stdout.trim();
    },
    async error(cell) {
      const { status, stderr } = await run(cell);
      expect(status, cell).toBe("error");
      return stderr;
    },
    /** Interrupts the cell soon after it has printed something. */
    async interrupt(cell) {
      const running = run(cell);
      await vi.waitFor(() => expect(printed.stdout + printed.stderr).not.toBe(""), { timeout: 120_000, interval: 100 });
      client.interrupt();
      return running;
    },
  };
}
