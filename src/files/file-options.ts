import { checkNumber } from "../basics/checks";
import { quoted } from "../basics/wording";
import type { Source } from "../columns/source";
import { CELL_OPTIONS, type CellOptions } from "../data/dataset-options";
import type { Hierarchy } from "../hierarchy/hierarchy";

export interface FileOptions extends CellOptions {
  /** Between cells; by default whichever of comma, tab, semicolon and bar the file uses. */
  delimiter?: string;
  /** Such as "windows-1252". By default UTF-8, or what a byte-order mark says. */
  encoding?: string;
  /** Of a workbook; by default the first. */
  sheet?: string;
  /** The line that holds the column names, counted from 1; or the names themselves, for a file without them. */
  header?: number | readonly string[];
}

export const FILE_OPTIONS = ["delimiter", "encoding", "sheet", "header", ...CELL_OPTIONS];

/** What a reader of tables is told. */
export interface TableRequest extends FileOptions {
  /** Columns that the caller is going to ask for. They help to find the header. */
  wanted: readonly string[];
  /** Whether to give the table in blocks of rows, where the format allows. The file's length then has no limit. */
  inBlocks?: boolean;
  /** Whether a quotation mark in delimited text is a character like any other. */
  unquoted?: boolean;
}

export function checkFileOptions({ delimiter, header }: FileOptions): void {
  if (delimiter !== undefined && (typeof delimiter !== "string" || !/^[^"\r\n]+$/.test(delimiter))) {
    throw new Error(`delimiter must be text such as ";" or "\\t", but is ${quoted(delimiter)}.`);
  }
  if (header !== undefined && !Array.isArray(header)) checkNumber("header", header, { whole: true, min: 1 });
}

export function namesIn(...options: unknown[]): string[] {
  return options.flat().filter((name) => typeof name === "string");
}

/** A table, or one block of its rows. */
export interface TableFile {
  source: Source;
  /** What an ARFF file declares for its hierarchical attributes, by column. */
  hierarchies?: ReadonlyMap<string, Hierarchy>;
  /** Where an ARFF file's declarations end. */
  dataPlace?: string;
}
