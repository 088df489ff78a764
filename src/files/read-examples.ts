import { checkOptions } from "../basics/checks";
import { withoutWarnings } from "../basics/warn";
import type { Feature } from "../columns/column";
import type { DecimalMark } from "../columns/number-text";
import { doubtAt, markByDelimiter, scanNumbers, type Doubt } from "../columns/numbers";
import { foldedName, Source, type SourceColumn } from "../columns/source";
import { withCellOptions } from "../data/dataset-options";
import { FILE_OPTIONS, namesIn, type FileOptions, type TableRequest } from "./file-options";
import { withQuotingThatFits } from "./formats/delimited";
import { rowsInABlock } from "./limits";
import { formatOf, tableBlocks } from "./read-table";

/** A file of rows to predict. Errors name its lines, and kept columns stay as written. */
export interface ExampleFile {
  size: number;
  columns: readonly string[];
  /** At least one block, and all with the same columns. Each call starts from the first row. */
  blocks(): AsyncGenerator<Source>;
}

/** What a column's cells have shown of its decimal mark. */
interface Evidence {
  mark?: DecimalMark;
  doubt?: Doubt;
  /** It has words or codes, so it says nothing about the other columns. */
  isText?: boolean;
}

/**
 * For a model with these features, in memory that does not grow with the rows. The file is first read through, to find
 * what only the whole can tell: its columns, its quoting and its decimal marks.
 */
export async function openExamples(
  path: string,
  features: readonly Feature[],
  options: FileOptions = {},
): Promise<ExampleFile> {
  checkOptions("openExamples", options, FILE_OPTIONS);
  return withQuotingThatFits(
    { ...options, inBlocks: true, wanted: features.map(({ name }) => name) },
    async (request) => {
      const { size, names, evidence, whole } = await survey(path, request, features);
      const outline = new Source({ size: 0, place: String, columns: names.map((name) => ({ name, cells: () => [] })) });
      const namesOf = (...roles: string[]): string[] =>
        features.filter(({ role }) => roles.includes(role)).map(({ name }) => outline.column(name).name);
      const words = namesOf("categorical", "text");
      const marks = settledMarks(namesOf("numeric"), evidence);
      const completed = (block: Source): Source => {
        const own = new Map(block.parts.columns.map((column) => [column.name, column]));
        const columns = names.map((name): SourceColumn => {
          const column: SourceColumn = own.get(name) ?? { name, cells: () => new Array(block.size).fill(null) };
          return { ...column, decimal: column.decimal ?? marks.get(name) };
        });
        const source = new Source({ ...block.parts, columns });
        return withCellOptions(source.withText(words.map((name) => source.column(name))), options);
      };
      async function* blocks(): AsyncGenerator<Source> {
        if (whole) return yield* slices(completed(whole));
        const again = tableBlocks(path, request);
        try {
          // The first reading gave the file's warnings.
          for (let next; !(next = await withoutWarnings(() => again.next())).done;)
            yield* slices(completed(next.value.source));
        } finally {
          await again.return(undefined);
        }
      }
      return { size, columns: names, blocks };
    },
  );
}

/** `whole` is the table, if it came in a single block. */
async function survey(
  path: string,
  request: TableRequest,
  features: readonly Feature[],
): Promise<{ size: number; names: string[]; evidence: Map<string, Evidence>; whole?: Source }> {
  const numeric = new Set(features.filter(({ role }) => role === "numeric").map(({ name }) => foldedName(name)));
  const words = new Set(
    [...features.filter(({ role }) => role !== "numeric").map(({ name }) => name), ...namesIn(request.asText)].map(
      foldedName,
    ),
  );
  const evidence = new Map<string, Evidence>();
  let [size, count, names, whole] = [0, 0, [] as string[], undefined as Source | undefined];
  for await (const { source } of tableBlocks(path, request)) {
    [size, whole] = [size + source.size, count++ === 0 ? source : undefined];
    // A later block may bring a new column. In delimited text it has its place among the others.
    const own = source.parts.columns.map(({ name }) => name);
    const all = [...new Set([...names, ...own])];
    names = all.length === own.length && formatOf(path) === "delimited" ? own : all;
    if (request.decimal !== undefined || numeric.size === 0) continue;
    for (const column of source.parts.columns) {
      const seen = evidence.get(column.name) ?? {};
      evidence.set(column.name, seen);
      const name = foldedName(column.name);
      seen.isText ||= column.declared !== undefined || words.has(name);
      if (column.decimal || (numeric.has(name) ? seen.mark : seen.isText)) continue;
      const scan = scanNumbers({ ...column, decimal: seen.mark }, source.size);
      if (scan.provesMark) seen.mark = scan.mark;
      else if (scan.doubtfulRow >= 0) seen.doubt ??= doubtAt(source, column, scan.doubtfulRow);
      seen.isText ||= scan.words.length + scan.codes.length > 0;
    }
  }
  return { size, names, evidence, whole };
}

/** Each column's decimal mark, found as in a whole table: by the column's own cells, else by the other columns', else by the delimiter. */
function settledMarks(
  names: readonly string[],
  evidence: ReadonlyMap<string, Evidence>,
): Map<string, DecimalMark | undefined> {
  const shown = new Set([...evidence.values()].flatMap(({ mark, isText }) => (mark && !isText ? [mark] : [])));
  return new Map(
    names.map((name) => {
      const { mark, doubt } = evidence.get(name) ?? {};
      return [name, mark ?? (doubt && (shown.size === 1 ? [...shown][0] : markByDelimiter(doubt)))];
    }),
  );
}

/** Cuts up what a format could only give in one piece, as a workbook's sheet or a Parquet file's row group. */
function* slices(source: Source): Generator<Source> {
  const { size, parts } = source;
  const step = rowsInABlock(parts.columns.length);
  if (size <= 2 * step) return yield source;
  const held: ArrayLike<unknown>[] = [];
  for (let first = 0; first < size; first += step) {
    const length = Math.min(step, size - first);
    const columns = parts.columns.map((column, i): SourceColumn => ({
      ...column,
      batches: undefined,
      spelledCells: undefined,
      cells: () => Array.prototype.slice.call((held[i] ??= column.cells()), first, first + length),
    }));
    yield new Source({ ...parts, size: length, columns, place: (row) => parts.place(first + row) });
  }
}
