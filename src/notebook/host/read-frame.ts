import { checkOptions } from "../../basics/checks";
import type { SourceColumn } from "../../columns/source";
import { columnsWithStrayWords, inferredColumn, isList } from "../../columns/typed-columns";
import { withCellOptions } from "../../data/dataset-options";
import { FILE_OPTIONS, namesIn, type FileOptions } from "../../files/file-options";
import { readTable } from "../../files/read-table";
import type { DataFrame } from "./danfo";
import { buildFrame, type FrameColumn } from "./frames";

/** A table as a danfo frame. Codes with leading zeros, columns of numbers and words, and the columns in `asText`, stay text. */
export async function readFrame(path: string, options: FileOptions = {}): Promise<DataFrame> {
  checkOptions("readFrame", options, FILE_OPTIONS);
  const file = await readTable(path, { ...options, wanted: namesIn(options.asText) });
  const source = withCellOptions(file.source, options);
  const strays = new Set<SourceColumn>();
  const columns = source.parts.columns.map((column): FrameColumn => {
    const cells = Array.from(column.cells());
    const staysAsGiven = cells.some(isList) || cells.every((cell) => typeof cell === "boolean" && !column.declared);
    return {
      name: column.name,
      cells: staysAsGiven
        ? cells
        : inferredColumn(source, { ...column, cells: () => cells }, () => strays.add(column)).values,
    };
  });
  const frame = buildFrame(columns);
  const positions = source.parts.columns.flatMap((column, i) => (strays.has(column) ? [i] : []));
  columnsWithStrayWords.set(frame, new Set(positions.map((i) => frame.columns[i])));
  return frame;
}
