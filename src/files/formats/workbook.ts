import { basename } from "node:path";
import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { throwIfStopped } from "../../basics/work";
import { checkTableSize } from "../../columns/limits";
import { foldedName } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import type { TableRequest, TableFile } from "../file-options";
import { Grid } from "../grid/grid";
import { readBytes } from "../text";
import { displayOf } from "./number-formats";
import {
  eachFilledCell,
  formatsOf,
  mergedRanges,
  sheetsOf,
  unpack,
  withoutUncalculated,
  xmlOf,
  type CellAt,
  type SheetEntry,
} from "./workbook-parts";

interface Sheet {
  name: string;
  rows: string[][];
  /** The columns that have a fraction stored as a number. */
  fractional: Set<number>;
}

/** One sheet of an Excel workbook. */
export async function* readWorkbook(path: string, request: TableRequest): AsyncGenerator<TableFile> {
  const file = basename(path);
  const { name, rows, fractional } = await readSheet(await readBytes(path), request.sheet, file).catch((cause) => {
    const hint = /zip/.test(cause.message) ? ". If it has a password or another format, save it again as .xlsx." : "";
    throw new Error(`Cannot read ${file} as a workbook: ${cause.message}${hint}`, { cause });
  });
  throwIfStopped();
  const grid = new Grid({ file, place: (row) => `${file}, sheet ${quoted(name)}, row ${row}` }, request);
  rows.forEach((cells, row) => grid.add(cells, row + 1));
  const source = grid.finish((position, column) => {
    if (!fractional.has(position)) return {};
    const codeCaveat =
      `${file} stores codes in the column ${quoted(column)} as numbers, so they are read as the sheet shows them. ` +
      "A code typed as 1.10 has become 1.1: if there are such codes, format the column as text and enter them again.";
    return { decimal: ".", codeCaveat };
  });
  yield { source };
}

async function readSheet(zip: Buffer, wanted: string | undefined, file: string): Promise<Sheet> {
  const excel: typeof import("read-excel-file/node") = require("read-excel-file/node");
  const { zipSync }: typeof import("fflate") = require("fflate");
  const parts = unpack(zip);
  const sheets = sheetsOf(parts);
  const tables = sheets.filter(({ isChart }) => !isChart);
  const sheet = chooseSheet(tables, wanted, file);
  const { xml, first: formula } = withoutUncalculated(parts, xmlOf(parts, sheet.part));
  if (formula !== undefined) {
    parts[sheet.part] = Buffer.from(xml);
    warn(
      `${file} has formulas without values, first in ${formula}. They are read as empty: open and save it in a spreadsheet.`,
    );
  }

  const displays = formatsOf(parts).map(displayOf);
  const formatted: [CellAt, string][] = [];
  let [height, width] = [0, 0];
  eachFilledCell(xml, (at, value, style) => {
    [height, width] = [Math.max(height, at.row + 1), Math.max(width, at.column + 1)];
    const shown = value ? displays[style]?.(Number(value)) : undefined;
    if (shown !== undefined) formatted.push([at, shown]);
  });
  checkTableSize(height, width);

  // Packed again, so that the reader meets only parts whose size has been checked.
  for (const other of sheets) if (other.part !== sheet.part) delete parts[other.part];
  const values: unknown[][] = await excel.readSheet(Buffer.from(zipSync(parts, { level: 0 })), sheet.name);
  const fractional = new Set<number>();
  const rows = values.map((cells) =>
    cells.map((value, column) => {
      // The library rounds down, which makes 08:20 into 08:19:59.999.
      if (value instanceof Date && value.getUTCMilliseconds() === 999) value.setTime(value.getTime() + 1);
      if (typeof value !== "number") return cellText(value)?.replaceAll("\0", "") ?? "";
      if (!Number.isInteger(value)) fractional.add(column);
      return String(value);
    }),
  );
  for (const [{ row, column }, shown] of formatted) {
    const value = values[row]?.[column];
    if (typeof value !== "number" && !(value instanceof Date)) continue;
    rows[row][column] = shown;
    if (/^\d+\.\d+$/.test(shown)) fractional.add(column);
  }
  // A cell merged downwards belongs to each of its rows. Sideways it stays in its first column.
  for (const [first, last] of mergedRanges(xml)) {
    if (first.column >= rows[0]?.length) continue;
    for (const cells of rows.slice(first.row + 1, last.row + 1)) cells[first.column] = rows[first.row][first.column];
  }
  return { name: sheet.name, rows, fractional };
}

function chooseSheet(sheets: readonly SheetEntry[], wanted: string | undefined, file: string): SheetEntry {
  const quotedName = ({ name }: SheetEntry): string => quoted(name);
  const names = (some: readonly SheetEntry[]): string => listed(some.map(quotedName), 20);
  if (sheets.length === 0) throw new Error("It has no sheets. Save it again as .xlsx.");
  if (wanted === undefined) {
    const [first = sheets[0], ...others] = sheets.filter(({ isHidden }) => !isHidden);
    if (others.length > 0)
      warn(`${file} is read from its sheet ${names([first])}. For ${names(others)}, give \`sheet\`.`);
    return first;
  }
  const sheet = sheets.find(({ name }) => foldedName(name) === foldedName(String(wanted)));
  if (!sheet) throw new Error(`It has no sheet ${quoted(wanted)}, only ${names(sheets)}.`);
  return sheet;
}
