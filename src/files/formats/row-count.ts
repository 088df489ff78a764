import { statSync } from "node:fs";
import { basename } from "node:path";
import { atPlace } from "../../basics/at-place";
import { checkTableSize, MAX_CELLS, MAX_ROWS } from "../../columns/limits";
import { textPieces } from "../text";

/** Room for titles and the header, which are no rows. */
const SLACK = 100;

/**
 * If the first rows of a delimited file suggest that it is near a limit, counts its rows to refuse it sooner. That is
 * many times quicker than reading them.
 */
export async function refuseIfTooLong(
  path: string,
  encoding: string | undefined,
  first: { rows: readonly (readonly string[])[]; characters: number },
): Promise<void> {
  const width = first.rows.at(-1)?.length ?? 0;
  const expected = (first.rows.length * statSync(path).size) / first.characters;
  if (expected <= MAX_ROWS / 2 && expected * width <= MAX_CELLS / 2) return;
  let [rows, isInQuotes] = [0, false];
  for await (const piece of textPieces(path, { encoding })) {
    const parts = piece.split('"');
    const outside = parts.filter((_, i) => (i % 2 === 1) === isInQuotes).join("q");
    if (parts.length % 2 === 0) isInQuotes = !isInQuotes;
    rows += outside.match(/[^\s,;|][^\n]*\n/g)?.length ?? 0;
    atPlace(basename(path), () => checkTableSize(rows - SLACK, width));
  }
}
