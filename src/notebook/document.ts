import { readFile } from "node:fs/promises";
import type { MimeBundle } from "../basics/displayable";
import { saveFile } from "../platform/save";

/** The tag of the cells whose output is printed even when the results go to files. */
export const HEADLINE = "headline";
/** The tag of the cells whose warnings are not printed. */
export const QUIET = "quiet";

/** The notebook format stores a text either whole or as a list of lines. */
export type Text = string | string[];

export type Output =
  | { output_type: "stream"; name: "stdout" | "stderr"; text: string }
  | { output_type: "display_data"; data: MimeBundle; metadata: object }
  | { output_type: "error"; ename: string; evalue: string; traceback: string[] };

export interface Cell {
  cell_type: "code" | "markdown" | "raw";
  id?: string;
  source: Text;
  metadata?: { tags?: string[] };
  attachments?: Record<string, Record<string, Text>>;
  execution_count?: number | null;
  outputs?: Output[];
}

/** A Jupyter notebook in format 4. Members that are not named here are kept as they were read. */
export interface Notebook {
  nbformat: 4;
  nbformat_minor: number;
  metadata?: {
    kernelspec?: { name: string; display_name: string; language?: string };
    language_info?: object;
    /** A fingerprint of the cells as `hierlab analyse` wrote them. */
    hierlab?: { written: string };
  };
  cells: Cell[];
}

export function joined(text: Text): string {
  return Array.isArray(text) ? text.join("") : text;
}

export function hasTag(cell: Cell, tag: string): boolean {
  return cell.metadata?.tags?.includes(tag) ?? false;
}

export async function readNotebook(path: string): Promise<Notebook> {
  const bytes = await readFile(path).catch((cause: Error) => {
    throw new Error(`Cannot read ${path}: ${cause.message}`, { cause });
  });
  try {
    return checkNotebook(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error(`${path} is not a Jupyter notebook: ${(cause as Error).message}`, { cause });
  }
}

function checkNotebook(notebook: Notebook | null): Notebook {
  if (notebook?.nbformat !== 4 || !Array.isArray(notebook.cells)) {
    throw new Error("it has no list of cells in format 4. Jupyter converts an older notebook when it saves it.");
  }
  const isText = (source: unknown): boolean => [source].flat().every((line) => typeof line === "string");
  const broken = notebook.cells.findIndex((cell) => typeof cell?.cell_type !== "string" || !isText(cell.source));
  if (broken >= 0) throw new Error(`cell ${broken + 1} lacks its "cell_type" or its "source".`);
  return notebook;
}

export function saveNotebook(path: string, notebook: Notebook): Promise<void> {
  return saveFile(path, `${JSON.stringify(notebook, null, 1)}\n`);
}
