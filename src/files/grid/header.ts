import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { isNumberText } from "../../columns/number-text";
import { foldedName } from "../../columns/source";

type Cells = readonly string[];

const MOST_TITLE_ROWS = 30;

/** How many cells there are, up to the last that is filled. */
export function extentOf(cells: Cells): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

export function filledIn(cells: Cells): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}

export function holdsNames(cells: Cells, wanted: readonly string[]): boolean {
  const names = new Set(cells.map(foldedName));
  return wanted.length > 0 && wanted.every((name) => names.has(foldedName(name)));
}

/** Which of a file's first rows, none of them empty, holds the column names. Those above it are titles. */
export function findHeader(rows: readonly Cells[], wanted: readonly string[]): number {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const named = top.filter((cells) => holdsNames(cells, wanted));
  // A title may be the very name of a column, and so may a cell of data.
  const isFuller = (a: Cells, b: Cells): boolean =>
    filledIn(b) > filledIn(a) && (extentOf(b) > extentOf(a) || filledIn(b) > 2 * filledIn(a));
  if (named.length > 0) return rows.indexOf(named.reduce((a, b) => (isFuller(a, b) ? b : a)));
  return Math.max(
    0,
    top.findIndex((cells, i) => !isTitle(cells, rows.slice(i + 1))),
  );
}

function isTitle(cells: Cells, allBelow: readonly Cells[]): boolean {
  const below = allBelow.filter((row) => !row[0].startsWith("#"));
  if (below.length === 0) return false;
  const extents = below.map(extentOf).sort((a, b) => a - b);
  const [usual, filled] = [extents[extents.length >> 1], filledIn(cells)];
  if (cells[0].startsWith("#") && isComment(cells, allBelow[0], below)) return true;
  const wide = extents[Math.ceil((extents.length - 1) * 0.9)];
  const fuller = below.slice(0, MOST_TITLE_ROWS).find((row) => extentOf(row) >= wide - 1 && filledIn(row) > filled);
  if (!fuller) return false;
  // pandas and R leave the row numbers without a heading.
  if (cells[0].trim() === "" && filled === filledIn(fuller) - 1 && extentOf(cells) === extentOf(fuller)) return false;
  if (filled === 1) return usual > 1;
  return !hasNumber(fuller) ? filled <= filledIn(fuller) / 2 || extentOf(cells) < usual : extentOf(cells) <= usual / 2;
}

/** Whether a row that starts with "#" is a comment, and not a header whose first name is "#" or "# of legs". */
function isComment(cells: Cells, next: Cells, below: readonly Cells[]): boolean {
  if (hasNumber(below[0])) return next !== below[0];
  return next !== below[0] || below.some(hasNumber) || (cells[0] !== "#" && extentOf(cells) !== extentOf(below[0]));
}

/** R's `write.table` gives the row names no heading, not even an empty one. */
export function lacksFirstHeading(headings: Cells, rows: readonly Cells[]): boolean {
  const isLonger = (cells: Cells): boolean => cells.length === headings.length + 1;
  const areNames = new Set(rows.map(([name]) => name)).size === rows.length;
  return rows.length > 1 && rows.every(isLonger) && areNames && rows.some((cells) => extentOf(cells) === cells.length);
}

function hasNumber(cells: Cells): boolean {
  return cells.some((cell) => isNumberText(cell.trim()));
}

/** Trimmed and distinct: a second "x" becomes "x (2)", and a blank one "column 3". */
export function columnNames(headings: Cells, file: string): string[] {
  const given = headings.map((heading, i) => heading.trim().normalize("NFC") || `column ${i + 1}`);
  const [taken, copies] = [new Set(given), new Map<string, number>()];
  const renamed: string[] = [];
  const names = given.map((heading) => {
    let copy = (copies.get(heading) ?? 0) + 1;
    while (copy > 1 && taken.has(`${heading} (${copy})`)) copy++;
    copies.set(heading, copy);
    if (copy === 1) return heading;
    renamed.push(quoted(`${heading} (${copy})`));
    return `${heading} (${copy})`;
  });
  if (renamed.length > 0) warn(`${file} repeats column names. The later ones are read as ${listed(renamed)}.`);
  return names;
}
