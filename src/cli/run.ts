import { constants } from "node:os";
import { dirname, resolve } from "node:path";
import { oneLine } from "../basics/wording";
import {
  hasTag,
  HEADLINE,
  joined,
  QUIET,
  readNotebook,
  saveNotebook,
  type Cell,
  type Text,
} from "../notebook/document";
import { terminal } from "../platform/progress";
import { saveFile } from "../platform/save";
import { checkExtension } from "./flags";

const QUOTED_LINES = 12;

interface RunOptions {
  out?: string;
  html?: string;
}

export async function runNotebook(path: string, { out, html }: RunOptions): Promise<void> {
  checkExtension("--out", out, [".ipynb"]);
  checkExtension("--html", html, [".html", ".htm"]);
  const source = await readNotebook(path);
  const { executeNotebook }: typeof import("../notebook/execute") = require("../notebook/execute");
  // Dying of a signal would skip the exit hook that stops a busy kernel.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }

  const isPrinted = (cell: Cell): boolean => !(out || html) || hasTag(cell, HEADLINE);
  const onCell = (cell: Cell): void => printOutputs(cell, isPrinted(cell));
  const screen = terminal();
  const onUpdate = (text: string): void => screen?.(oneLine(text));
  const execution = await executeNotebook(source, { folder: dirname(path), onCell, onUpdate });
  const { notebook, failure } = execution;
  // The error that ends the run is printed last, with its cell.
  if (failure) onCell({ ...failure.cell, outputs: failure.cell.outputs?.slice(0, -1) });

  if (out) {
    await saveNotebook(out, notebook);
    console.log(`Notebook: ${resolve(out)}`);
  }
  if (html) {
    const { notebookPage }: typeof import("../notebook/page/page") = require("../notebook/page/page");
    await saveFile(html, notebookPage(execution, path));
    console.log(`Page: ${resolve(html)}`);
  }
  if (failure) {
    const number = notebook.cells.indexOf(failure.cell) + 1;
    throw new Error(`${path}, cell ${number} failed.\n\n${numberedSource(failure.cell)}\n\n${failure.error}`);
  }
}

/** Warnings are printed whether or not the rest is. */
function printOutputs(cell: Cell, all: boolean): void {
  for (const output of cell.outputs ?? []) {
    if (output.output_type === "stream" && output.name === "stderr") {
      if (!hasTag(cell, QUIET)) process.stderr.write(output.text);
    } else if (all && output.output_type === "stream") process.stdout.write(output.text);
    else if (all && output.output_type === "error") console.log(output.traceback.join("\n"));
    else if (all && output.output_type === "display_data") {
      const text = joined((output.data["text/plain"] ?? `[${Object.keys(output.data).join(", ")}]`) as Text);
      if (text !== "") console.log(`${text}\n`);
    }
  }
}

function numberedSource({ source }: Cell): string {
  const lines = joined(source).trimEnd().split("\n");
  const shown = lines.slice(0, QUOTED_LINES).map((line, i) => `${String(i + 1).padStart(4)} | ${line}`);
  return [...shown, ...(lines.length > QUOTED_LINES ? ["     | …"] : [])].join("\n");
}
