import { InvalidArgumentError, Option, type Command } from "commander";
import { existsSync, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import type { Row } from "../basics/row";
import { quoted } from "../basics/wording";
import type { Input } from "../notebook/analysis/input";
import { MOST_THREADS } from "../runners/fit-options";

const EFFORTS = ["quick", "normal", "thorough"];
/** What `predict` can write. */
export const ANSWER_FILES = [".csv", ".tsv", ".xlsx"];

/** "A,B" as a list, which a repeated flag adds to. It is a line of CSV, so a name with a comma goes in double quotes. */
export function nameList(value: string, earlier: string[] = []): string[] {
  const { parse }: typeof import("papaparse") = require("papaparse");
  const { data, errors } = parse<string[]>(value, { delimiter: "," });
  const names = data.flat();
  if (errors.length > 0) throw new InvalidArgumentError("A double quote is not closed.");
  if (names.length === 0 || names.includes("")) throw new InvalidArgumentError("An item of the list is empty.");
  return [...earlier, ...names];
}

export function wholeNumber(value: string): number {
  if (!/^\s*\d+\s*$/.test(value)) throw new InvalidArgumentError("Give whole numbers, such as 2.");
  return Number(value);
}

export function shareAbove(least: number, example: number): (text: string) => number {
  return (text) => {
    if (Number(text) > least && Number(text) < 1) return Number(text);
    throw new InvalidArgumentError(`Give a number between ${least} and 1, such as ${example}.`);
  };
}

export function score(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.8.");
}

export function threadCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_THREADS}.`);
}

/** The flags of `FileOptions`, under the same names. */
export function addFileFlags(command: Command): Command {
  return command
    .optionsGroup("Reading the file:")
    .option("--delimiter <text>", "between cells, \\t for a tab", (text) => text.replaceAll("\\t", "\t"))
    .option("--encoding <name>", "such as windows-1252")
    .option("--sheet <name>", "of a workbook")
    .option("--header <line|names>", "the line of the column names, or the names of a file without them", (value) =>
      /^\d+$/.test(value) ? Number(value) : nameList(value),
    )
    .option("--decimal <mark>", 'the decimal mark, "." or ","')
    .option("--as-text, --asText <columns>", "columns that stay text, although they look like numbers", nameList);
}

function lengths(value: string): number[] {
  return nameList(value).map(wholeNumber);
}

/** The flags that `analyse` and `train` share. `inputOf` reads their values. */
export function addInputFlags(command: Command): Command {
  command
    .argument("<data...>", "a file of labelled rows, or several with the same columns")
    .option("--test <file>", "rows to test on; by default some of the data is held back")
    .addOption(
      new Option("--test-share <share>", "the share to hold back: 0.25, or 20,000 rows if that is fewer")
        .argParser(shareAbove(0, 0.2))
        .conflicts("test"),
    )
    .addOption(new Option("--effort <level>", 'how long to search, "normal" by default').choices(EFFORTS))
    .option("--sentences <model>", "a sentence model to try on the text: its name on Hugging Face, or a folder")
    .option("--seed <number>", "decides which rows are held back, 1 by default", wholeNumber)
    .helpOption("-h, --help")
    .optionsGroup("Labels:")
    .option("--labels <columns>", "a column of paths or ids, or one column a level: A,B,C", nameList)
    .option("--separator <text>", 'between the levels of a path, "/" by default')
    .option("--multiple <text>", "between several labels in one cell")
    .option("--prefixes <lengths>", "the levels are prefixes of a code: 2,4,6", lengths)
    .option("--names <column>", "the display name of each row's label")
    .option("--hierarchy <file>", "a declared taxonomy; otherwise it is taken from the labels")
    .option("--hierarchy-id <column>", "its column of ids")
    .option("--hierarchy-parent <column>", "its column of parents")
    .option("--hierarchy-name <column>", "its column of names")
    .option("--hierarchy-levels <columns>", "its columns, one a level", nameList)
    .option("--hierarchy-separator <text>", "between the levels of its paths")
    .option("--hierarchy-prefixes <lengths>", "it lists codes, whose prefixes of these lengths are the levels", lengths)
    .option("--hierarchy-synonyms <column>", "its column of other names, which the model may learn from")
    .option("--hierarchy-description <column>", "its column of descriptions, which the model may learn from")
    .option("--hierarchy-language <code>", "the language of its names, in SKOS")
    .optionsGroup("Other columns:")
    .option("--features <columns>", "numeric and categorical; by default all that have no other role", nameList)
    .option("--text <columns>", "free text, read as TF-IDF", nameList)
    .option("--vectors <columns>", "embeddings", nameList)
    .option("--ignore <columns>", "not features", nameList)
    .option("--group <column>", "rows of a group stay on one side of the split")
    .option("--weight <column>", "each row's weight");
  return addFileFlags(command);
}

/** Paths become absolute, so that a notebook that names them can be moved. */
export function inputOf(data: string[], given: Row): Input {
  const { test, testShare, effort, sentences, seed, hierarchy, ...flags } = given;
  const options: Row = {};
  const hierarchyOptions: Row = {};
  for (const [flag, value] of Object.entries(flags)) {
    const ofHierarchy = /^hierarchy(.+)/.exec(flag)?.[1].toLowerCase();
    if (ofHierarchy === undefined) options[flag] = flag === "labels" && value.length === 1 ? value[0] : value;
    else if (hierarchy === undefined) throw new Error(`--hierarchy-${ofHierarchy} needs --hierarchy.`);
    else hierarchyOptions[ofHierarchy] = value;
  }
  if (options.labels === undefined && !/\.arff(\.gz)?$/i.test(data[0])) {
    throw new Error("Say where the labels are: --labels path for one column, or --labels family,genus,species.");
  }
  return {
    data: data.map((path) => resolve(path)),
    options,
    test: test === undefined ? undefined : resolve(test),
    hierarchy: hierarchy === undefined ? undefined : { path: resolve(hierarchy), options: hierarchyOptions },
    testShare,
    search: { effort, sentences: sentences && existsSync(sentences) ? resolve(sentences) : sentences, seed },
  };
}

/** By inode, since a link or another spelling of the path is the same file. */
export function checkNotAnInput(out: string, inputs: readonly (string | undefined)[]): void {
  const identity = (path: string): string | undefined => {
    const file = statSync(path, { throwIfNoEntry: false, bigint: true });
    return file && `${file.dev}:${file.ino}`;
  };
  const input = identity(out) && inputs.find((path) => path !== undefined && identity(path) === identity(out));
  if (input) throw new Error(`--out would write over ${input}. Choose another name.`);
}

/** It also keeps a slip of the hand from writing over a data file, or the page over the notebook. */
export function checkExtension(flag: string, path: string | undefined, extensions: string[]): void {
  if (path !== undefined && !extensions.includes(extname(path).toLowerCase())) {
    throw new Error(`${flag} needs a path that ends in ${extensions.join(" or ")}, but got ${quoted(path)}.`);
  }
}
