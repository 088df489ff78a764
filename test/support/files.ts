import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cellOf } from "../../src/columns/column";
import { scratchFolder } from "./scratch";

/** Writes a file that lasts until the test ends, and gives its path. */
export function fileWith(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** The cells of a data set's features, by name. */
export function featureCells({ size, parts }) {
  const cellsOf = (name) => {
    const column = parts.columns.find((other) => other.name === name);
    return Array.from({ length: size }, (_, row) => cellOf(column, row));
  };
  return Object.fromEntries(parts.features.map(({ name }) => [name, cellsOf(name)]));
}

/** Each row's most specific ids, as one text. */
export function labelTexts(data) {
  return data.labels.toArray().map((ids) => ids.join(" + "));
}
