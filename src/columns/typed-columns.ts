import { atPlace } from "../basics/at-place";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import type { NumberColumn, StringColumn, VectorColumn } from "./column";
import { checkTableSize } from "./limits";
import { isMissingNumber } from "./number-text";
import { scanNumbers, settledValues, type NumberScan } from "./numbers";
import type { Source, SourceColumn } from "./source";

/** Any cell as text; null where it is blank. */
export function cellText(cell: unknown): string | null {
  if (typeof cell === "string") return cell.trim() === "" ? null : cell;
  if (cell == null || Number.isNaN(cell)) return null;
  if (typeof cell !== "object") return String(cell);
  if (cell instanceof Date) return cell.toJSON()?.replace("T00:00:00.000Z", "") ?? null;
  return JSON.stringify(isList(cell) ? Array.from(cell) : cell, (_, v) => (typeof v === "bigint" ? Number(v) : v));
}

export function isList(cell: unknown): cell is ArrayLike<unknown> {
  return Array.isArray(cell) || ArrayBuffer.isView(cell);
}

export function textColumn({ name, cells }: SourceColumn): StringColumn {
  return { name, type: "string", values: Array.from(cells(), cellText) };
}

/** One spelling for each category, whichever program wrote it: `true`, "TRUE" and "True " are one. */
export function asCategories(column: StringColumn): StringColumn {
  const spellings = new Map<string | null, string>();
  const spell = (value: string): string => {
    const text = value.trim().replaceAll("\u00A0", " ").normalize("NFC");
    const spelling = /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
    spellings.set(value, spelling);
    return spelling;
  };
  return { ...column, values: column.values.map((value) => spellings.get(value) ?? (value && spell(value))) };
}

/** For a column that has to hold numbers. */
export function numberColumn(source: Source, column: SourceColumn): NumberColumn {
  const scan = scanNumbers(column, source.size);
  if (scan.words.length > 0) throw new Error(`${strayWord(source, column, scan)} Mend or empty the cell.`);
  return { name: column.name, type: "number", values: settledValues(source, column, scan) };
}

/** The columns of a frame that are text only for a few stray words. As features they are refused, as in a file. */
export const columnsWithStrayWords = new WeakMap<object, Set<string>>();

/**
 * Numbers or text, as the cells suggest. A few words among numbers are an error in a feature, where they would turn a
 * measurement into categories. Given `onStrayWords`, they make a text column, and it is called.
 */
export function inferredColumn(
  source: Source,
  column: SourceColumn,
  onStrayWords?: () => void,
): NumberColumn | StringColumn {
  if (column.declared) return column.declared === "text" ? textColumn(column) : numberColumn(source, column);
  const scan = scanNumbers(column, source.size);
  const { words, numbers, codes, mark } = scan;
  if (words.length + codes.length === 0)
    return { name: column.name, type: "number", values: settledValues(source, column, scan) };

  const text = textColumn(column);
  const mixesMarks = scan.otherMarkWords === words.length;
  // However many infinities there are, the column is a measurement.
  const overflows = numbers > 0 && words.every((row) => /^\s*[+−-]?(inf|infinity|∞)\s*$/i.test(text.values[row] ?? ""));
  if (words.length >= numbers && !mixesMarks && !overflows) return text;
  if (codes.length === 1 && scan.provesMark && numbers > 10) {
    warn(
      `${source.parts.place(codes[0])}: ${quoted(text.values[codes[0]])} looks like a code, so the column ` +
        `${quoted(column.name)} is read as text. If it holds numbers, mend the cell; if not, list it in \`asText\`.`,
    );
  }
  const spellings = words.map((row) => text.values[row] ?? "");
  if (codes.length > 0 || spellings.filter((word) => /^\d+(\.\d+){2,}$/.test(word)).length > 1) return text;

  const stray = strayWord(source, column, scan);
  if (mixesMarks)
    throw new Error(`${stray} Its decimal mark is "${mark}": use one mark throughout, or list it in \`asText\`.`);
  if (words.length <= numbers / 20 || (new Set(spellings).size <= 3 && !isScale(scan, spellings))) {
    if (!onStrayWords) throw new Error(`${stray} Mend or empty the cell, or list the column in \`asText\`.`);
    onStrayWords();
  }
  warn(`${stray} So the column is read as text. List it in \`asText\` if that is right.`);
  return text;
}

/** A few steps that recur, with an open end: 0, 1, 2 and "3+". */
function isScale({ values, numbers }: NumberScan, words: readonly string[]): boolean {
  const steps = new Set(values).size;
  const recur = words.length >= 3 * new Set(words).size && numbers >= 3 * steps;
  return (
    steps <= 12 && recur && words.every((word) => /\d\s?(\+|(or )?more)$|^(more|[<>≤≥]=?\s?\d+)$/i.test(word.trim()))
  );
}

/** For a column that no model reads: numbers if every cell is plainly one, and never a complaint. */
export function carriedColumn(column: SourceColumn): NumberColumn | StringColumn {
  const cells = Array.from(column.cells());
  const isPlain = (cell: unknown): boolean =>
    typeof cell === "number" || cellText(cell) === null || (typeof cell === "string" && String(Number(cell)) === cell);
  if (column.declared === "text" || !cells.every(isPlain)) return textColumn({ ...column, cells: () => cells });
  return { name: column.name, type: "number", values: Float64Array.from(cells, (c) => Number(cellText(c) ?? NaN)) };
}

/** From arrays, or from text such as "[0.1, 0.2]". numpy prints the same without commas. */
export function vectorColumn(source: Source, column: SourceColumn): VectorColumn {
  const cells = column.cells();
  let [width, values] = [0, new Float32Array(0)];
  for (let row = 0; row < cells.length; row++) {
    atPlace(
      () => `${source.parts.place(row)}, column ${quoted(column.name)}`,
      () => {
        const vector = vectorOf(cells[row]);
        if (vector.length === 0) return;
        if (width === 0) {
          checkTableSize(cells.length, (width = vector.length));
          values = new Float32Array(cells.length * width).fill(NaN);
        }
        if (vector.length !== width) {
          throw new Error(`This vector has ${counted(vector.length, "number")}, but those before it have ${width}.`);
        }
        values.set(vector, row * width);
      },
    );
  }
  return { name: column.name, type: "vector", width, values };
}

function vectorOf(cell: unknown): number[] {
  const text = isList(cell) ? null : (cellText(cell)?.trim() ?? "");
  if (text !== null && isMissingNumber(text)) return [];
  if (text !== null && !(text.startsWith("[") && text.endsWith("]"))) {
    throw new Error(`${quoted(text)} is not a vector. Give an array of numbers, or text such as "[0.1, 0.2]".`);
  }
  const inside = text?.slice(1, -1).trim();
  if (inside === "") return [];
  return Array.from(inside?.split(inside.includes(",") ? "," : /\s+/) ?? (cell as ArrayLike<unknown>), (item) => {
    const value = Number(typeof item === "number" ? item : (cellText(item) ?? NaN));
    if (Number.isFinite(Math.fround(value))) return value;
    throw new Error(`A vector holds only numbers, but this one has ${quoted(item)}.`);
  });
}

function strayWord(source: Source, column: SourceColumn, { words }: NumberScan): string {
  const others = words.length > 1 ? ` (and ${counted(words.length - 1, "more such cell")})` : "";
  return (
    `${source.parts.place(words[0])}: The column ${quoted(column.name)} holds numbers, ` +
    `but has ${quoted(column.cells()[words[0]])} here${others}.`
  );
}
