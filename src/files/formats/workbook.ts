import { basename } from "node:path";
import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { checkTableSize } from "../../columns/limits";
import { foldedName, type Source } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import type { TableRequest } from "../file-options";
import { Grid } from "../grid/grid";
import { readBytes } from "../text";
import {
  eachFilledCell,
  mergedRanges,
  sheetsOf,
  uncalculatedCell,
  unpack,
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
export async function readWorkbook(path: string, request: TableRequest): Promise<Source> {
  const file = basename(path);
  const { name, rows, fractional } = await readSheet(await readBytes(path), request.sheet, file).catch((cause) => {
    const hint = /zip/.test(cause.message) ? ". If it has a password or another format, save it again as .xlsx." : "";
    throw new Error(`Cannot read ${file} as a workbook: ${cause.message}${hint}`, { cause });
  });
  const grid = new Grid({ file, place: (row) => `${file}, sheet ${quoted(name)}, row ${row}` }, request);
  rows.forEach((cells, row) => grid.add(cells, row + 1));
  return grid.finish((position, column) => {
    if (!fractional.has(position)) return {};
    const codeCaveat =
      `${file} stores codes in the column ${quoted(column)} as numbers, so they are read as the sheet shows them. ` +
      "A code typed as 1.10 has become 1.1: if there are such codes, format the column as text and enter them again.";
    return { decimal: ".", codeCaveat };
  });
}

async function readSheet(zip: Buffer, wanted: string | undefined, file: string): Promise<Sheet> {
  const excel: typeof import("read-excel-file/node") = require("read-excel-file/node");
  const { zipSync }: typeof import("fflate") = require("fflate");
  const parts = unpack(zip);
  const sheets = sheetsOf(parts);
  const sheet = chooseSheet(
    sheets.filter(({ isChart }) => !isChart),
    wanted,
    file,
  );
  const xml = xmlOf(parts, sheet.part);
  const formula = uncalculatedCell(xml);
  if (formula) {
    warn(
      `${file} has formulas without values, first in ${formula}. They are read as empty: open and save it in a spreadsheet.`,
    );
  }

  const formatted: [CellAt, string][] = [];
  let [height, width] = [0, 0];
  eachFilledCell(parts, xml, (at, zeros) => {
    [height, width] = [Math.max(height, at.row + 1), Math.max(width, at.column + 1)];
    if (zeros) formatted.push([at, zeros]);
  });
  checkTableSize(height, width);

  // Packed again, so that the reader meets only parts whose size has been checked.
  for (const other of sheets) if (other.part !== sheet.part) delete parts[other.part];
  const values: unknown[][] = await excel.readSheet(Buffer.from(zipSync(parts, { level: 0 })), sheet.name);
  const fractional = new Set<number>();
  const rows = values.map((cells) =>
    cells.map((value, column) => {
      if (typeof value !== "number") return cellText(value)?.replaceAll("\0", "") ?? "";
      if (!Number.isInteger(value)) fractional.add(column);
      return String(value);
    }),
  );
  for (const [{ row, column }, zeros] of formatted) {
    const value = values[row]?.[column];
    if (typeof value !== "number") continue;
    rows[row][column] = padded(value, zeros);
    if (zeros.includes(".")) fractional.add(column);
  }
  // A cell merged downwards belongs to each of its rows. Sideways it stays in its first column.
  for (const [first, last] of mergedRanges(xml)) {
    if (first.column >= rows[0]?.length) continue;
    for (const cells of rows.slice(first.row + 1, last.row + 1)) cells[first.column] = rows[first.row][first.column];
  }
  return { name: sheet.name, rows, fractional };
}

/** 101 under the format "0000" is the code "0101". A number that the format would round is left whole. */
function padded(value: number, zeros: string): string {
  const text = value.toFixed(Math.min(zeros.split(".")[1]?.length ?? 0, 20));
  if (value < 0 || Number(text) !== value) return String(value);
  let rest = text.padStart(zeros.replaceAll("-", "").length, "0");
  const groups: string[] = [];
  for (const { length } of zeros.split("-").slice(1).reverse()) {
    groups.unshift(rest.slice(-length));
    rest = rest.slice(0, -length);
  }
  return [rest, ...groups].join("-");
}

function chooseSheet(sheets: readonly SheetEntry[], wanted: string | undefined, file: string): SheetEntry {
  const names = (some: readonly SheetEntry[]): string =>
    listed(
      some.map(({ name }) => quoted(name)),
      20,
    );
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
