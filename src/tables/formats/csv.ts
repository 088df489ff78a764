import type { Records } from "../records";

/** A signed number in any of its spellings, such as "-0,5", "+1.25e-01" or "-$5", or dashes alone. It runs nothing. */
const HARMLESS = /(?:-+|[+-](?:\p{Sc} ?)?[.,]?\d[\d.,'’ \u00A0\u202F]*(?:e[+-]?\d+)?[%\p{Sc}]?|-inf|-infinity|-nan) *$/u
  .source;
/** Text that a spreadsheet would run. */
const FORMULA = new RegExp(`^(?! *${HARMLESS})(\\s*[=+\\-@＝＋－＠]|[\\t\\r])`, "iu");

/** Text that starts like a formula gets a leading apostrophe. */
export function toCSV({ names, rows }: Records, delimiter: string = ",", hasHeader: boolean = true): string {
  const papa: typeof import("papaparse") = require("papaparse");
  // With one column, a missing value would be a blank line, which readers skip.
  const lines = names.length === 1 ? rows.map(([field]) => [field ?? ""]) : rows;
  const quotes = (field: unknown): boolean => names.length === 1 && field === "";
  return `${papa.unparse(hasHeader ? [names, ...lines] : lines, { delimiter, newline: "\n", quotes, escapeFormulae: FORMULA })}\n`;
}

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. Plain ASCII needs none. */
export function markedAsUnicode(text: string): string {
  return needsMark(text) ? `\uFEFF${text}` : text;
}

export function needsMark(text: string): boolean {
  return /\P{ASCII}/u.test(text);
}
