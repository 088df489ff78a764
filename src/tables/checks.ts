import { isObject, checkNumber, checkOptions } from "../basics/checks";
import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import { isFormula } from "./column";

const MOST_DIGITS = 20;

/** Refuses bad arguments when a table is made, and not when it is first shown. */
export function checkTable(rows: unknown, options: Row): void {
  checkOptions("Table", options, ["columns", "title", "note", "label", "shownAs"]);
  checkRows(rows);
  const { columns = [], title, note, label } = options;
  checkPhrase("title", title);
  checkPhrase("note", note);
  if (label !== undefined && (typeof label !== "string" || !/^[\w:./-]+$/.test(label))) {
    throw new Error(
      `label may hold only ASCII letters, digits and _ : . / -, as in "tab:results", but is ${quoted(label)}.`,
    );
  }
  if (!Array.isArray(columns)) throw new Error(`columns must be an array of names, but is ${quoted(columns)}.`);
  columns.forEach(checkColumn);
}

function checkRows(rows: unknown): void {
  if (!Array.isArray(rows)) throw new Error(`A Table needs an array of rows, but got ${quoted(rows)}.`);
  const bad = rows.findIndex((row) => !isObject(row));
  if (bad >= 0)
    throw new Error(`A Table's rows are objects, as in { node: "cat" }, but row ${bad} is ${quoted(rows[bad])}.`);
}

function checkColumn(column: string | Row | null, position: number): void {
  if (typeof column === "string") return;
  if (typeof column?.name !== "string") {
    throw new Error(`Column ${position} needs a name. Give it as text, or as in { name: "f1", digits: 2 }.`);
  }
  const place = `column ${quoted(column.name)}`;
  checkOptions(`The ${place}`, column, ["name", "heading", "show", "digits", "isBest"]);
  checkPhrase(`The heading of ${place}`, column.heading);
  checkNumber(`digits of ${place}`, column.digits ?? 0, { whole: true, min: 0, max: MOST_DIGITS });
}

function checkPhrase(what: string, phrase: unknown = ""): void {
  if ([phrase].flat().every((part) => typeof part === "string" || isFormula(part))) return;
  throw new Error(`${what} must be text, or a formula as { text, latex }, but is ${quoted(phrase)}.`);
}
