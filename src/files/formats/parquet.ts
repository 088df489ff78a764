import type { ColumnData } from "hyparquet";
import { basename } from "node:path";
import { sourceOfRows } from "../../columns/from-memory";
import { checkTableSize } from "../../columns/limits";
import { Source, type SourceColumn } from "../../columns/source";
import { checkBytes, MAX_STREAMED_BYTES } from "../limits";
import { readBytes } from "../text";
import { flattened } from "./json";
import { isRecord } from "./json-text";

/** Each pass walks the whole schema. */
const MOST_PASSES = 50;

/** A few columns at a time, as an object for each row would take several times the memory. */
export async function readParquet(path: string): Promise<Source> {
  const { parquetMetadata, parquetRead, parquetSchema }: typeof import("hyparquet") = require("hyparquet");
  const { compressors }: typeof import("hyparquet-compressors") = require("hyparquet-compressors");
  const file = new Uint8Array(await readBytes(path)).buffer;
  try {
    const metadata = parquetMetadata(file);
    const [size, groups] = [Number(metadata.num_rows), metadata.row_groups];
    checkTableSize(size, groups[0]?.columns.length ?? 0);
    checkBytes(
      "It unpacks to",
      groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
      MAX_STREAMED_BYTES,
    );
    const columns: SourceColumn[] = [];
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    const step = Math.ceil(names.length / MOST_PASSES);
    for (let start = 0; start < names.length; start += step) {
      const some = new Map(names.slice(start, start + step).map((name) => [name, new Array<unknown>(size)]));
      const onChunk = ({ columnName, columnData, rowStart }: ColumnData): void => {
        const cells = some.get(columnName) as unknown[];
        for (let i = 0; i < columnData.length; i++) cells[rowStart + i] = columnData[i];
      };
      await parquetRead({ file, metadata, compressors, columns: [...some.keys()], onChunk });
      for (const [name, cells] of some)
        columns.push(...(cells.some(isRecord) ? fieldsOf(name, cells) : [columnOf(name, cells)]));
    }
    return new Source({ size, columns, place: (row) => `${basename(path)}, row ${row + 1}` });
  } catch (cause) {
    throw new Error(`Cannot read ${basename(path)} as Parquet: ${(cause as Error).message}`, { cause });
  }
}

function fieldsOf(name: string, structs: readonly unknown[]): SourceColumn[] {
  const { parts } = sourceOfRows(structs.map((struct) => (struct == null ? {} : flattened({ [name]: struct }))));
  return parts.columns.map((field) => columnOf(field.name, Array.from(field.cells())));
}

function columnOf(name: string, cells: readonly unknown[]): SourceColumn {
  if (cells.every((cell) => cell == null || typeof cell === "number")) {
    const values = new Float64Array(cells.length);
    for (let row = 0; row < cells.length; row++) values[row] = (cells[row] as number | null) ?? NaN;
    return { name, cells: constant(values) };
  }
  return {
    name,
    cells: constant(cells),
    declared: cells.some((cell) => typeof cell === "string") ? "text" : undefined,
  };
}

/** A closure made here holds on to nothing else. */
function constant<T>(value: T): () => T {
  return () => value;
}
