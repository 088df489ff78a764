import { basename, extname } from "node:path";
import { quoted } from "../basics/wording";
import { checkFileOptions, type TableRequest, type TableFile } from "./file-options";
import { readArff } from "./formats/arff";
import { readDelimited, withQuotingThatFits } from "./formats/delimited";
import { readJson } from "./formats/json";
import { readParquet } from "./formats/parquet";
import { readWorkbook } from "./formats/workbook";
import { asRegularFile } from "./pipes";

export type Format = "delimited" | "workbook" | "json" | "parquet" | "arff" | "obo" | "rdf";

const FORMATS: [RegExp, Format][] = [
  [/^\.xls[xm]$/, "workbook"],
  [/^\.(json|jsonl|ndjson)$/, "json"],
  [/^\.(parquet|pq)$/, "parquet"],
  [/^\.arff$/, "arff"],
  [/^\.obo$/, "obo"],
  [/^\.(ttl|turtle|nt|n3|nq|trig|rdf|rdfs|skos|owl|xml)$/, "rdf"],
];

const READERS = {
  delimited: readDelimited,
  workbook: readWorkbook,
  json: readJson,
  parquet: readParquet,
  arff: readArff,
};

/** By the extension. A file with any other is delimited text. */
export function formatOf(path: string): Format {
  if (typeof path !== "string") throw new Error(`A file is given by its path, as text, but this is ${quoted(path)}.`);
  if (/^https?:\/\//.test(path)) throw new Error(`${path} is an address. Download the file, and give its path.`);
  const extension = extname(path).toLowerCase();
  if (/^\.(xlsb?|ods|numbers)$/.test(extension)) throw new Error(`Save ${basename(path)} as .xlsx or .csv first.`);
  if (/^\.(feather|arrow|pkl|pickle|rds|rdata|sav|dta|sas7bdat|npy|npz|h5|sqlite)$/.test(extension))
    throw new Error(`Save ${basename(path)} as .parquet or .csv first.`);
  if (/^\.(gz|zip|bz2|xz|zst|7z)$/.test(extension)) throw new Error(`Unpack ${basename(path)} first.`);
  return FORMATS.find(([pattern]) => pattern.test(extension))?.[1] ?? "delimited";
}

export function readTable(path: string, request: TableRequest): Promise<TableFile> {
  return asRegularFile(path, (file) =>
    withQuotingThatFits(request, async (fitting) => {
      const blocks: TableFile[] = [];
      for await (const block of tableBlocks(file, fitting)) blocks.push(block);
      return blocks[0];
    }),
  );
}

/** One block with the whole table, unless the request is `inBlocks`. */
export function tableBlocks(path: string, request: TableRequest): AsyncGenerator<TableFile> {
  checkFileOptions(request);
  const format = formatOf(path);
  if (format === "obo" || format === "rdf") {
    throw new Error(
      `${basename(path)} is no table. Save its rows as .csv or, if it is a taxonomy, use readHierarchy().`,
    );
  }
  return READERS[format](path, request);
}
