import { oneLine } from "../basics/wording";
import { phraseText, type Phrase } from "./column";
import type { Grid } from "./grid";

const DOUBLE_WIDTH =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/gu;

const [LINE_WIDTH, NARROWEST_WRAP, GAP] = [120, 40, "  "];

export function toText({ title, columns, rows, notes }: Grid): string {
  const lineOf = (phrase: Phrase): string => oneLine(phraseText(phrase));
  // Plain text has no bold, so a star stands for it.
  const starred = rows.map((row, r) => row.map((cell, c) => (columns[c].best?.[r] ? `*${phraseText(cell)}` : cell)));
  const cells = [columns.map(({ heading }) => heading), ...starred].map((row) => row.map(lineOf));
  const most = wrapWidth(widthsOf(cells));
  const [header, ...body] = cells.map((row) => wrapRow(row, most));
  const widths = widthsOf([header, ...body].flat());
  const padded = (cell: string, c: number): string => {
    const padding = " ".repeat(widths[c] - width(cell));
    return columns[c].numeric ? padding + cell : cell + padding;
  };
  const rule = widths.map((length) => "─".repeat(length));
  const lines =
    columns.length === 0 ? [] : [...header, rule, ...body.flat()].map((row) => row.map(padded).join(GAP).trimEnd());
  return [...(title ? [lineOf(title)] : []), ...lines, ...notes.map(lineOf)].join("\n");
}

/** The widest that a cell may be for the table to fit a line. Infinity where wrapping is not needed, or not enough. */
function wrapWidth(widths: readonly number[]): number {
  const fits = (most: number): boolean =>
    widths.reduce((sum, own) => sum + Math.min(own, most) + GAP.length, -GAP.length) <= LINE_WIDTH;
  if (fits(Infinity) || !fits(NARROWEST_WRAP)) return Infinity;
  let most = NARROWEST_WRAP;
  while (fits(most + 1)) most++;
  return most;
}

function wrapRow(row: readonly string[], most: number): string[][] {
  const cells = row.map((cell) => (width(cell) <= most ? [cell] : wrapWords(cell, (line) => width(line) <= most)));
  const height = cells.reduce((tallest, lines) => Math.max(tallest, lines.length), 1);
  return Array.from({ length: height }, (_, line) => cells.map((lines) => lines[line] ?? ""));
}

function widthsOf(rows: readonly (readonly string[])[]): number[] {
  return rows[0].map((_, c) => rows.reduce((most, row) => Math.max(most, width(row[c])), 0));
}

/** In a terminal's cells. */
function width(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "").replace(DOUBLE_WIDTH, "..")].length;
}

/** Breaks text between words into lines that fit. A word that is too long has a line to itself. */
export function wrapWords(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
