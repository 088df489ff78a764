import { buffer } from "node:stream/consumers";
import { counted, grouped, quoted } from "../../basics/wording";
import type { Field, Records } from "../records";

/** Excel's own limits, and that of a plain zip file. Excel calls a workbook that is past them damaged. */
const MOST = { rows: 1_048_575, columns: 16_384, characters: 32_767, bytes: 2 ** 32 - 1 };
const ROWS_IN_A_CHUNK = 256;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** Positions among the `cellXfs` below. */
const STYLES = { text: 1, heading: 2, entry: 3 };
/** A drop-down list shows no more. */
const MOST_CHOICES = 32_767;

/** Makes a sheet one to work in: it gets filters, and one column is marked for a person to fill. */
export interface Entry {
  column: string;
  /** Shown while one of its cells is selected. At most 255 characters. */
  prompt: string;
  /** For its drop-down list, which is kept on a hidden sheet. Anything else may be typed too. */
  choices: readonly string[];
}

/** Text is stored and formatted as text, so `01.10` stays `01.10` even when its cell is edited. */
export async function toWorkbook(records: Records): Promise<Uint8Array> {
  checkSheetSize(records.rows.length, records.names.length);
  return buffer(workbookChunks([records]));
}

/** The same, for a table that comes in blocks of rows. The first block sets the columns' widths. */
export async function* workbookChunks(
  blocks: Iterable<Records> | AsyncIterable<Records>,
  entry?: Entry,
): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate }: typeof import("fflate") = require("fflate");
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const shared = new Map<string, number>();
  const choices = entry && { names: ["choice"], rows: entry.choices.slice(0, MOST_CHOICES).map((choice) => [choice]) };
  const parts = {
    ...fixedParts(entry ? ["Review", "Choices"] : ["Sheet1"]),
    "xl/worksheets/sheet1.xml": sheetXml(blocks, shared, entry),
    ...(choices && { "xl/worksheets/sheet2.xml": sheetXml([choices], shared) }),
    "xl/sharedStrings.xml": sharedXml(shared),
  };
  for (const [name, pieces] of Object.entries(parts)) {
    const part = new ZipDeflate(name, { level: 3 });
    zip.add(part);
    part.push(Buffer.from(DECLARATION));
    let size = 0;
    for await (const xml of pieces) {
      const bytes = Buffer.from(xml);
      if ((size += bytes.length) > MOST.bytes) throw new Error("The sheet would pass 4 GB. Save it as .csv instead.");
      part.push(bytes);
      yield* chunks.splice(0);
    }
    part.push(new Uint8Array(0), true);
  }
  zip.end();
  yield* chunks;
}

export function checkSheetSize(rows: number, columns: number): void {
  if (rows > MOST.rows) refuse(`The table has ${counted(rows, "row")}`, MOST.rows);
  if (columns > MOST.columns) refuse(`The table has ${counted(columns, "column")}`, MOST.columns);
}

function refuse(what: string, most: number): never {
  throw new Error(`${what}, and Excel holds at most ${grouped(most)}. Save it as .csv instead.`);
}

async function* sheetXml(
  blocks: Iterable<Records> | AsyncIterable<Records>,
  shared: Map<string, number>,
  entry?: Entry,
): AsyncGenerator<string> {
  let [count, letters, entryAt] = [0, [] as string[], -1];
  const rowXml = (fields: readonly Field[], names: readonly string[], style: number): string => {
    const cells = fields.map((field, c) => {
      if (typeof field === "string" && field.length > MOST.characters) {
        refuse(
          `Row ${Math.max(0, count - 1)} of the table has ${counted(field.length, "character")} in ${quoted(names[c])}`,
          MOST.characters,
        );
      }
      if (c === entryAt && field === null) return `<c r="${letters[c]}${count + 1}" s="${STYLES.entry}"/>`;
      return cellXml(field, letters[c] + (count + 1), style, shared);
    });
    return `<row r="${++count}">${cells.join("")}</row>`;
  };
  for await (const { names, rows } of blocks) {
    checkSheetSize(Math.max(0, count - 1) + rows.length, names.length);
    if (count === 0) {
      letters = names.map((_, c) => columnLetters(c));
      if (entry) entryAt = names.indexOf(entry.column);
      const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
      yield `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
      yield `${widthsXml({ names, rows }, entryAt)}<sheetData>${rowXml(names, names, STYLES.heading)}`;
    }
    for (let first = 0; first < rows.length; first += ROWS_IN_A_CHUNK) {
      yield rows
        .slice(first, first + ROWS_IN_A_CHUNK)
        .map((row) => rowXml(row, names, STYLES.text))
        .join("");
    }
  }
  yield `</sheetData>${entry && count > 1 ? entryXml(entry, letters, entryAt, count) : ""}</worksheet>`;
}

function entryXml({ prompt, choices }: Entry, letters: readonly string[], at: number, rows: number): string {
  const message = prompt.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  return (
    `<autoFilter ref="A1:${letters.at(-1)}${rows}"/><dataValidations count="1">` +
    `<dataValidation type="list" allowBlank="1" showInputMessage="1" showErrorMessage="0" prompt="${message}" ` +
    `sqref="${letters[at]}2:${letters[at]}${rows}">` +
    `<formula1>Choices!$A$2:$A$${Math.min(choices.length, MOST_CHOICES) + 1}</formula1></dataValidation></dataValidations>`
  );
}

function widthsXml({ names, rows }: Records, entryAt: number): string {
  const columns = names.map((name, c) => {
    const longest = rows.reduce(
      (most, row) => Math.max(most, typeof row[c] === "string" ? row[c].length : 0),
      // A filter's button takes some of its heading's room.
      c === entryAt ? 26 : name.length + (entryAt < 0 ? 0 : 3),
    );
    // Whoever fills in a column needs to see several of those beside it at once.
    const widest = entryAt >= 0 && c > entryAt ? 32 : 60;
    return `<col min="${c + 1}" max="${c + 1}" width="${Math.min(Math.max(longest + 2, 10), widest)}" customWidth="1"/>`;
  });
  return names.length === 0 ? "" : `<cols>${columns.join("")}</cols>`;
}

function cellXml(field: Field, address: string, style: number, shared: Map<string, number>): string {
  if (field === null) return "";
  if (typeof field === "boolean") return `<c r="${address}" t="b"><v>${Number(field)}</v></c>`;
  if (Number.isFinite(field)) return `<c r="${address}"><v>${field}</v></c>`;
  // A workbook writes a character as _x0020_. So text that only looks like that has its "_" written so.
  const text = String(field).replace(/[&<>]|_(?=x[\da-f]{4}_)|(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/giu, (character) =>
    "&<>".includes(character)
      ? `&#${character.charCodeAt(0)};`
      : `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
  const element = `<t xml:space="preserve">${text}</t>`;
  if (!text.includes("_x005F_")) return `<c r="${address}" s="${style}" t="inlineStr"><is>${element}</is></c>`;
  // Python's openpyxl undoes that only among the shared strings.
  if (!shared.has(element)) shared.set(element, shared.size);
  return `<c r="${address}" s="${style}" t="s"><v>${shared.get(element)}</v></c>`;
}

function* sharedXml(shared: ReadonlyMap<string, number>): Generator<string> {
  yield `<sst ${MAIN}>${Array.from(shared.keys(), (element) => `<si>${element}</si>`).join("")}</sst>`;
}

/** 0 is "A", and 26 is "AA". */
function columnLetters(column: number): string {
  return (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** What every workbook holds beside its sheets, of which only the first is shown. */
function fixedParts(sheets: readonly string[]): Record<string, string[]> {
  const type = (part: string, kind: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const paths = sheets.map((_, i) => `worksheets/sheet${i + 1}`);
  const relations = (targets: string[][]): string[] => [
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`,
    ...targets.map(([kind, to], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${kind}" Target="${to}"/>`),
    "</Relationships>",
  ];
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const textStyle = (font: number, more: string = ""): string =>
    `<xf numFmtId="164" fontId="${font}" applyNumberFormat="1" applyFont="1"${more}/>`;
  return {
    "[Content_Types].xml": [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      `${type("workbook", "sheet.main")}${type("styles", "styles")}${paths.map((path) => type(path, "worksheet")).join("")}`,
      `${type("sharedStrings", "sharedStrings")}</Types>`,
    ],
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": relations([
      ...paths.map((path) => ["worksheet", `${path}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "sharedStrings.xml"],
    ]),
    "xl/workbook.xml": [
      `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>`,
      "<sheets>",
      ...sheets.map(
        (name, i) => `<sheet name="${name}" sheetId="${i + 1}"${i > 0 ? ' state="hidden"' : ""} r:id="rId${i + 1}"/>`,
      ),
      "</sheets></workbook>",
    ],
    "xl/styles.xml": [
      `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode="@"/></numFmts><fonts>${font("")}${font("<b/>")}</fonts>`,
      '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
      '<fill><patternFill patternType="solid"><fgColor rgb="FFFFF6CC"/></patternFill></fill></fills>',
      '<borders><border/><border><bottom style="thin"><color rgb="FFD9D9D9"/></bottom></border></borders>',
      '<cellStyleXfs><xf numFmtId="0" fontId="0"/></cellStyleXfs>',
      `<cellXfs><xf numFmtId="0" fontId="0"/>${textStyle(0)}${textStyle(1)}`,
      `${textStyle(0, ' fillId="2" borderId="1" applyFill="1" applyBorder="1"')}</cellXfs>`,
      '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    ],
  };
}
