import { atPlace } from "../../basics/at-place";
import { IndexLists } from "../../basics/index-lists";
import type { Row } from "../../basics/row";
import { warn } from "../../basics/warn";
import type { Source } from "../../columns/source";
import { cellText } from "../../columns/typed-columns";
import { Labels } from "../../hierarchy/labels";
import { nodeText } from "../../hierarchy/node-text";
import type { DatasetOptions, Roles } from "../dataset-options";
import { findDeclared } from "./declared";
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

  const cellsAt = labelCells(roles, options, rowAt);
  const nameCells = roles.names[0]?.cells();
  const readEntry = (cells: unknown[], name: string): string[] => {
    const written = cells.length > 1 ? pathOf(cells) : labelsInCell(cells[0], multiple);
    const names = multiple !== undefined && written.length > 1 ? name.split(multiple) : [name];
    return written.map((label, i) => idOf(label, names.length === written.length ? nodeText(names[i]) : ""));
  };

  // Most rows repeat an earlier row's label, so each spelling is read once.
  const entries: string[][] = [];
  const entryBySpelling = new Map<string, number>();
  const entryOfRow = new Int32Array(source.size);
  let row = 0;
  atPlace(
    () => source.parts.place(row),
    () => {
      for (; row < source.size; row++) {
        const [cells, name] = [cellsAt(row), cellText(nameCells?.[row]) ?? ""];
        const spelling = cells.reduce((text: string, cell) => `${text}\0${typeof cell}${cellText(cell)}`, name);
        if (!entryBySpelling.has(spelling)) entryBySpelling.set(spelling, entries.push(readEntry(cells, name)) - 1);
        entryOfRow[row] = entryBySpelling.get(spelling) as number;
      }
    },
  );

  const hierarchy = declared ?? growing.build();
  if (hierarchy.nodes.length === 0) throw new Error("No row has a label. Check `labels`, or declare a `hierarchy`.");
  const nodes = entries.map((ids) => Array.from(new Set(ids), (id) => hierarchy.indexOf(id)).sort((a, b) => a - b));
  return new Labels(
    hierarchy,
    IndexLists.build(source.size, (i) => nodes[entryOfRow[i]]),
  );
}

function labelCells(roles: Roles, { labels }: DatasetOptions, rowAt: (row: number) => Row): (row: number) => unknown[] {
  if (typeof labels === "function") return (row) => [labels(rowAt(row))];
  for (const { codeCaveat } of roles.labels) if (codeCaveat) warn(codeCaveat);
  const columns = roles.labels.map((column) => column.cells());
  return (row) => columns.map((cells) => cells[row]);
}
