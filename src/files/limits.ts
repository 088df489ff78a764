const MEGABYTE = 1_000_000;

/** Delimited text and ARFF, which are read piece by piece. */
export const MAX_STREAMED_BYTES = 2000 * MEGABYTE;
/** Every other file, and the contents of a workbook once unpacked. */
export const MAX_WHOLE_BYTES = 500 * MEGABYTE;
/** Characters in one row of a text file. */
export const MAX_ROW_LENGTH = 50 * MEGABYTE;

/** Lists and objects inside one another. A level of a nested taxonomy takes two. */
export const MAX_JSON_DEPTH = 1024;

/** Whether a table of this size makes a full block, for a file that is read in blocks. */
export function fillsBlock(rows: number, columns: number): boolean {
  return rows >= rowsInABlock(columns);
}

export function rowsInABlock(columns: number): number {
  return Math.max(64, Math.min(4096, Math.ceil(2 ** 17 / columns)));
}

export function checkBytes(what: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const megabytes = (count: number): string => `${Math.ceil(count / MEGABYTE)} MB`;
  throw new Error(`${what} ${megabytes(bytes)}, and the limit is ${megabytes(limit)}. Use a part of it.`);
}
