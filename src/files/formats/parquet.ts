import type { AsyncBuffer, ColumnData, FileMetaData, SchemaElement } from "hyparquet";
import { basename } from "node:path";
import { throwIfStopped } from "../../basics/work";
import { sourceOfRows } from "../../columns/from-memory";
import { checkTableSize } from "../../columns/limits";
import { Source, type SourceColumn } from "../../columns/source";
import type { TableRequest, TableFile } from "../file-options";
import { checkBytes, MAX_STREAMED_BYTES } from "../limits";
import { checkFile, readBytes } from "../text";
import { flattened } from "./json";
import { isRecord } from "./json-text";

/** The columns are read in at most this many passes, since each pass walks the whole schema. */
const MOST_PASSES = 50;

/** A block is one of the file's row groups. */
export async function* readParquet(path: string, { inBlocks }: TableRequest): AsyncGenerator<TableFile> {
  const { asyncBufferFromFile, parquetMetadataAsync }: typeof import("hyparquet") = require("hyparquet");
  await checkFile(path, Infinity);
  const file = inBlocks ? await asyncBufferFromFile(path) : new Uint8Array(await readBytes(path)).buffer;
  try {
    const metadata = await parquetMetadataAsync(file);
    const decimals = takeDecimals(metadata);
    const all = metadata.row_groups;
    let first = 0;
    for (const groups of inBlocks && all.length > 0 ? all.map((group) => [group]) : [all]) {
      const total = (key: "num_rows" | "total_byte_size"): number =>
        groups.reduce((sum, group) => sum + Number(group[key]), 0);
      const [start, size] = [first, total("num_rows")];
      checkTableSize(size, groups[0]?.columns.length ?? 0);
      checkBytes("It unpacks to", total("total_byte_size"), MAX_STREAMED_BYTES);
      const columns = await readColumns(file, { ...metadata, row_groups: groups, num_rows: BigInt(size) }, decimals);
      yield { source: new Source({ size, columns, place: (row) => `${basename(path)}, row ${start + row + 1}` }) };
      first += size;
    }
  } catch (cause) {
    throwIfStopped();
    throw new Error(`Cannot read ${basename(path)} as Parquet: ${(cause as Error).message}`, { cause });
  }
}

/** The scale of each DECIMAL column. They are unmarked, since the library would round them to floating point. */
function takeDecimals(metadata: FileMetaData): Map<string, number> {
  const scales = new Map<string, number>();
  for (const element of topElements(metadata)) {
    if (element.converted_type !== "DECIMAL") continue;
    scales.set(element.name, element.scale ?? 0);
    element.converted_type = element.logical_type = undefined;
  }
  return scales;
}

function topElements(metadata: FileMetaData): SchemaElement[] {
  const { parquetSchema }: typeof import("hyparquet") = require("hyparquet");
  return parquetSchema(metadata).children.map(({ element }) => element);
}

/** A few columns at a time, as an object for each row would take several times the memory. */
async function readColumns(
  file: AsyncBuffer,
  metadata: FileMetaData,
  scales: Map<string, number>,
): Promise<SourceColumn[]> {
  const { parquetRead }: typeof import("hyparquet") = require("hyparquet");
  const { compressors }: typeof import("hyparquet-compressors") = require("hyparquet-compressors");
  const columns: SourceColumn[] = [];
  const names = topElements(metadata).map(({ name }) => name);
  const step = Math.ceil(names.length / MOST_PASSES);
  for (let start = 0; start < names.length; start += step) {
    throwIfStopped();
    const some = new Map(
      names.slice(start, start + step).map((name) => [name, new Array<unknown>(Number(metadata.num_rows))]),
    );
    const onChunk = ({ columnName, columnData, rowStart }: ColumnData): void => {
      const cells = some.get(columnName) as unknown[];
      for (let i = 0; i < columnData.length; i++) cells[rowStart + i] = columnData[i];
    };
    // The bytes of a decimal are no text.
    for (const utf8 of [true, false]) {
      const chosen = [...some.keys()].filter((name) => scales.has(name) !== utf8);
      if (chosen.length > 0) await parquetRead({ file, metadata, compressors, columns: chosen, onChunk, utf8 });
    }
    for (const [name, cells] of some) {
      const scale = scales.get(name);
      if (scale !== undefined) columns.push(decimalColumn(name, cells, scale));
      else columns.push(...(cells.some(isRecord) ? fieldsOf(name, cells) : [columnOf(name, cells)]));
    }
  }
  return columns;
}

/** Numbers as features, and exact text as codes. */
function decimalColumn(name: string, unscaled: readonly unknown[], scale: number): SourceColumn {
  const texts = unscaled.map((cell) => {
    if (cell == null) return null;
    const whole =
      cell instanceof Uint8Array
        ? BigInt.asIntN(8 * cell.length, BigInt(`0x0${Buffer.from(cell).toString("hex")}`))
        : BigInt(cell as number);
    const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, "0");
    return (whole < 0n ? "-" : "") + (scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
  });
  const values = Float64Array.from(texts, (text) => Number(text ?? NaN));
  if (values.some(isPastExact)) return { name, cells: constant(texts), declared: scale === 0 ? "text" : undefined };
  return { name, cells: constant(values), spelledCells: constant(texts) };
}

function isPastExact(whole: number | bigint): boolean {
  return whole > Number.MAX_SAFE_INTEGER || whole < Number.MIN_SAFE_INTEGER;
}

/** A whole number past 2⁵³ is an id, which keeps its digits only as text. */
function withExactIds(cell: unknown): unknown {
  if (typeof cell === "bigint") return isPastExact(cell) ? String(cell) : cell;
  return Array.isArray(cell) && typeof cell[0] !== "number" ? cell.map(withExactIds) : cell;
}

function fieldsOf(name: string, structs: readonly unknown[]): SourceColumn[] {
  const { parts } = sourceOfRows(structs.map((struct) => (struct == null ? {} : flattened({ [name]: struct }))));
  return parts.columns.map((field) => columnOf(field.name, Array.from(field.cells())));
}

function columnOf(name: string, given: readonly unknown[]): SourceColumn {
  if (given.every((cell) => cell == null || typeof cell === "number")) {
    const values = new Float64Array(given.length);
    for (let row = 0; row < given.length; row++) values[row] = (given[row] as number | null) ?? NaN;
    return { name, cells: constant(values) };
  }
  const cells = given.map(withExactIds);
  return {
    name,
    cells: constant(cells),
    declared: cells.some((cell) => typeof cell === "string") ? "text" : undefined,
  };
}

/** A closure made by the caller would keep all the caller's variables in memory. This one keeps only the value. */
function constant<T>(value: T): () => T {
  return () => value;
}
