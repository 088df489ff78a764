import { basename } from "node:path";
import type { ParseResult } from "papaparse";
import { warn } from "../../basics/warn";
import type { TableRequest, TableFile } from "../file-options";
import { Grid } from "../grid/grid";
import { extentOf, holdsNames } from "../grid/header";
import { MAX_ROW_LENGTH } from "../limits";
import { lineEnds, linePlace, textPieces } from "../text";
import { refuseIfTooLong } from "./row-count";

const DELIMITERS = ["\t", ";", ",", "|"];
const SEP_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
/** The line under a Markdown table's header. */
const MARKDOWN_RULE = /^\|?( ?[:-]{2,} ?\|)+( ?[:-]{2,} ?)?$/;
/** No text has a NUL, so with this for a quotation mark nothing is quoted. */
const NO_QUOTES = "\0";

class QuoteError extends Error {
  constructor(
    place: string,
    readonly delimiter: string,
  ) {
    super(`${place}: A quotation mark opens a cell, but none closes it. Inside a quoted cell, write " as "".`);
  }
}

/** Many programs write tab-separated text with no quoting. If quotes fail there, `read` is run again without them. */
export async function withQuotingThatFits<T>(
  request: TableRequest,
  read: (request: TableRequest) => Promise<T>,
): Promise<T> {
  try {
    return await read(request);
  } catch (error) {
    if (error instanceof QuoteError && error.delimiter === "\t") return read({ ...request, unquoted: true });
    throw error;
  }
}

/** CSV and its relatives. */
export async function* readDelimited(path: string, request: TableRequest): AsyncGenerator<TableFile> {
  const quote = request.unquoted ? NO_QUOTES : '"';
  const origin = { file: basename(path), place: (line: number) => linePlace(path, line), delimiter: "" };
  const grid = new Grid(origin, request);
  let [line, rest] = [1, ""];
  for await (const piece of textPieces(path, request)) {
    let text = rest + piece;
    // Inside a quoted cell, nothing can end before the next quotation mark.
    if (rest !== "" && !piece.includes(quote) && text.length <= MAX_ROW_LENGTH) {
      rest = text;
      continue;
    }
    if (origin.delimiter === "") {
      if (request.header === undefined && /^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:/.test(text))
        throw new Error(`${origin.file} looks like JSON. Give it as a file whose name ends in .json or .jsonl.`);
      const stated = SEP_LINE.exec(text);
      if (stated) text = text.slice(stated[0].length - 1);
      origin.delimiter = request.delimiter ?? stated?.[1] ?? findDelimiter(text, path, request.wanted);
    }
    const { data, errors, meta } = parse(text, origin.delimiter, quote);
    if (line === 1 && !request.inBlocks)
      await refuseIfTooLong(path, request.encoding, { rows: data, characters: text.length });
    const hasQuotes = text.includes(quote);
    for (const cells of data.slice(0, errors[0]?.row)) {
      if (hasQuotes && origin.delimiter === "\t") warnOfJoinedRows(cells, origin.place(line));
      const isRule = origin.delimiter === "|" && cells.length > 1 && MARKDOWN_RULE.test(cells.join("|"));
      grid.add(isRule ? [] : hasQuotes ? cells.map(unquotedAfterSpace) : cells, line++);
      if (hasQuotes) for (const cell of cells) line += lineEnds(cell);
      if (request.inBlocks && grid.hasBlock) yield { source: grid.takeBlock() };
    }
    rest = text.slice(meta.cursor);
    if (errors.length > 0 || rest.length > MAX_ROW_LENGTH) throw new QuoteError(origin.place(line), origin.delimiter);
  }
  if (rest !== "") throw new QuoteError(origin.place(line), origin.delimiter);
  yield { source: grid.finish() };
}

/** Two stray quotation marks can make one cell of several lines that are each a whole row. */
function warnOfJoinedRows(cells: readonly string[], place: string): void {
  if (!cells.some((cell) => cell.includes("\n") && cell.includes("\t"))) return;
  const lines = cells.join("\t").split("\n");
  if (lines.some((line) => line.split("\t").length !== cells.length)) return;
  warn(`${place}: Quotation marks join ${lines.length} lines into one row. If each is a row, remove the opening mark.`);
}

/** In `1, "red"` the space hides the quotes from the parser. */
function unquotedAfterSpace(cell: string): string {
  return cell[0] === " " ? cell.replace(/^ +"([^"]*)" *$/, "$1") : cell;
}

/** The whole rows of the text. `meta.cursor` is where the unfinished one starts. */
function parse(text: string, delimiter: string, quoteChar: string, preview?: number): ParseResult<string[]> {
  const { Parser }: typeof import("papaparse") = require("papaparse");
  return new Parser({ delimiter, newline: "\n", quoteChar, preview, fastMode: false }).parse(text, 0, true);
}

/** Papa Parse's own guess is misled by title rows and by decimal commas. */
function findDelimiter(text: string, path: string, wanted: readonly string[]): string {
  const fitOf = (delimiter: string): number => {
    const rows = parse(text, delimiter, '"', 100).data.filter((row) => extentOf(row) > 0 && !row[0].startsWith("# "));
    const header = rows.find((row) => holdsNames(row, wanted));
    if (header) return header.length > 1 ? 4 : 0;
    const split = rows.filter((row) => row.length > 1);
    if (split.length <= rows.length / 2) return 0;
    const alike = Math.max(...split.map(({ length }) => split.filter((row) => row.length === length).length));
    return (split.length + alike) / rows.length;
  };
  const fits = DELIMITERS.map(fitOf);
  const best = Math.max(...fits);
  if (best > 0) return DELIMITERS[fits.indexOf(best)];
  return /\.csv$/i.test(path) ? "," : "\t";
}
