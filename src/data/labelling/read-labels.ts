import { eachAtPlace, atPlace } from "../../basics/at-place";
import { cached } from "../../basics/collections";
import { IndexLists } from "../../basics/index-lists";
import type { Row } from "../../basics/row";
import { warn } from "../../basics/warn";
import type { Source } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import { Labels } from "../../hierarchy/labels";
import { nodeText } from "../../hierarchy/node-text";
import type { DatasetOptions, Roles } from "../dataset-options";
import { findDeclared } from "./declared";
import { checkForFlags, warnOfRoundedCodes, warnOfUnreadLists } from "./doubts";
import { GrowingHierarchy } from "./growing-hierarchy";
import { labelsInCell, pathOf, type WrittenLabel } from "./label-cell";

/** Each row's labels. `rowAt` gives a row as a `labels` function takes it. */
export function readLabels(source: Source, roles: Roles, options: DatasetOptions, rowAt: (row: number) => Row): Labels {
  const { hierarchy: declared, separator, multiple, prefixes } = options;
  const growing = new GrowingHierarchy(options);
  const idOf = (label: WrittenLabel, name: string): string => {
    if (!declared) return growing.add(label, name);
    const written = prefixes && typeof label === "string" ? label.slice(0, prefixes.at(-1)) : label;
    return declared.nodes[findDeclared(declared, written, separator)];
  };

  const { spellings, spellingOfRow } = distinctSpellings(source, roles, labelCells(roles, options, rowAt));
  const rows = spellings.map(({ cells }) => cells);
  checkForFlags(rows, options);
  warnOfRoundedCodes(rows);
  if (!declared) warnOfUnreadLists(rows);
  restoreWholeNumbers(rows, options);
  const entries = spellings.map(({ cells, name, row }) =>
    atPlace(source.parts.place(row), () => {
      const written = cells.length > 1 ? pathOf(cells) : labelsInCell(cells[0], multiple, separator);
      const names = multiple !== undefined && written.length > 1 ? name.split(multiple) : [name];
      return written.map((label, i) => idOf(label, names.length === written.length ? nodeText(names[i]) : ""));
    }),
  );

  const hierarchy = declared ?? growing.build();
  if (hierarchy.nodes.length === 0) throw new Error("No row has a label. Check `labels`, or declare a `hierarchy`.");
  const nodes = entries.map((ids) => Array.from(new Set(ids), (id) => hierarchy.indexOf(id)).sort((a, b) => a - b));
  return new Labels(
    hierarchy,
    IndexLists.build(source.size, (i) => nodes[spellingOfRow[i]]),
  );
}

/** A row's label cells and its name, with the first row that has them. */
type Spelling = { cells: unknown[]; name: string; row: number };

/** Most rows repeat an earlier row's label, so each spelling is read once. */
function distinctSpellings(
  source: Source,
  roles: Roles,
  cellsAt: (row: number) => unknown[],
): { spellings: Spelling[]; spellingOfRow: Int32Array } {
  const nameCells = roles.names[0]?.cells();
  const spellings: Spelling[] = [];
  const known = new Map<string, number>();
  const spellingOfRow = new Int32Array(source.size);
  eachAtPlace(source.size, source.parts.place, (row) => {
    const [cells, name] = [cellsAt(row), cellText(nameCells?.[row]) ?? ""];
    const key = cells.reduce((text: string, cell) => `${text}\0${typeof cell}${cellText(cell)}`, name);
    spellingOfRow[row] = cached(known, key, () => spellings.push({ cells, name, row }) - 1);
  });
  return { spellings, spellingOfRow };
}

/**
 * pandas writes whole numbers as "21.0" once their column has a gap, and SPSS as "21.00". The zeros are dropped from a
 * column in which no code has any other fraction, unless the options or the declared hierarchy make them part of the code.
 */
function restoreWholeNumbers(rows: unknown[][], { separator, multiple, hierarchy }: DatasetOptions): void {
  const marks = rows[0].length > 1 ? [] : [separator, multiple];
  const zerosOf = (code: string): string | undefined => {
    const zeros = /^-?(?:0|[1-9]\d*)([.,]00?)$/.exec(code)?.[1];
    return zeros && !marks.includes(zeros[0]) && hierarchy?.indexOfId(code) === undefined ? zeros : undefined;
  };
  rows[0].forEach((_, level) => {
    const codes = rows.map((cells) => (typeof cells[level] === "string" ? cells[level].trim() : ""));
    const fractions = new Set(codes.filter((code) => /\d[.,]\d/.test(code)).map((code) => zerosOf(code)?.length));
    if (fractions.size > 1) return;
    codes.forEach((code, i) => {
      const zeros = zerosOf(code);
      if (zeros) rows[i][level] = code.slice(0, -zeros.length);
    });
  });
}

function labelCells(roles: Roles, { labels }: DatasetOptions, rowAt: (row: number) => Row): (row: number) => unknown[] {
  if (typeof labels === "function") return (row) => [labels(rowAt(row))];
  for (const { codeCaveat } of roles.labels) if (codeCaveat) warn(codeCaveat);
  const columns = roles.labels.map((column) => column.cells());
  return (row) => columns.map((cells) => cells[row]);
}
