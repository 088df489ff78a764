import { counted, grouped } from "../basics/wording";
import { isFormula, isMissing, itemsOf, phraseText, plainText, valueAt, type Phrase, type TableColumn } from "./column";

/** A table as readers see it: rounded, with dashes for what is missing. Text, HTML, Markdown and LaTeX write this. */
export interface Grid {
  title?: Phrase;
  label?: string;
  /** `best` says, by row, which cells are in bold. */
  columns: { heading: Phrase; numeric: boolean; best?: boolean[] }[];
  rows: Phrase[][];
  /** Lines below the table: what was left out, and the table's note. */
  notes: Phrase[];
  /** The number of rows, with those that were left out. */
  size: number;
}

export interface GridSource<R> {
  rows: readonly R[];
  columns: readonly TableColumn<R>[];
  title?: Phrase;
  note?: Phrase;
  label?: string;
}

export interface Limits {
  rows: number;
  columns: number;
  /** The most items of a list in one cell. */
  items: number;
  characters: number;
  /** Whether the format itself says how many rows were left out. */
  countsRows?: boolean;
}

export const WHOLE: Limits = { rows: Infinity, columns: Infinity, items: Infinity, characters: Infinity };
export const DISPLAYED: Limits = { rows: 30, columns: 30, items: 12, characters: 400 };

/** A label that the name of the saved file completes, so that the tables of one paper differ. */
export const AFTER_ITS_FILE = "tab:";

const DASH = "–";

export function gridOf<R>(source: GridSource<R>, limits: Limits): Grid {
  const rows = source.rows.slice(0, limits.rows);
  const columns = source.columns.slice(0, limits.columns).map(({ name, heading = name, show, digits, isBest }) => {
    const values = rows.map((row) => (show ? show(row) : valueAt(row as object, name)));
    const present = values.filter((value) => !isMissing(value));
    const places = digits ?? (present.some(isFraction) ? 3 : 0);
    const cells = values.map((value) => cellOf(value, places, limits));
    if (isBest) return { heading, numeric: true, best: rows.map(isBest), cells };
    return { heading, numeric: present.every((value) => typeof value === "number"), cells };
  });
  return {
    title: source.title,
    label: source.label,
    columns,
    rows: rows.map((_, row) => columns.map(({ cells }) => cells[row])),
    notes: [sizeNote(source, limits), source.note].filter((note) => note !== undefined),
    size: source.rows.length,
  };
}

function isFraction(value: unknown): boolean {
  return Number.isFinite(value) && !Number.isInteger(value);
}

function cellOf(value: unknown, places: number, limits: Limits): Phrase {
  if (isMissing(value)) return DASH;
  if (typeof value === "number") return rounded(value, places);
  if (isFormula(value)) return value;
  const items = itemsOf(value);
  return items ? listOf(items, limits) : shortened(plainText(value), limits.characters);
}

/** A mark to stand between the items that is in none of them. */
export function separatorFor(items: readonly string[]): string {
  return [", ", "; "].find(([mark]) => !items.some((item) => item.includes(mark))) ?? " | ";
}

/** Each item is a part of its own, which HTML can isolate. */
function listOf(values: readonly unknown[], limits: Limits): Phrase {
  const items = values.slice(0, limits.items).map((item) => phraseText(cellOf(item, isFraction(item) ? 3 : 0, limits)));
  if (items.length < 2 && items.length === values.length) return items[0] || DASH;
  const between = separatorFor(items);
  const more = items.length < values.length ? [` and ${grouped(values.length - items.length)} more`] : [];
  return [...items.flatMap((item) => [between, item]).slice(1), ...more];
}

/** A small number keeps two digits, so that it is never taken for zero. */
function rounded(value: number, places: number): string {
  const fixed = value.toFixed(places);
  return value !== 0 && places > 0 && Number(fixed) === 0 ? value.toExponential(1) : fixed;
}

function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const kept = text.slice(0, most).replace(/[\uD800-\uDBFF]$/, "");
  return `${kept}… (${grouped(text.length)} characters)`;
}

function sizeNote(
  { rows, columns }: { rows: readonly unknown[]; columns: readonly unknown[] },
  limits: Limits,
): string | undefined {
  if (rows.length === 0) return "No rows.";
  const cut = [
    rows.length > limits.rows &&
      !limits.countsRows &&
      `${counted(rows.length - limits.rows, "more row")} (${grouped(rows.length)} in all)`,
    columns.length > limits.columns && counted(columns.length - limits.columns, "more column"),
  ].filter(Boolean);
  return cut.length === 0 ? undefined : `… and ${cut.join(" and ")}`;
}
