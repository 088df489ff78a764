import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { auto } from "../../auto";
import { withoutWarnings } from "../../basics/warn";
import { joined, readNotebook, saveNotebook, type Cell } from "../document";
import { KERNEL } from "../kernel/spec";
import { analysisCells, MODEL_FILE } from "./cells";
import { readInput, type Input } from "./input";
import { scopeOf } from "./scope";

/** Writes nothing if the input is bad, or if the user's own work would be lost. */
export async function writeAnalysis(path: string, input: Input): Promise<void> {
  await checkNothingIsLost(path);
  // Making the classifier checks its options.
  auto(input.search);
  const warnings: string[] = [];
  const reading = await withoutWarnings(() => readInput(input), warnings);
  const cells = analysisCells(reading, scopeOf(reading), warnings).map((cell, i) => ({ ...cell, id: `cell-${i + 1}` }));
  const metadata = { kernelspec: KERNEL, hierlab: { written: fingerprint(cells) } };
  await saveNotebook(path, { cells, metadata, nbformat: 4, nbformat_minor: 5 });
}

async function checkNothingIsLost(path: string): Promise<void> {
  const wayOut = "Choose another --out, or move that file away.";
  const notebook = existsSync(path) ? await readNotebook(path) : undefined;
  if (notebook && notebook.metadata?.hierlab?.written !== fingerprint(notebook.cells)) {
    throw new Error(`${path} has changes of yours, which would be lost. ${wayOut}`);
  }
  const model = join(dirname(path), MODEL_FILE);
  if (existsSync(model) && !notebook) {
    throw new Error(`${model} is not from an earlier analysis, and would be lost. ${wayOut}`);
  }
}

function fingerprint(cells: Cell[]): string {
  const sources = cells.map((cell) => joined(cell.source)).filter((source) => source.trim() !== "");
  return createHash("sha256").update(JSON.stringify(sources)).digest("hex");
}
