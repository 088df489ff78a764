import type { Row } from "../basics/row";

/** Mathematics, in the two forms that the formats need. */
export interface Formula {
  text: string;
  latex: string;
}

/** Text, mathematics, or a run of both. A string is always plain text, whatever it holds. */
export type Phrase = string | Formula | readonly (string | Formula)[];

export interface TableColumn<R = Row> {
  /** The key in each row, and the header in a CSV file, a workbook and a frame. */
  name: string;
  /** What readers see in place of the name. */
  heading?: Phrase;
  /** What readers see in place of the row's value: any other value, or a `Formula`. */
  show?: (row: R) => unknown;
  /** Decimal places that readers see. By default none in a column of whole numbers, and otherwise 3. */
  digits?: number;
  /** @internal Which rows are in bold. Such a column is set as numbers, whatever it shows. */
  isBest?: (row: R) => boolean;
}

/** A column may be called `constructor` or `__proto__`, so only a row's own keys count. */
export function valueAt(row: object, name: string): unknown {
  return Object.hasOwn(row, name) ? (row as Row)[name] : null;
}

export function isMissing(value: unknown): boolean {
  return value == null || Number.isNaN(value);
}

export function isFormula(value: unknown): value is Formula {
  return typeof (value as Formula | null)?.latex === "string" && typeof (value as Formula).text === "string";
}

/** The items of an array, a typed array or a set. */
export function itemsOf(value: unknown): readonly unknown[] | undefined {
  if (Array.isArray(value)) return value;
  return value instanceof Set || ArrayBuffer.isView(value) ? Array.from(value as Iterable<unknown>) : undefined;
}

/** Any value that is not a list, as text. */
export function plainText(value: unknown): string {
  if (isFormula(value)) return value.text;
  if (value instanceof Date) return value.toJSON() ?? "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Writes a phrase in some format, given how that format writes text and mathematics. */
export function writePhrase(phrase: Phrase, text: (text: string) => string, math: (f: Formula) => string): string {
  return [phrase]
    .flat()
    .map((part) => (typeof part === "string" ? text(part) : math(part)))
    .join("");
}

export function phraseText(phrase: Phrase): string {
  return writePhrase(phrase, String, (formula) => formula.text);
}
