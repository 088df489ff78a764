// A table knows nothing of formats. The methods that write them are attached here.
import { extname, parse } from "node:path";
import { refuseOptions } from "../../basics/checks";
import { quoted } from "../../basics/wording";
import { saveFile } from "../../platform/save";
import { DISPLAYED, WHOLE } from "../grid";
import { Table } from "../table";
import { toText } from "../text";
import { markedAsUnicode, toCSV } from "./csv";
import { MOST_BROWSED, toBrowsableHTML, toHTML, toHTMLPage } from "./html";
import { toLatex } from "./latex";
import { toMarkdown } from "./markdown";
import { toWorkbook } from "./workbook";

declare module "../table" {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  interface Table<R> {
    /** Every row, unrounded. */
    toCSV(): string;
    /** A GitHub table, rounded for readers. */
    toMarkdown(): string;
    /** Needs `\usepackage{booktabs}`. */
    toLatex(): string;
    /** A fragment of HTML, rounded for readers. */
    toHTML(): string;
    /** Writes the whole table, in the format of the extension: .csv, .tsv, .xlsx, .md, .tex, .html or .txt. */
    save(path: string): Promise<void>;
  }
}

const writers = new Map<string, (table: Table, path: string) => string | Promise<Uint8Array>>([
  [".csv", (table) => markedAsUnicode(table.toCSV())],
  [".tsv", (table) => markedAsUnicode(toCSV(table.records(), "\t"))],
  [".xlsx", (table) => toWorkbook(table.records())],
  [".md", (table) => table.toMarkdown()],
  [".tex", (table, path) => toLatex(table.grid(WHOLE), parse(path).name)],
  [".html", (table) => toHTMLPage(table.grid(WHOLE))],
  [".txt", (table) => `${toText(table.grid(WHOLE))}\n`],
]);

const methods: Partial<Table> & ThisType<Table> = {
  toCSV() {
    refuseOptions("toCSV", arguments[0]);
    return toCSV(this.records());
  },
  toMarkdown() {
    refuseOptions("toMarkdown", arguments[0]);
    return toMarkdown(this.grid(WHOLE));
  },
  toLatex() {
    refuseOptions("toLatex", arguments[0]);
    return toLatex(this.grid(WHOLE));
  },
  toHTML() {
    refuseOptions("toHTML", arguments[0]);
    return toHTML(this.grid(WHOLE));
  },
  richForms() {
    const grid = this.grid({ ...DISPLAYED, rows: MOST_BROWSED, countsRows: true });
    return { "text/html": toBrowsableHTML(grid, 'To get them all, save the table, as with .save("table.xlsx").') };
  },
  async save(path) {
    refuseOptions("save", arguments[1]);
    const write = typeof path === "string" && writers.get(extname(path).toLowerCase());
    if (!write) {
      throw new Error(
        `Cannot save a table as ${quoted(path)}. End the name with one of ${[...writers.keys()].join(", ")}.`,
      );
    }
    await saveFile(path, await write(this, path));
  },
};

for (const [name, value] of Object.entries(methods))
  Object.defineProperty(Table.prototype, name, { value, writable: true, configurable: true });
