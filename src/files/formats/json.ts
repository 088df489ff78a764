import { basename } from "node:path";
import type { Row } from "../../basics/row";
import { sourceOfRows } from "../../columns/from-memory";
import { Source } from "../../columns/source";
import type { TableRequest, TableFile } from "../file-options";
import { lineEnds, readText, textPieces } from "../text";
import { hasLineExtension, isRecord, parseJson, withNumbersAsText } from "./json-text";

const CHARACTERS_IN_A_BLOCK = 2 ** 21;

/** JSON, which is held whole, or JSON Lines. */
export async function* readJson(path: string, request: TableRequest): AsyncGenerator<TableFile> {
  if (!request.inBlocks || !hasLineExtension(path)) {
    return yield { source: sourceOfJson(await readText(path, request.encoding), path, 1) };
  }
  let [text, line] = ["", 1];
  for await (const piece of textPieces(path, request)) {
    if (text.length > CHARACTERS_IN_A_BLOCK && piece.trimStart().startsWith("{") && /^\s*\{/.test(text)) {
      yield { source: sourceOfJson(text, path, line) };
      [text, line] = ["", line + lineEnds(text)];
    }
    text += piece;
  }
  yield { source: sourceOfJson(text, path, line) };
}

function sourceOfJson(text: string, path: string, firstLine: number): Source {
  const read = (json: string): Source => {
    const { value, place } = parseJson(json, path, firstLine);
    return sourceOfRows(rowsIn(value, path).map(flattened), place);
  };
  const { parts } = read(text);
  let spelled: Source | undefined;
  const columns = parts.columns.map((column) => ({
    ...column,
    spelledCells(): ArrayLike<unknown> {
      const cells = Array.from(column.cells());
      if (!cells.flat(2).some((cell) => typeof cell === "number")) return cells;
      return (spelled ??= read(withNumbersAsText(text))).column(column.name).cells();
    },
  }));
  return new Source({ ...parts, columns });
}

/** An array of objects, bare or under one key; or a table as pandas writes it, split or by column. */
function rowsIn(value: unknown, path: string): Row[] {
  if (Array.isArray(value)) return value;
  if (isRecord(value)) {
    const { columns, data } = value;
    if (Array.isArray(columns) && Array.isArray(data) && data.every((row) => row?.length === columns.length)) {
      return data.map((cells) => Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
    }
    const entries = Object.entries(value);
    const lists = entries.filter(([, list]) => Array.isArray(list) && list.length > 0 && list.every(isRecord));
    if (lists.length === 1) return lists[0][1];
    const positions = entries.map(([, cells]) => (typeof cells === "object" && cells ? Object.keys(cells).join() : ""));
    if (lists.length === 0 && /^\d[\d,]*$/.test(positions[0]) && positions.every((keys) => keys === positions[0])) {
      return positions[0].split(",").map((at) => Object.fromEntries(entries.map(([name, cells]) => [name, cells[at]])));
    }
  }
  throw new Error(`${basename(path)} holds no single table. Save it as an array with an object for each row.`);
}

/** `{ size: { width: 2 } }` gives the column "size.width". */
export function flattened(row: Row): Row {
  if (!isRecord(row) || !Object.values(row).some(isRecord)) return row;
  const entriesOf = (record: Row, prefix: string, depth: number): [string, unknown][] =>
    Object.entries(record).flatMap(([key, cell]): [string, unknown][] =>
      isRecord(cell) && depth < 5 ? entriesOf(cell, `${prefix}${key}.`, depth + 1) : [[prefix + key, cell]],
    );
  return Object.fromEntries(entriesOf(row, "", 0));
}
