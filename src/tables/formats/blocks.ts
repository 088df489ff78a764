import { statSync } from "node:fs";
import { extname } from "node:path";
import { saveFile } from "../../platform/save";
import type { Records } from "../records";
import { needsMark, toCSV } from "./csv";
import { checkSheetSize, workbookChunks } from "./workbook";

class LateUnicode extends Error {}

/**
 * Saves `size` rows that come in blocks as .csv, .tsv or .xlsx, as `Table.save` would save them joined. If text that
 * needs a byte order mark first comes after the first block, the save starts again. `around` runs each attempt.
 */
export async function saveBlocks(
  path: string,
  size: number,
  blocks: () => AsyncIterable<Records>,
  around: (attempt: () => Promise<void>) => Promise<void> = (attempt) => attempt(),
): Promise<void> {
  const save = (chunks: AsyncIterable<string | Uint8Array>): Promise<void> => around(() => saveFile(path, chunks));
  const extension = extname(path).toLowerCase();
  if (extension === ".xlsx") {
    checkSheetSize(size, 0);
    return save(workbookChunks(blocks()));
  }

  // What has gone into a pipe cannot be written again.
  const canRestart = statSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  async function* lines(isMarked: boolean): AsyncGenerator<string> {
    let isFirst = true;
    for await (const block of blocks()) {
      if (!isFirst && block.rows.length === 0) continue;
      const text = toCSV(block, extension === ".tsv" ? "\t" : ",", isFirst);
      if (isFirst && (isMarked ||= needsMark(text))) yield "\uFEFF";
      if (!isMarked && canRestart && needsMark(text)) throw new LateUnicode();
      isFirst = false;
      yield text;
    }
  }
  await save(lines(false)).catch((error) => {
    if (error instanceof LateUnicode) return save(lines(true));
    throw error;
  });
}
