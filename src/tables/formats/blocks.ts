import { statSync } from "node:fs";
import { extname } from "node:path";
import { saveFile } from "../../platform/save";
import { recordsOf, type Records } from "../records";
import type { Table } from "../table";
import { needsMark, toCSV } from "./csv";
import { checkSheetSize, workbookChunks } from "./workbook";

class LateUnicode extends Error {}

/**
 * Saves `size` rows that come in blocks as .csv, .tsv or .xlsx, as `Table.save` would save them joined. `blocks` is
 * called a second time if the first text that needs a byte order mark comes after the first block.
 */
export async function saveBlocks(path: string, size: number, blocks: () => AsyncIterable<Table>): Promise<void> {
  const extension = extname(path).toLowerCase();
  async function* records(): AsyncGenerator<Records> {
    for await (const { rows, columns } of blocks()) yield recordsOf(rows, columns);
  }
  if (extension === ".xlsx") {
    checkSheetSize(size, 0);
    return saveFile(path, workbookChunks(records()));
  }

  // What has gone into a pipe cannot be written again.
  const canRestart = statSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  async function* lines(isMarked: boolean): AsyncGenerator<string> {
    let isFirst = true;
    for await (const block of records()) {
      if (!isFirst && block.rows.length === 0) continue;
      const text = toCSV(block, extension === ".tsv" ? "\t" : ",", isFirst);
      if (isFirst && (isMarked ||= needsMark(text))) yield "\uFEFF";
      if (!isMarked && canRestart && needsMark(text)) throw new LateUnicode();
      isFirst = false;
      yield text;
    }
  }
  await saveFile(path, lines(false)).catch((error) => {
    if (error instanceof LateUnicode) return saveFile(path, lines(true));
    throw error;
  });
}
