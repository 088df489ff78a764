import { checkOptions } from "../basics/checks";
import type { Feature } from "../columns/column";
import { withCellOptions } from "../data/dataset-options";
import type { Examples } from "../data/examples";
import { FILE_OPTIONS, type FileOptions } from "./file-options";
import { readTable } from "./read-table";

/** Rows for a model with these features to predict. Errors name the file's lines, and kept columns stay as written. */
export async function readExamples(
  path: string,
  features: readonly Feature[],
  options: FileOptions = {},
): Promise<Examples> {
  checkOptions("readExamples", options, FILE_OPTIONS);
  const { source } = await readTable(path, { ...options, wanted: features.map(({ name }) => name) });
  const words = features.filter(({ role }) => role === "categorical" || role === "text");
  return withCellOptions(source.withText(words.map(({ name }) => source.column(name))), options);
}
