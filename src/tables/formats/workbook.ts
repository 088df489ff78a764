import type { Cell } from "write-excel-file/node" with { "resolution-mode": "import" };
import { counted, grouped, quoted } from "../../basics/wording";
import type { Field, Records } from "../records";

/** Excel's own limits. It calls a workbook that is past them damaged. */
const MOST = { rows: 1_048_575, columns: 16_384, characters: 32_767 };
const TEXT_FORMAT = "@";

/** Text is stored and formatted as text, so `01.10` stays `01.10` even when its cell is edited. */
export async function toWorkbook(records: Records): Promise<Uint8Array> {
  checkFits(records);
  const { names, rows } = records;
  const write: typeof import("write-excel-file/node", {
    with: { "resolution-mode": "import" },
  }).default = require("write-excel-file/node");
  const header = names.map((value): Cell => ({ value, type: String, format: TEXT_FORMAT, fontWeight: "bold" }));
  const columns = names.map((name, c) => {
    const longest = rows.reduce(
      (most, row) => Math.max(most, typeof row[c] === "string" ? row[c].length : 0),
      name.length,
    );
    return { width: Math.min(Math.max(longest + 2, 10), 60) };
  });
  return write([header, ...rows.map((row) => row.map(cellOf))], { columns, stickyRowsCount: 1 }).toBuffer();
}

function cellOf(field: Field): Cell {
  const isText = typeof field === "string" || field === Infinity || field === -Infinity;
  return isText ? { value: String(field), type: String, format: TEXT_FORMAT } : field;
}

function checkFits({ names, rows }: Records): void {
  const refuse = (what: string, most: number): never => {
    throw new Error(`${what}, and Excel holds at most ${grouped(most)}. Save it as .csv instead.`);
  };
  if (rows.length > MOST.rows) refuse(`The table has ${counted(rows.length, "row")}`, MOST.rows);
  if (names.length > MOST.columns) refuse(`The table has ${counted(names.length, "column")}`, MOST.columns);
  rows.forEach((row, r) =>
    row.forEach((field, c) => {
      if (typeof field !== "string" || field.length <= MOST.characters) return;
      refuse(`Row ${r} of the table has ${counted(field.length, "character")} in ${quoted(names[c])}`, MOST.characters);
    }),
  );
}
